"""What a connector runs: `python -m hammer.frontends DIALECT ARGUMENTS`.

Users keep the scripts that say this across upgrades, so a dialect's name and flags never change.
"""

import time

STARTED = time.monotonic()  # Before the imports, which take part of the caller's time.


def main() -> None:
    import os
    import sys

    from hammer.frontends.calls import answer
    from hammer.frontends.registry import DIALECTS

    if len(sys.argv) < 2 or sys.argv[1] not in DIALECTS:
        sys.exit(f"usage: python -m hammer.frontends {'|'.join(DIALECTS)} ARGUMENTS")
    text, code = answer(DIALECTS[sys.argv[1]], sys.argv[2:], STARTED)
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()
    os._exit(code)  # The caller waits for our end, and freeing a long search takes time.


if __name__ == "__main__":
    main()
