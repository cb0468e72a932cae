#!/usr/bin/env python3
from studio.cli import main

if __name__ == "__main__":
    main()
