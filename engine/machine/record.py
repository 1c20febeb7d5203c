"""The bytes of a move: a header, its actions, then its consequences. It can be copied anywhere."""

import struct

FORMAT = struct.Struct("<iihhi")
SIZE = 0
THENS = 4
"""How far into the record the consequences start."""
SOURCE = 8
TARGET = 10
FLAGS = 12
HEADER = 16

PASS = 1
SWAP = 2
