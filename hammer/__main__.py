"""`python -m hammer` is the `hammer` command."""

import sys

from hammer.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
