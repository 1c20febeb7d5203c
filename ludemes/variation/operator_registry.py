"""How a variation operator is declared, and how it picks among the points that fit it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from random import Random
from typing import TypeAlias, TypeVar

from ludemes.catalogue import Feature, Value
from ludemes.catalogue.signatures import KindShape
from ludemes.library.base import Condition, Moves
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.grafting import Graft, fits
from ludemes.variation.growing import Grower
from ludemes.variation.idioms import idioms_for, idioms_of
from ludemes.variation.points import CACHED_GAMES, MutationPoint, mutation_points, root_point
from ludemes.variation.refusal import Refused
from ludemes.variation.semantics import broadest_kind
from ludemes.variation.usage import NO_USAGE, Usage
from ludemes.variation.values import every_ludeme, is_leaf, shape_of

T = TypeVar("T")
Suitability: TypeAlias = Callable[[GameRules, MutationPoint], float]
"""How well a point suits an operator. With 0 or False, the operator never goes there."""
Mutate: TypeAlias = Callable[[GameRules, MutationPoint, Grower], "Value | None"]
"""Gives what is to stand at the point, or None to empty it. It may raise `Refused`."""
Cross: TypeAlias = Callable[[Graft, Random], Graft]
"""Says what to make of a part of the father's that fits a point of the mother's."""
Rework: TypeAlias = Callable[[GameRules, Grower], GameRules]
"""Gives the game with several of its parts changed together. It may raise `Refused`."""
IsFree: TypeAlias = Callable[[MutationPoint], bool]

_DRAFTS = 4
_AWAY_WEIGHT = 0.4
"""For a part of the father's in another kind of slot than it came from."""
_FOREIGN_CHANCE = 0.05


@dataclass(frozen=True)
class Mutation:
    wording: str
    """What it does, for the report: "changes a number"."""
    weight: float
    """How often it is tried, against the other mutations."""
    at: Suitability
    mutate: Mutate

    def grafts(
        self, rules: GameRules, rng: Random, is_free: IsFree, usage: Usage = NO_USAGE
    ) -> Iterator[Graft]:
        """One for each free point that suits it, in random order."""
        grower = Grower(rules, rng, usage)
        for point in filter(is_free, suitable_points(rules, self.at, rng)):
            with suppress(Refused):
                yield Graft(point, self.mutate(rules, point, grower))


@dataclass(frozen=True)
class Crossover:
    wording: str
    weight: float
    at: Suitability
    cross: Cross

    def grafts(self, mother: GameRules, father: GameRules, rng: Random, is_free: IsFree) -> Iterator[Graft]:
        """One for each part of the father's and each free point of the mother's that it fits, in random order."""
        has_heaps = (Feature.COUNTS in defs_and_uses(each).offers for each in (mother, father))
        # Rules about heaps of seeds and rules about pieces seldom mean anything in each other's games.
        if len(set(has_heaps)) > 1 and rng.random() >= _FOREIGN_CHANCE:
            return
        points = _by_slot_type(point for point, _ in _weighed(mother, self.at) if is_free(point))
        parts = _by_slot_type(part for part in mutation_points(father) if part.value is not None)
        # Each type of slot has an even start, however many points have it.
        pairs = [
            ((point, part), _affinity(point, part) / (len(alike) * len(parts[slot_type])))
            for slot_type, alike in points.items()
            for point, part in product(alike, parts[slot_type])
        ]
        for point, part in _shuffled(pairs, rng):
            if part.value == point.value or not fits(point, part.value):
                continue
            if not _is_foreign(mother, part.value) or rng.random() < _FOREIGN_CHANCE:
                yield self.cross(Graft(point, part.value, father), rng)


@dataclass(frozen=True)
class CompoundMutation:
    """A change to several parts of a game for two. What it leaves of frozen parts is for the caller to check."""

    wording: str
    weight: float
    rework: Rework

    def grafts(self, rules: GameRules, rng: Random, _: IsFree, usage: Usage = NO_USAGE) -> Iterator[Graft]:
        if game_parts.player_count(rules) != 2 or rules.is_simultaneous:
            return
        grower = Grower(rules, rng, usage)
        for _draft in range(_DRAFTS):
            with suppress(Refused):
                if (changed := self.rework(rules, grower)) != rules:
                    yield Graft(root_point(rules), changed, usage.donor)


