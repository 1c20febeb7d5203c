"""The order in which a game's functions are written."""

from enum import IntEnum


class Stage(IntEnum):
    RULES = 0
    MACHINE = 1
    """Knows which fields the rules use."""
    STEPS = 2
    """Knows every kind of step."""
    FINAL = 3
    """Knows the size of the state."""
