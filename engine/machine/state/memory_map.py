"""Where things are in a game's memory. Pages that are never touched cost nothing."""

MEGABYTE = 1 << 20
_STAGGER = 1088  # Keeps the busy first lines of each area from competing for one cache set.

FAULT = 0
"""The number of the fault that stopped the last call."""
MOVES_END = 4
"""Where the last list of legal moves ends."""
RANDOM = 8
"""The generator that chooses moves."""
KEY = 16
"""Where an agent's key of the position is left."""
LIVE_STATE = 24
"""The address of the table of what that key covers."""
GUIDE = 64
"""The settings of guided playouts."""
TALLY = 128
"""What the earlier games of a match came to."""
QUIRKS, MAX_QUIRKS = 256, 256
"""A flag for each quirk of Ludii that play has met."""
STATE = 512
"""The fixed block of the current position."""
STATE_END = 2 * MEGABYTE
ARENA = STATE_END + 2 * _STAGGER
"""Moves and steps as they are generated. It grows up towards the stack."""
WORKING_MEGABYTES = 64
STACK = ARENA + WORKING_MEGABYTES * MEGABYTE + _STAGGER
"""Scratch arrays, set-aside moves and saved positions. It grows down towards the arena."""
DATA = STACK + _STAGGER
"""Constant tables, and the areas that `Module.reserve` gives. The heap, which belongs to the caller, follows."""
