#!/usr/bin/env python3
from sweepstake.cli import main

if __name__ == "__main__":
    main()
