"""What to tell someone who is playing: why the game ended, and which rule binds the next move.

`endings` words each way to end, `remarks` finds what is worth saying before a move, and `persons` lets either be
told to any of the players. `compiling` makes a game that tells which of them applies.
"""

from ludemes.commentary.compiling import Commented, commented
from ludemes.commentary.endings import Ending, endings_of, with_goals_apart
from ludemes.commentary.persons import Mention, mentions, told_of

__all__ = [
    "Commented",
    "Ending",
    "Mention",
    "commented",
    "endings_of",
    "mentions",
    "told_of",
    "with_goals_apart",
]
