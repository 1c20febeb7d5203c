"""A search for play in which a part of a game makes a difference."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from engine import PlayError
from engine.agents.climbs import Climb, Climbed
from engine.game import climb_of, same_code
from evolve.novelty.pruning import Cut
from ludemes import LudemeError
from ludemes.catalogue import Ludeme, bind, children, walk
from ludemes.catalogue.declaration import Sort
from ludemes.gauging import MET, Goal, Wish, can_gauge, gauged
from ludemes.library.conditions.logic import AllOf, AnyOf, Both, Either, IfCondition
from ludemes.library.conditions.players import CanMove
from ludemes.library.game import GameRules
from ludemes.library.kinds import Condition, Moves, Number
from ludemes.library.moves.combinators import IfMoves, Preference
from ludemes.library.rules.end import End, EndIf
from ludemes.library.rules.play import NextPhase, Phase
from ludemes.syntax import parse_node
from ludemes.syntax.nodes import Labelled

_LONG_GAME = "(>= (count Moves) 10000)"
_EXTREMES = (
    "(<= (count Pieces Mover) 0)",
    "(>= (size Group at:(last To)) 10000)",
    "(>= (count Pieces Next in:(sites Around (last To))) 10000)",
    "(>= (count at:(last To)) 10000)",
)
"""Where random play seldom goes: few pieces, large groups, crowds and heaps."""
_MOST_AIMS = 4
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
        aims = _aims(rules, cut)
        goals = [*aims, *map(_goal, (_LONG_GAME, *_EXTREMES))]
        # Scores, variables and the like count as soon as they differ, however seldom a rule acts on them.
        surveyed = list(dict.fromkeys(_tested(simpler)))
        left, best = self.fuel, dict[int, Climbed]()
        try:
            with gauged(rules, goals, surveyed) as game, gauged(simpler, goals, surveyed) as other:
                for climb in () if same_code(game, other) else self._climbs(len(aims), game.players):
                    climbed, used = climb_of(game, climb, left)
                    if climb_of(other, climb, self.fuel)[0] != climbed:
                        return Finding.MATTERS
                    left -= used
                    if climb.goal <= len(aims):
                        best[climb.goal] = min(
                            best.get(climb.goal, climbed), climbed, key=lambda c: c.least_gap
                        )
        except (LudemeError, PlayError):
            return Finding.UNKNOWN
        return Finding.UNKNOWN if any(map(_fell_just_short, best.values())) else Finding.IDLE

    def _climbs(self, aims: int, players: int) -> Iterator[Climb]:
        for round_ in range(self.rounds):
            wide = _BREADTHS[round_ % len(_BREADTHS)]
            plans = [(aim, player, wide) for aim in range(aims) for player in range(players)]
            plans += [
                (aims, 0, 1),
                *((aims + n, round_ + n, _BREADTHS[0]) for n in range(1, len(_EXTREMES) + 1)),
            ]
            for number, (goal, player, breadth) in enumerate(plans, round_ * len(plans)):
                yield Climb(number, goal + 1, player % players + 1, breadth, _TRIES)


def _fell_just_short(climbed: Climbed) -> bool:
    return MET < climbed.least_gap <= climbed.first_gap // _NEAR


@cache
def _goal(text: str) -> Goal:
    return Goal((Wish(bind(parse_node(text), Condition)),))


def _aims(rules: GameRules, cut: Cut) -> list[Goal]:
    """For each way in which the part may come into play, the conditions that must be met."""
    part = cut.part.value if isinstance(cut.part, Labelled) else cut.part
    goals: list[Goal] = []
    for route in [*_routes(rules, part.place)] or _routes(rules, cut.whole.place):
        guards = [wish for outer, inner in pairwise(route) for wish in _guards(outer, inner)]
        guards += _ways_into(rules, route)
        for triggers in _triggers(route) or [[]]:
            if wishes := tuple(wish for wish in (*guards, *triggers) if can_gauge(wish.condition)):
                goals.append(Goal(wishes, _rivals(rules, route)))
    return list(dict.fromkeys(goals))[:_MOST_AIMS]


def _rivals(rules: GameRules, route: tuple[Ludeme, ...]) -> tuple[Condition, ...]:
    """The other endings, any of which may hide what the part does."""
    endings = (ending for node in walk(rules) if isinstance(node, End) for ending in children(node))
    tests = (ending.condition for ending in endings if isinstance(ending, EndIf) and ending not in route)
    return tuple(filter(can_gauge, tests))


def _routes(node: Ludeme, place: object) -> Iterator[tuple[Ludeme, ...]]:
    """From a ludeme down to each that is written at a place."""
    if place is not None and node.place == place:
        yield (node,)
        return
    for child in children(node):
        yield from ((node, *route) for route in _routes(child, place))


def _guards(outer: Ludeme, inner: Ludeme) -> list[Wish]:
    """What must be so for a part of a ludeme to count."""
    others = [part for part in children(outer) if part is not inner and isinstance(part, Condition)]
    match outer:
        case IfMoves() | IfCondition():
            return [] if inner is outer.condition else [Wish(outer.condition, inner is not outer.otherwise)]
        case Either() | AnyOf():
            return [Wish(other, False) for other in others]
        case Preference() if inner in outer.parts():
            preferred = outer.parts()[: outer.parts().index(inner)]
            return [Wish(CanMove(moves=moves), False) for moves in preferred]
        case Both() | AllOf() | EndIf():
            return list(map(Wish, others))
    test = getattr(outer, "if_", None)
    return [Wish(test)] if isinstance(test, Condition) and test is not inner else []


def _ways_into(rules: GameRules, route: tuple[Ludeme, ...]) -> list[Wish]:
    """Any change of phase, for a part that lies in a phase other than the first."""
    first = rules.rules.all_phases()[0]
    tests = tuple(node.condition for node in walk(rules) if isinstance(node, NextPhase) and node.condition)
    is_late = any(isinstance(node, Phase) and node is not first for node in route)
    return [Wish(AnyOf(conditions=tests))] if tests and is_late else []


def _triggers(route: tuple[Ludeme, ...]) -> list[list[Wish]]:
    """What makes the last ludeme of a route act, once it counts."""
    part = route[-1]
    if not isinstance(part, Condition):
        return [[Wish(test)] for test in _outermost_conditions(part)]
    if isinstance(route[-2], Both | AllOf | Either | AnyOf):
        return [[Wish(part, isinstance(route[-2], Either | AnyOf))]]
    return [[Wish(part, False)], [Wish(part)]]


def _outermost_conditions(node: Ludeme) -> Iterator[Condition]:
    for child in children(node):
        yield from [child] if isinstance(child, Condition) else _outermost_conditions(child)


def _tested(node: Ludeme) -> Iterator[Condition | Number]:
    """The simplest conditions, and the amounts that the others compare."""
    inner = children(node)
    is_simple = isinstance(node, Condition) and not any(isinstance(n, Condition | Number) for n in inner)
    is_amount = isinstance(node, Number) and node.sort is Sort.AMOUNT
    if isinstance(node, Condition | Number) and (is_simple or is_amount) and can_gauge(node):
        if not any(isinstance(part, Moves) for part in walk(node)):
            yield node
        return
    for child in inner:
        yield from _tested(child)
