"""Draws the parents of MAP-Elites: a bandit picks the family, and rank and size pick the mother within it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

from evolve.candidates import Candidate
from evolve.genome import Individual
from evolve.search.archive import counts_as_new
from evolve.search.descriptors import describe
from ludemes.catalogue import size

OVERHEAD = 600_000_000
"""What breeding and compiling an offspring cost, as fuel. No playtest counts it."""
FAIR_SHARES = {"play": 1 / 2, "tiling": 1 / 2, "nearest": 1 / 5}
"""A kind of play, a tiling or a nearest known game is crowded once it has more than this share of the new games."""
CROWDING = 10
"""A mother's rate is divided by this for each of her traits that is crowded."""

Traits = tuple[tuple[str, str], ...]
"""A game's value for each key of `FAIR_SHARES`."""


class Parent(NamedTuple):
    individual: Individual
    standing: tuple[bool, bool, float]
    """Whether it is new, whether it is no variant, and its fitness. A variant's children are seldom new."""
    size: int
    traits: Traits


@dataclass(frozen=True)
class Ranking:
    """A family's parents: the highest standing first."""

    parents: tuple[Parent, ...] = ()

    def draw(self, rng: Random) -> Parent:
        """By rank, as viable games differ little in fitness. Rules would only grow if size did not count too."""
        return rng.choices(self.parents, cum_weights=self._totals)[0]

    def plus(self, parent: Parent) -> Ranking:
        return Ranking(tuple(sorted((*self.parents, parent), key=lambda each: each.standing, reverse=True)))

    def less(self, number: int) -> Ranking:
        return Ranking(tuple(each for each in self.parents if each.individual.number != number))

    @cached_property
    def _totals(self) -> list[float]:
        return list(accumulate(1 / (rank * each.size**2) for rank, each in enumerate(self.parents, 1)))


@dataclass
class Family:
    """An arm of the bandit."""

    ranking: Ranking = field(default_factory=Ranking)
    gain: float = 0.0
    """What the children of its mothers have added to the QD score."""
    fuel: int = 0
    """What they cost."""


class ParentSelection:
    """Thompson sampling over the families, for the most QD score from the fuel."""

    def __init__(self) -> None:
        self._families: dict[int, Family] = {}
        self._homes: dict[int, Family] = {}
        """By the number of each game that has been a parent."""
        self._fathers: dict[int, Individual] = {}
        """The seeds and the elites, by number."""
        self._new_games = 0
        self._new_games_with: Counter[tuple[str, str]] = Counter()

    def add(self, game: Candidate) -> None:
        family = self._homes[game.number] = self._families.setdefault(game.proposal.family, Family())
        standing = counts_as_new(game), not game.evaluation.variant_of, game.verdict.fitness
        parent = Parent(game.individual(), standing, size(game.rules), _traits(game))
        family.ranking = family.ranking.plus(parent)
        if game.is_seed or counts_as_new(game):
            self._fathers[game.number] = parent.individual

    def remove(self, number: int) -> None:
        self._homes[number].ranking = self._homes[number].ranking.less(number)
        self._fathers.pop(number, None)

    def reward(self, child: Candidate, gain: float) -> None:
        """Hears of each offspring, and of what it added to the QD score."""
        if family := self._homes.get(child.proposal.parents[0]):
            family.gain += gain
            family.fuel += child.verdict.fuel + OVERHEAD
        if counts_as_new(child):
            self._new_games += 1
            self._new_games_with.update(_traits(child))

    def parents(self, rng: Random) -> tuple[Individual, Individual]:
        """The father is any seed or elite, of another family if there is one."""
        mother = self._mother(rng)
        fathers = list(self._fathers.values())
        return mother, rng.choice([each for each in fathers if each.family != mother.family] or fathers)

    def _mother(self, rng: Random) -> Individual:
        """Each family's record starts with one point of QD score, at what a point has cost in the whole run."""
        families = self._families.values()
        price = (OVERHEAD + sum(each.fuel for each in families)) / (1 + sum(each.gain for each in families))

        def bid(family: Family) -> tuple[float, Individual]:
            mother = family.ranking.draw(rng)
            rate = rng.gammavariate(1 + family.gain, 1) / (price + family.fuel)
            return rate / CROWDING ** self._crowded(mother.traits), mother.individual

        return max((bid(each) for each in families if each.ranking.parents), key=lambda pair: pair[0])[1]

    def _crowded(self, traits: Traits) -> int:
        """One game is no crowd."""
        return sum(
            self._new_games_with[each] > max(FAIR_SHARES[each[0]] * self._new_games, 1) for each in traits
        )


def _traits(game: Candidate) -> Traits:
    """A seed is its own nearest known game."""
    play, tiling = describe(game, ("play", "tiling")) or ("", "")
    return ("play", play), ("tiling", tiling), ("nearest", game.evaluation.nearest or game.label)
