"""`python -m winter_palace`, the same as `winter-palace`."""

import sys

from winter_palace.cli import main

if __name__ == "__main__":
    sys.exit(main())
