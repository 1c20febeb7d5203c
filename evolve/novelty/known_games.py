"""The games that the world knows: a run's seeds and its library."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from evolve.novelty.canonical_form import split
from evolve.similarity import Profile, SimilarityIndex
from evolve.similarity.index import Vector
from evolve.similarity.profiles import rules_only


class KnownGame(NamedTuple):
    name: str
    text: str
    """Empty if it is unsupported or very long, and so is compared by its rules alone."""
    form: str
    """The canonical one."""
    profile: Profile


class Nearest(NamedTuple):
    name: str
    novelty: float


class KnownIndex:
    """Finds the known games that another is most like. Of equals it prefers a seed, and then one on the same tiling."""

    def __init__(
        self, seeds: Sequence[KnownGame], library: Sequence[KnownGame], other_forms: Sequence[KnownGame] = ()
    ) -> None:
        self._seeds, own = {seed.name for seed in seeds}, {(seed.name, seed.form) for seed in seeds}
        self._games = games = [*seeds, *(game for game in library if (game.name, game.form) not in own)]
        self.names = {game.name for game in games}
        self._index = SimilarityIndex([rules_only(game.profile) for game in games])
        self._tilings = np.array([split(game.form)[1] for game in games])
        self._in_library = np.array([game.name not in self._seeds for game in games])
        self.by_rules: dict[str, list[KnownGame]] = {}
        """By the first part of the canonical form."""
        for game in (*games, *other_forms):
            self.by_rules.setdefault(split(game.form)[0], []).append(game)

    def with_form(self, form: str) -> str | None:
        """The game that has these rules, perhaps on another tiling."""
        games = self.by_rules.get(split(form)[0])
        return min(games, key=lambda game: self._precedence(game, form)).name if games else None

    def relatives(self, game: Profile, form: str, most: int) -> list[KnownGame]:
        """The most alike in their rules among those that can be played. None is a variant of another."""
        found: dict[str, KnownGame] = {}
        for known, _ in self._ranked(game, form):
            if known.text:
                found.setdefault(split(known.form)[0], known)
            if len(found) == most:
                break
        return list(found.values())

    def nearest(self, game: Profile, form: str, agreements: Mapping[str, float]) -> Nearest:
        distances = islice(self.distances(game, form, agreements), None if agreements else 1)
        name, distance = min(distances, key=lambda each: each.novelty)
        return Nearest(name, round(distance, 3))

    def distances(self, game: Profile, form: str, agreements: Mapping[str, float]) -> Iterator[Nearest]:
        """Novelty is the geometric mean of the distance in rules and the disagreement in skilled play."""
        for known, similarity in self._ranked(game, form):
            in_rules = math.sqrt(max(1 - similarity, 0))
            yield Nearest(known.name, math.sqrt(in_rules * (1 - agreements.get(known.name, 0))))

    def vector(self, game: Profile) -> Vector:
        return self._index.vector(rules_only(game))

    def _ranked(self, game: Profile, form: str) -> Iterator[tuple[KnownGame, float]]:
        similarities = np.round(self._index.similarities(rules_only(game)), 9)
        for place in np.lexsort((self._tilings != split(form)[1], self._in_library, -similarities)):
            yield self._games[place], float(similarities[place])

    def _precedence(self, known: KnownGame, form: str) -> tuple[bool, bool]:
        return known.name not in self._seeds, split(known.form)[1] != split(form)[1]
