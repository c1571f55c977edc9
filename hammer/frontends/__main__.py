"""What a connector runs: `python -m hammer.frontends [--NAME=VALUE]... DIALECT ARGUMENTS`.

The flags before the dialect come from `hammer connect`, and the arguments from the front-end. Users
keep these scripts across upgrades, so a dialect's name and flags never change.
"""

import time

# Starting Python takes part of the caller's time. It never waits, so its CPU time measures it.
STARTED = time.monotonic() - time.process_time()


def main() -> None:
    import os
    import sys

    from hammer.frontends.calls import answer
    from hammer.frontends.proving import Choices
    from hammer.frontends.registry import DIALECTS

    choices, words = Choices.taken_from(sys.argv[1:])
    if not words or words[0] not in DIALECTS:
        sys.exit(f"usage: python -m hammer.frontends {'|'.join(DIALECTS)} ARGUMENTS")
    text, code = answer(DIALECTS[words[0]], words[1:], choices, STARTED)
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()
    os._exit(code)  # The caller waits for our end, and freeing a long search takes time.


if __name__ == "__main__":
    main()
