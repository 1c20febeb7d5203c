"""A game as DEAP breeds and selects it, with the record of how it came about."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from deap import base

from ludemes.catalogue import bind, to_line
from ludemes.rules import GameRules
from ludemes.syntax import parse


class Scores(base.Fitness):  # type: ignore[misc]
    """A DEAP fitness with one weight for each of its scores, all of which are to be raised."""

    def __init__(self, values: Sequence[float] = ()) -> None:
        self.weights = (1.0,) * (len(values) or 1)
        super().__init__(tuple(values))

    def __deepcopy__(self, memo: object) -> Self:
        """DEAP's own would lose the weights, which it expects on the class."""
        return copy(self)


@dataclass
class Individual:
    """A DEAP individual. It holds its game as text, which is small and travels to workers."""

    number: int
    """That of its candidate."""
    text: str
    family: int
    fitness: Scores = field(default_factory=Scores, compare=False)

    @property
    def rules(self) -> GameRules:
        return rules_of(self.text)


def canonical(rules: GameRules) -> str:
    """One line that is the same for the same rules under any name."""
    return to_line(replace(rules, name="Game"))


@lru_cache(maxsize=512)
def rules_of(text: str) -> GameRules:
    return bind(parse(text).game, GameRules)
