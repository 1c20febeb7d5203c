"""A run's written games, in groups of twins. A group goes by the name of its first game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from evolve.candidates import Candidate
from evolve.novelty.canonical_form import split
from evolve.similarity.index import Vector, cosine


class WrittenGame(NamedTuple):
    name: str
    text: str
    rules: frozenset[str]
    """The first parts of its canonical forms."""
    vector: Vector


class Twins:
    def __init__(self) -> None:
        self._games: list[WrittenGame] = []
        self._groups: dict[str, str] = {}
        """By a game's name, and by its rules."""
        self._promises: dict[str, float] = {}
        """The best in each group."""

    def add(self, game: Candidate, forms: Iterable[str], vector: Vector) -> None:
        rules = frozenset(split(form)[0] for form in forms)
        self._games.append(WrittenGame(game.label, game.text, rules, vector))
        for key in (game.label, *rules):
            self._groups.setdefault(key, game.group)
        self._promises[game.group] = max(self._promises.get(game.group, 0.0), game.evaluation.promise)

    def first_of(self, forms: Iterable[str], names: Iterable[str]) -> str | None:
        """The group that has one of these canonical forms or games."""
        keys = [*(split(form)[0] for form in forms), *names]
        return next((self._groups[key] for key in keys if key in self._groups), None)

    def nearest(self, vector: Vector, recent: int) -> list[WrittenGame]:
        """The latest games, in order of their likeness in rules."""
        return sorted(self._games[-recent:], key=lambda game: -round(cosine(vector, game.vector), 9))

    def promises(self, recent: int, relatives: Iterable[WrittenGame]) -> dict[str, float]:
        """That of the group, for the rules of the latest games and for the names of these."""
        keys = [rules for game in self._games[-recent:] for rules in sorted(game.rules)]
        return {key: self._promises[self._groups[key]] for key in (*keys, *(game.name for game in relatives))}
