"""Rules that Ludii mistakes for constants, and so works out once: on the empty board, with P1 to move.

It takes `(sites Around 3 Empty)` or `(is Friend P2)` for a constant, since their arguments are. That shows only
inside a rule that keeps the value of a constant.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.trees import Path, paths, replace_at, value_at, walk
from ludemes.library.base import Moves, Region, Rule
from ludemes.library.clauses import From, To
from ludemes.library.conditions.comparisons import Equal, Unequal
from ludemes.library.conditions.logic import Both
from ludemes.library.conditions.players import IsEnemy, IsFriend
from ludemes.library.game import GameRules
from ludemes.library.literals import Integer, Truth
from ludemes.library.quirks.unprepared import unprepared_parts
from ludemes.library.regions.expand_and_around import Holding, SitesAround
from ludemes.library.roles import Role

_KEEP_THEIR_VALUE = {
    *("not", "and", "or", "xor", "=", "!=", "<", "<=", ">", ">=", "is Even", "is Odd"),
    *("+", "-", "*", "/", "%", "^", "abs", "regionSite", "union", "intersection", "difference", "expand"),
}
_KEEP_THEIR_REGION = {
    *("remove", "move Remove", "select", "move Select", "take Control"),
    *("expand", "results", "sites Direction", "sites Group"),
    *("count", "count Sites", "count Stack", "count Steps", "size Stack"),
    *("is Related", "is Within", "is Threatened", "is Connected", "is Blocked"),
}
_MAY_BE_CONSTANT = {
    *_KEEP_THEIR_VALUE,
    *("", "if", "coord", "centrePoint", "count Sites", "is In", "is Friend", "is Enemy"),
    *("sites", "sites Around", "sites Side", "sites Row", "sites Column", "sites Phase"),
}


def with_precomputed_constants(game: GameRules) -> tuple[GameRules, list[Rule]]:
    """The game with a real constant in place of each such rule, and those rules."""
    if not any(map(_is_mistaken, walk(game))):
        return game, []
    kept = [(path, node) for path, node in paths(game) if isinstance(node, Rule) and _is_mistaken(node)]
    unprepared = {id(part) for node in walk(game) for _, part in unprepared_parts(node)}
    kept = [(path, node) for path, node in kept if _is_kept(game, path) and id(node) not in unprepared]
    for path, _ in reversed(kept):
        game = replace_at(game, path, _at_first(value_at(game, path)))
    return game, [node for _, node in kept]


def _is_mistaken(node: Ludeme) -> bool:
    looks_around = isinstance(node, SitesAround) and node.holding is not None
    return (looks_around or isinstance(node, IsFriend | IsEnemy)) and _seems_constant(node)


def _seems_constant(node: Ludeme) -> bool:
    def is_fixed(part: Ludeme) -> bool:
        roles = (value for value in vars(part).values() if isinstance(value, Role))
        is_pure = part.form in _MAY_BE_CONSTANT and not isinstance(part, Moves) and not part.needs()
        return is_pure and all(role.fixed_number(0) is not None for role in roles)

    return all(map(is_fixed, walk(node)))


def _is_kept(game: GameRules, path: Path) -> bool:
    values = (value_at(game, path[:length]) for length in reversed(range(len(path) + 1)))
    for inner, outer in pairwise(value for value in values if isinstance(value, Ludeme)):
        if outer.form in _KEEP_THEIR_REGION:
            return isinstance(inner, Region | From | To)
        if isinstance(inner, Region) and isinstance(outer, From | To):
            continue
        if not _seems_constant(outer):
            return False
        if outer.form in _KEEP_THEIR_VALUE or (isinstance(outer, SitesAround) and outer.holding is None):
            return True
    return False


def _at_first(node: object) -> Rule:
    if isinstance(node, SitesAround):
        test = node.if_ if node.holding is Holding.Empty else Truth(value=False)
        return replace(node, holding=None, if_=test)
    assert isinstance(node, IsFriend | IsEnemy)
    if isinstance(node, IsFriend):
        return Equal(left=Integer(value=1), right=node.who)
    mover, nobody = (Unequal(left=Integer(value=player), right=node.who) for player in (1, 0))
    return Both(first=mover, second=nobody)
