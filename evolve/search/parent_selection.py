"""Draws the parents of MAP-Elites, by how likely each is to repay the effort of breeding from it."""

from __future__ import annotations

from collections import Counter
from random import Random

import numpy as np
from numpy.typing import NDArray

from evolve.candidates import Candidate
from evolve.genome import Individual
from evolve.similarity import closest_seed

_PRESSURE = 12
"""The power of fitness in a parent's chance. Viable games differ little, mostly from 0.7 to 0.9."""
_OUTSIDER = 0.03
"""The part of its fitness that even a flawed game keeps, since one more change may mend it."""
_LEAST_FITNESS = 0.15
_PATIENCE = 8
"""Children without a new game among them that halve a mother's chance."""
_CROWDED = 2
"""When a seed is the closest to this many times its even share of the new games, its kin breed half as much,
and soon hardly at all."""
_FEW_GAMES = 15
"""Added to the run's new games, so that the first ones are not taken for a monopoly."""
_BLEND = 4
"""The most advantage for a mother with live rules from two seeds. A borrowed rule is seldom viable at once,
but her children mostly keep it."""
_CHEAP_GAME = 30_000_000
"""The fuel of a game between agents, at which a mother's chance is halved."""
_LEAN_SIZE = 45
"""The ludemes in a game, at which a parent's chance is halved."""

_ROW = np.dtype(
    [
        *((name, bool) for name in ("is_held", "is_blend")),
        *((name, np.int64) for name in ("family", "closest_seed", "children", "new_games")),
        *((name, np.float64) for name in ("fitness", "size", "game_fuel")),
    ],
    align=True,
)

Weights = NDArray[np.float64]


class ParentSelection:
    """Favours parents that are fit, small, cheap to playtest, fertile, blended, and unlike most new games.

    The pool has numbered places, each with a row of a table, since every draw weighs it all.
    """

    def __init__(self) -> None:
        self._seeds: list[Candidate] = []
        self._holders: dict[int, Individual] = {}
        """By place."""
        self._places: dict[int, int] = {}
        """By the holder's number."""
        self._table = np.zeros(0, _ROW)
        self._games_closest_to: Counter[int] = Counter()
        self._blends = 0

    @property
    def seed_count(self) -> int:
        return len(self._seeds)

    def note(self, candidate: Candidate, place: int | None) -> None:
        """Hears of each candidate, and of the place in the pool that it takes over, if any."""
        is_new_game = candidate.is_new_game and candidate.verdict.fitness > 0
        if candidate.is_seed:
            self._seeds.append(candidate)
        elif (mother := self._places.get(candidate.proposal.parents[0])) is not None:
            self._table["children"][mother] += 1
            self._table["new_games"][mother] += is_new_game
        if not is_new_game and place is None:
            return
        closest = self._closest_seed(candidate)
        is_blend = is_new_game and len(candidate.live_seeds(self._seeds)) > 1
        self._games_closest_to[closest] += is_new_game
        self._blends += is_blend
        if place is not None:
            self._seat(candidate, place, closest, is_blend)

    def parents(self, rng: Random) -> tuple[Individual, Individual]:
        """The father is of another family, if there is one. He gives only a rule or two, so his cost is nothing."""
        table, pool = self._table, np.flatnonzero(self._table["is_held"])
        mother = pool[_draw(rng, self._of_mothers(pool))]
        unrelated = pool[table["family"][pool] != table["family"][mother]]
        fathers = unrelated if len(unrelated) else pool
        father = fathers[_draw(rng, _levelled(table["family"][fathers], self._merits(fathers)))]
        return self._holders[int(mother)], self._holders[int(father)]

    def _seat(self, game: Candidate, place: int, closest_seed: int, is_blend: bool) -> None:
        if place >= len(self._table):
            self._table = np.concatenate([self._table, np.zeros(place + 1, _ROW)])
        if place in self._holders:
            del self._places[self._holders[place].number]
        self._holders[place], self._places[game.number] = game.individual(), place
        figures = game.verdict.fitness, game.verdict.metrics.get("size", _LEAN_SIZE), game.verdict.game_fuel
        self._table[place] = (True, is_blend, game.proposal.family, closest_seed, 0, 0, *figures)

    def _closest_seed(self, game: Candidate) -> int:
        if game.is_seed:
            return game.number
        return closest_seed(game.text, [seed.text for seed in self._seeds])

    def _of_mothers(self, pool: NDArray[np.intp]) -> Weights:
        table = self._table
        fertility = (1 + table["new_games"][pool]) / (1 + table["children"][pool] / _PATIENCE)
        promise = self._merits(pool) * fertility / (1 + table["game_fuel"][pool] / _CHEAP_GAME)
        advantage = np.where(table["is_blend"][pool], self._blend_advantage(), 1.0)
        crowding = self._crowding()[table["closest_seed"][pool]]
        weights: Weights = _levelled(table["family"][pool], promise) * advantage / crowding
        return weights

    def _merits(self, pool: NDArray[np.intp]) -> Weights:
        fitness = np.maximum(self._table["fitness"][pool], _LEAST_FITNESS)
        standing, bulk = fitness / fitness.max(), self._table["size"][pool] / _LEAN_SIZE
        merits: Weights = np.maximum(standing**_PRESSURE, standing * _OUTSIDER) / (1 + bulk**2)
        return merits

    def _blend_advantage(self) -> float:
        """It fades as blends come to be half of the new games."""
        others = self._games_closest_to.total() - self._blends + _FEW_GAMES
        return min(max((others / max(self._blends, 1)) ** 2, 1.0), _BLEND)

    def _crowding(self) -> Weights:
        """For the kin of each seed."""
        seeds = range(len(self._seeds))
        even_share = (self._games_closest_to.total() + _FEW_GAMES) / len(seeds)
        return np.array([1 + (self._games_closest_to[seed] / even_share / _CROWDED) ** 6 for seed in seeds])


def _levelled(families: NDArray[np.int64], weights: Weights) -> Weights:
    """The same, but a family's total is the square root of what it was, so that large ones do not run away."""
    levelled: Weights = weights / np.sqrt(np.bincount(families, weights))[families]
    return levelled


def _draw(rng: Random, weights: Weights) -> int:
    totals = np.cumsum(weights)
    return int(np.searchsorted(totals[:-1], rng.random() * totals[-1], side="right"))
