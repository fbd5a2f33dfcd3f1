"""Turns version 1 of the only versioned dialect in a bytecode file into version 2."""

import sys
from pathlib import Path

# The section of dialect versions, its length, and the number, as variable-width integers.
VERSION_1, VERSION_2 = b"\x07\x03\x03", b"\x07\x03\x05"

path = Path(sys.argv[1])
assert path.read_bytes().count(VERSION_1) == 1
path.write_bytes(path.read_bytes().replace(VERSION_1, VERSION_2))
