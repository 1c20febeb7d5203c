"""The conditions under which a part of a game comes into play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from ludemes.analysis.goal_distances import Goal, Wish, can_gauge
from ludemes.catalogue import Ludeme, bind, children, walk
from ludemes.catalogue.declaration import Sort
from ludemes.library.base import Condition, Moves, Number
from ludemes.library.conditions.logic import AllOf, AnyOf, Both, Either, IfCondition
from ludemes.library.conditions.players import CanMove
from ludemes.library.game import GameRules
from ludemes.library.moves.combinators import FirstPossible, IfMoves
from ludemes.library.rules.end import End, EndIf
from ludemes.library.rules.play import NextPhase, Phase
from ludemes.syntax import Node, parse_node
from ludemes.syntax.nodes import Labelled

_MOST_GOALS = 4


@cache
def goal_of(text: str) -> Goal:
    """The goal of meeting one condition, given as Ludii text."""
    return Goal((Wish(bind(parse_node(text), Condition)),))


def goals_for(rules: GameRules, part: Node, whole: Node) -> list[Goal]:
    """For each way in which a part may come into play, the conditions that must be met.

    `whole` is the syntax round the part, which stands for it if it is no ludeme, such as a bare word.
    """
    part = part.value if isinstance(part, Labelled) else part
    goals: list[Goal] = []
    for route in [*_routes(rules, part.place)] or _routes(rules, whole.place):
        guards = [wish for outer, inner in pairwise(route) for wish in _guards(outer, inner)]
        guards += _ways_into(rules, route)
        for triggers in _triggers(route) or [[]]:
            if wishes := tuple(wish for wish in (*guards, *triggers) if can_gauge(wish.condition)):
                goals.append(Goal(wishes, _rivals(rules, route)))
    return list(dict.fromkeys(goals))[:_MOST_GOALS]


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
        case FirstPossible() if isinstance(inner, Moves) and inner in outer.parts():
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


def tested_values(node: Ludeme) -> Iterator[Condition | Number]:
    """The simplest conditions, and the amounts that the others compare."""
    inner = children(node)
    is_simple = isinstance(node, Condition) and not any(isinstance(n, Condition | Number) for n in inner)
    is_amount = isinstance(node, Number) and node.sort is Sort.AMOUNT
    if isinstance(node, Condition | Number) and (is_simple or is_amount) and can_gauge(node):
        if not any(isinstance(part, Moves) for part in walk(node)):
            yield node
        return
    for child in inner:
        yield from tested_values(child)
