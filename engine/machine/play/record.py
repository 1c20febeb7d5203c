"""The bytes of a move: a header, its actions, then its consequences. It can be copied anywhere.

Other modules have some of its flags: bit 2 is `turn.BORROWED_ENDS`, bits 6 to 9 are the kinds of site
in `last_move`, and the top byte is the chooser in `simultaneous`.
"""

import struct

FORMAT = struct.Struct("<iihhi")
SIZE = 0
THENS = 4
"""How far into the record the consequences start."""
SOURCE = 8
TARGET = 10
FLAGS = 12
HEADER = 16
LEVELS = HEADER
"""One more word of the header, only in a game with `Trait.LAST_LEVELS`."""

PASS = 1
SWAP = 2
TWIN = 8
"""Ludii lists this very move twice, so whatever a rule around it adds to each move, it gets twice."""
UNDECIDED = 32
"""An effect that stands where a choice should. Rules see its sites, but Ludii tells players of none."""
