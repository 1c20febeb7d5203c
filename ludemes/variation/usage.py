"""What stands in each context in a library of games, and how often."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from engine.board import SiteKind
from ludemes.catalogue import Feature, Ludeme, size, walk
from ludemes.library.base import Item
from ludemes.library.conditions.players import IsMover
from ludemes.library.game import GameRules
from ludemes.library.moves.set_attributes import AttributeSetting
from ludemes.library.numbers.pieces import Attribute
from ludemes.library.rules.end import Result
from ludemes.library.state.bets import Pot, SetPot
from ludemes.library.state.variables import Counter as MoveCounter
from ludemes.library.state.variables import PlayerValue, SetCounter, SetPlayerValue
from ludemes.variation.boards import is_on_board
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.points import Context, mutation_points
from ludemes.variation.values import is_call, parts, player_number

_LARGEST = 24
"""The most ludemes in an example. A larger one is most of a known game."""
_KEPT_NUMBERS = (
    Attribute,
    AttributeSetting,
    MoveCounter,
    SetCounter,
    PlayerValue,
    SetPlayerValue,
    Pot,
    SetPot,
)
"""What these stand for is known only to the other rules of their game."""
_FETCHED = frozenset({Feature.PLAYER_REGIONS, Feature.FACING})
"""Repair brings these from a father."""
_GENRES = frozenset({Feature.COUNTS, Feature.TRACKS})
_MEANS = frozenset({Feature.MOVEMENT, Feature.CAPTURES, Feature.STACKS, Feature.SCORES, Feature.DICE})
_OTHER_GENRE, _OTHER_MEANS = 0.02, 0.2


class Example(NamedTuple):
    value: Ludeme
    game: GameRules | None
    """One that has it."""
    weight: float


class Usage:
    """The subtrees of some games, by the context in which they stand."""

    def __init__(self, games: Iterable[GameRules] = (), donor: GameRules | None = None) -> None:
        self.donor = donor
        """A father whose parts these are. Repair can fetch what they rely on from him."""
        self._found: defaultdict[Context, dict[Ludeme, list[GameRules]]] = defaultdict(dict)
        for game in games:
            for point in mutation_points(game):
                if is_call(point.value) and not isinstance(point.value, Item) and not is_on_board(point):
                    users = self._found[point.scope.context].setdefault(point.value, [])
                    if not users or users[-1] is not game:
                        users.append(game)
        self._weighed: dict[tuple[Context, frozenset[Feature]], list[Example]] = {}

    @classmethod
    def of_father(cls, father: GameRules) -> Usage:
        return cls([father], father)

    def examples(self, context: Context, rules: GameRules) -> list[Example]:
        """Those that could work in a game. The short, the common, and those of games like it weigh most."""
        key = context, _features(rules)
        if key not in self._weighed:
            at_hand = key[1] | (_FETCHED if self.donor else frozenset())
            self._weighed[key] = [
                Example(value, games[0], _weight(value, games, key[1]))
                for value, games in self._found.get(context, {}).items()
                if (needs := _needs(value)) is not None and needs <= at_hand
            ]
        return self._weighed[key]


NO_USAGE = Usage()


@lru_cache(maxsize=1024)
def _features(rules: GameRules) -> frozenset[Feature]:
    return frozenset(defs_and_uses(rules).offers)


@lru_cache(maxsize=8192)
def _needs(value: Ludeme) -> frozenset[Feature] | None:
    """What another game must offer if it is to use this. None if no other could."""
    found = defs_and_uses(value)
    # A name stands for something in its own game, and so does a kind of site.
    has_names = (
        found.references or found.definitions or any(isinstance(it, SiteKind) for it, _ in parts(value))
    )
    if has_names or size(value) > _LARGEST:
        return None
    if any(isinstance(node, _KEPT_NUMBERS) for node in walk(value)) or not _is_even_handed(value):
        return None
    return frozenset(found.lacks)


def _weight(value: Ludeme, games: list[GameRules], features: frozenset[Feature]) -> float:
    """A rule may count on whatever its own games have, so each feature that this one lacks tells against it."""
    present = features.union(defs_and_uses(value).offers)
    likeness = sum(
        _OTHER_GENRE ** len((theirs ^ features) & _GENRES) * _OTHER_MEANS ** len((theirs - present) & _MEANS)
        for theirs in map(_features, games)
    )
    # Damped, or the commonest rule would be nearly the only one.
    return likeness / sqrt(len(games)) / size(value)


def _is_even_handed(value: Ludeme) -> bool:
    """Whether it treats the players alike. It may ask who is to move, as it must to tell their sides apart."""
    named = Counter(player_number(each) for each, _ in parts(value))
    for node in walk(value):
        if isinstance(node, Result) and player_number(node.who):
            return False
        if isinstance(node, IsMover) and node is not value:
            named[player_number(node.who)] -= 1
    return named[1] == named[2]
