"""What a connector runs: `python -m hammer.frontends DIALECT ARGUMENTS`.

Users keep the scripts that say this across upgrades, so a dialect's name and flags never change.
"""

import time

STARTED = time.monotonic()  # Before the imports, which take part of the caller's time.


def main() -> None:
    import os
    import sys

    from hammer.frontends import coq, isabelle, why3
    from hammer.frontends.calls import answer

    dialects = {d.name: d for d in (coq.E, coq.VAMPIRE, why3.DIALECT, isabelle.DIALECT)}
    if len(sys.argv) < 2 or sys.argv[1] not in dialects:
        sys.exit(f"usage: python -m hammer.frontends {'|'.join(dialects)} ARGUMENTS")
    text, code = answer(dialects[sys.argv[1]], sys.argv[2:], STARTED)
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()
    os._exit(code)  # The caller waits for our end, and freeing a long search takes time.


if __name__ == "__main__":
    main()
