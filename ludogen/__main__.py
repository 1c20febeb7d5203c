"""`python -m ludogen` is the `ludogen` command."""

import sys

from ludogen.cli import main

if __name__ == "__main__":
    sys.exit(main())
