"""`python -m bpe.cli` is the same as `bpe-lab`."""

import sys

from bpe.cli import main

if __name__ == "__main__":
    sys.exit(main())
