"""Prints each file as a module of its own."""

import sys
from pathlib import Path

for path in sys.argv[1:]:
    print(f"module {{\n{Path(path).read_text()}}}")
