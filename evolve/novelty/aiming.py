"""A search for play in which a part of a game makes a difference."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from engine import PlayError
from engine.probes import ClimbResult, HillClimb, hill_climb, same_code
from evolve.novelty.pruning import Cut
from ludemes import LudemeError
from ludemes.analysis import MET, goal_of, goals_for, tested_values, with_goals
from ludemes.rules import GameRules

_LONG_GAME = "(>= (count Moves) 10000)"
_EXTREMES = (
    "(<= (count Pieces Mover) 0)",
    "(>= (size Group at:(last To)) 10000)",
    "(>= (count Pieces Next in:(sites Around (last To))) 10000)",
    "(>= (count at:(last To)) 10000)",
)
"""Where random play seldom goes: few pieces, large groups, crowds and heaps."""
_BREADTHS = (8, 32, 3)
"""Of each round in turn. Wide climbs find the one move that helps, and narrow ones are not trapped by greed."""
_TRIES = 18
_NEAR = 5
"""A climb that leaves no more than one part in this many of the gap has not shown a goal to be out of reach."""


class Finding(Enum):
    MATTERS = auto()
    IDLE = auto()
    """The game compiles to the same code without it, or the whole search found no difference."""
    UNKNOWN = auto()
    """The fuel ran out first, a rule failed, or the search fell just short of its aim."""


@dataclass(frozen=True)
class Search:
    rounds: int
    """How often each climb is made, with other choices."""
    fuel: int
    """For one of the two games."""

    def try_cut(self, rules: GameRules, simpler: GameRules, cut: Cut) -> Finding:
        """Makes the same climbs in a game and in what the cut leaves of it."""
        aims = goals_for(rules, cut.part, cut.whole)
        goals = [*aims, *map(goal_of, (_LONG_GAME, *_EXTREMES))]
        # Scores, variables and the like count as soon as they differ, however seldom a rule acts on them.
        surveyed = list(dict.fromkeys(tested_values(simpler)))
        left, best = self.fuel, dict[int, ClimbResult]()
        try:
            with with_goals(rules, goals, surveyed) as game, with_goals(simpler, goals, surveyed) as other:
                for climb in () if same_code(game, other) else self._climbs(len(aims), game.players):
                    climbed, used = hill_climb(game, climb, left)
                    if hill_climb(other, climb, self.fuel)[0] != climbed:
                        return Finding.MATTERS
                    left -= used
                    if climb.goal <= len(aims):
                        best[climb.goal] = min(
                            best.get(climb.goal, climbed), climbed, key=lambda c: c.least_gap
                        )
        except (LudemeError, PlayError):
            return Finding.UNKNOWN
        return Finding.UNKNOWN if any(map(_fell_just_short, best.values())) else Finding.IDLE

    def _climbs(self, aims: int, players: int) -> Iterator[HillClimb]:
        for round_ in range(self.rounds):
            wide = _BREADTHS[round_ % len(_BREADTHS)]
            plans = [(aim, player, wide) for aim in range(aims) for player in range(players)]
            plans += [
                (aims, 0, 1),
                *((aims + n, round_ + n, _BREADTHS[0]) for n in range(1, len(_EXTREMES) + 1)),
            ]
            for number, (goal, player, breadth) in enumerate(plans, round_ * len(plans)):
                yield HillClimb(number, goal + 1, player % players + 1, breadth, _TRIES)


def _fell_just_short(climbed: ClimbResult) -> bool:
    return MET < climbed.least_gap <= climbed.first_gap // _NEAR
