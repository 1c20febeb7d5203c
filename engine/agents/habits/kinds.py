"""The habits that callers name, and how they lie in memory."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from engine.agents import advisors
from engine.agents.agent_code import HeapImage
from engine.agents.weights import Advisors


class Liking(IntEnum):
    """What a habit prefers."""

    NOTHING = 0
    COPIES = 1
    """The image of the opponent's move. Failing that it swaps, or makes a move that is its own image."""
    GAINS = 2
    """The move after which its advisors rate it highest."""
    ROOM = 3
    """The most moves for itself, after a random reply, less those that the opponent had."""
    IDLING = 4
    """A pass, or else the move that takes back its last one."""


class Care(IntEnum):
    """How far a habit looks before it moves. A copy is made without looking."""

    NONE = 0
    OWN_MOVE = 1
    """It takes a win, and avoids a move that loses at once."""
    REPLY = 2
    """It also avoids a move to which a reply wins."""


@dataclass(frozen=True)
class Habit:
    """A rule of thumb. It chooses at random among the moves that suit it equally."""

    liking: Liking = Liking.NOTHING
    care: Care = Care.OWN_MOVE
    images: tuple[int, ...] = ()
    """The partner of each site. All other sites, such as those of the hands, count as one."""
    opening: int | None = None
    """The place of the first move of the game, if it is set."""
    contrary: bool = False
    """Whether, of two moves with the same ends, it answers the one with the other."""
    advisors: Advisors | None = None


LIKING, CARE, IMAGES, SITES, CONTRARY, ADVISORS, OPENING = range(7)
PLIES, COPIES, MISSES, LAST, ANSWERED, HEARD, TURN = range(7, 14)
"""What a habit remembers of a game. From `TURN` on come the image and the rank of each move that it has heard."""
LONGEST_TURN = 16
_WORDS = TURN + 2 * LONGEST_TURN
NONE = -1


def lay_out(image: HeapImage, habit: Habit) -> int:
    """Gives the address of its words, which come last in the image."""
    rates = advisors.lay_out(image, habit.advisors) if habit.advisors else 0
    opening = NONE if habit.opening is None else habit.opening
    words = [
        habit.liking,
        habit.care,
        image.add(habit.images),
        len(habit.images),
        habit.contrary,
        rates,
        opening,
    ]
    return image.add(words + [0] * (_WORDS - len(words)))