@dataclass(frozen=True)
class CompoundCrossover:
    """The same change, with the father's parts in place of the library's."""

    wording: str
    weight: float
    mutation: CompoundMutation

    def grafts(self, mother: GameRules, father: GameRules, rng: Random, is_free: IsFree) -> Iterator[Graft]:
        return self.mutation.grafts(mother, rng, is_free, Usage.of_father(father))


MUTATIONS: dict[str, Mutation | CompoundMutation] = {}
CROSSOVERS: dict[str, Crossover | CompoundCrossover] = {}


def mutation(wording: str, *, weight: float, at: Suitability) -> Callable[[Mutate], Mutate]:
    """Declares a mutation under its function's name. Breeding, the statistics and the report all read this."""

    def declare(mutate: Mutate) -> Mutate:
        MUTATIONS[mutate.__name__] = Mutation(wording, weight, at, mutate)
        return mutate

    return declare


def crossover(wording: str, *, weight: float, at: Suitability) -> Callable[[Cross], Cross]:
    """Declares a crossover in the same way."""

    def declare(cross: Cross) -> Cross:
        CROSSOVERS[cross.__name__] = Crossover(wording, weight, at, cross)
        return cross

    return declare


def compound(wording: str, *, weight: float, crossed: float = 0) -> Callable[[Rework], Rework]:
    """Declares a mutation of several parts. With a weight for `crossed`, it is a crossover too: `cross_NAME`."""

    def declare(rework: Rework) -> Rework:
        MUTATIONS[rework.__name__] = mutated = CompoundMutation(wording, weight, rework)
        if crossed:
            wording_crossed = f"{wording}, with a second parent's rule"
            CROSSOVERS[f"cross_{rework.__name__}"] = CompoundCrossover(wording_crossed, crossed, mutated)
        return rework

    return declare


def suitable_points(rules: GameRules, at: Suitability, rng: Random) -> list[MutationPoint]:
    """In random order, in which the more interesting and suitable tend to come first."""
    return _shuffled(_weighed(rules, at), rng)


def _weighed(rules: GameRules, at: Suitability) -> list[tuple[MutationPoint, float]]:
    pairs = zip(mutation_points(rules), _weights(rules, at), strict=True)
    return [(point, weight) for point, weight in pairs if weight]


@lru_cache(maxsize=4 * CACHED_GAMES)
def _weights(rules: GameRules, at: Suitability) -> list[float]:
    return [point.interest * at(rules, point) for point in mutation_points(rules)]


def _shuffled(weighed: list[tuple[T, float]], rng: Random) -> list[T]:
    """Weighted draws without replacement: each item waits for a random time, and a heavy one waits less."""
    return [item for item, _ in sorted(weighed, key=lambda pair: rng.expovariate(pair[1]))]


def _by_slot_type(points: Iterable[MutationPoint]) -> defaultdict[object, list[MutationPoint]]:
    found: defaultdict[object, list[MutationPoint]] = defaultdict(list)
    for point in points:
        for slot_type in _slot_types(point):
            found[slot_type].append(point)
    return found


def _slot_types(point: MutationPoint) -> Iterator[object]:
    """Tests and moves may go wherever their kind does. All else means something only in its own slot."""
    is_branch = point.value is None or not is_leaf(point.value)
    for shape in point.shapes if point.value is None else (shape_of(point.value, point.shapes),):
        if isinstance(shape, KindShape) and issubclass(shape.kind, Condition | Moves) and is_branch:
            yield broadest_kind(shape.kind)
        else:
            yield broadest_kind(type(point.owner)), point.slot.name, str(shape)


def _affinity(point: MutationPoint, part: MutationPoint) -> float:
    at_home = point.slot.name == part.slot.name and broadest_kind(type(point.owner)) is broadest_kind(
        type(part.owner)
    )
    return point.interest * (1 if at_home else _AWAY_WEIGHT)


def _is_foreign(rules: GameRules, value: Value | None) -> bool:
    """Whether it holds a test whose idioms are all for other games: "few pieces left", on an empty board."""
    tests = [type(node) for node in every_ludeme(value) if isinstance(node, Condition)]
    return any(idioms_of(cls) and not idioms_for(cls, defs_and_uses(rules).offers) for cls in tests)
