"""A search for play in which a part of a game makes a difference."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from engine import PlayError
from engine.probes import ClimbResult, HillClimb, hill_climb, same_code
from evolve.pruning.cuts import Cut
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


@dataclass(frozen=True)
class DirectedSearch:
    rounds: int
    """How often each climb is made, with other choices."""
    fuel: int
    """For one of the two games."""

    def clears(self, rules: GameRules, simpler: GameRules, cut: Cut) -> bool:
        """Whether a game and what the cut leaves of it compile to the same code, or go alike in every climb.

        Not if the fuel runs out first, a rule fails, or the search falls just short of its aim.
        """
        aims = goals_for(rules, cut.part, cut.whole)
        goals = [*aims, *map(goal_of, (_LONG_GAME, *_EXTREMES))]
        # Scores, variables and the like count as soon as they differ, however seldom a rule acts on them.
        surveyed = list(dict.fromkeys(tested_values(simpler)))
        left, results = self.fuel, defaultdict[int, list[ClimbResult]](list)
        try:
            with with_goals(rules, goals, surveyed) as game, with_goals(simpler, goals, surveyed) as other:
                for climb in () if same_code(game, other) else self._climbs(len(aims), game.players):
                    climbed, used = hill_climb(game, climb, left)
                    if hill_climb(other, climb, self.fuel)[0] != climbed:
                        return False
                    left -= used
                    if climb.goal <= len(aims):
                        results[climb.goal].append(climbed)
        except (LudemeError, PlayError):
            return False
        return not any(map(_fell_just_short, results.values()))

    def _climbs(self, aims: int, players: int) -> Iterator[HillClimb]:
        for round_ in range(self.rounds):
            wide = _BREADTHS[round_ % len(_BREADTHS)]
            plans = [(aim, player, wide) for aim in range(aims) for player in range(players)]
            plans.append((aims, 0, 1))
            plans += [(aims + n, round_ + n, _BREADTHS[0]) for n in range(1, len(_EXTREMES) + 1)]
            for number, (goal, player, breadth) in enumerate(plans, round_ * len(plans)):
                yield HillClimb(number, goal + 1, player % players + 1, breadth, _TRIES)


def _fell_just_short(climbs: list[ClimbResult]) -> bool:
    best = min(climbs, key=lambda climb: climb.least_gap)
    return MET < best.least_gap <= best.first_gap // _NEAR
