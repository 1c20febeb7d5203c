"""Where things are in a game's memory. Pages that are never touched cost nothing."""

_MEGABYTE = 1 << 20
_STAGGER = 1088  # Keeps the busy first lines of each area from competing for one cache set.

FAULT = 0
"""The number of the fault that stopped the last call."""
MOVES_END = 4
"""Where the last list of legal moves ends."""
RANDOM = 8
"""The generator that chooses moves."""
TALLY = 128
"""What the earlier games of a match came to."""
QUIRKS, MAX_QUIRKS = 256, 256
"""A flag for each quirk of Ludii that play has met."""
STATE = 512
"""The current position."""
STATE_END = _MEGABYTE
OPENING = STATE_END + _STAGGER
"""The start position, once it has been set up."""
ARENA = 2 * _MEGABYTE + 2 * _STAGGER
"""Moves and steps as they are generated."""
ARENA_END = 10 * _MEGABYTE
STACK = ARENA_END + 3 * _STAGGER
"""Scratch arrays, set-aside moves and saved positions."""
STACK_END = 26 * _MEGABYTE
JOURNAL = STACK_END + 4 * _STAGGER
"""The actions that a trial has carried out."""
JOURNAL_LIMIT = 28 * _MEGABYTE
DATA = JOURNAL_LIMIT + 4096
"""Constant tables. The heap, which belongs to whoever calls the module, follows them."""
