"""What breeding is asked for, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass, field

from evolve.variation.constraints import Constraints
from ludemes.rules import GameRules


@dataclass(frozen=True)
class Variation:
    """How far offspring may stray from their parents."""

    crossover: float = 0.6
    """The chance that the father contributes."""
    mutations: float = 1.0
    """The mean number of mutations. A child that is not crossed gets at least one."""
    max_size: int = 160
    """The most ludemes in a game."""
    max_depth: int = 20
    """The deepest nesting of ludemes."""
    min_sites: int = 16
    """The fewest sites of a changed board."""
    max_sites: int = 100
    """The most sites of a changed board."""
    beyond_ludii: bool = False
    """Whether a child may have ludemes that Ludii lacks."""
    link_repeats: bool = True
    """Whether all copies of a repeated rule change together."""
    constraints: Constraints = field(default_factory=Constraints)


@dataclass(frozen=True)
class Offspring:
    """A child, or the reason why there is none."""

    rules: GameRules | None
    operators: tuple[str, ...]
    crossed: bool
    """Whether the father contributed."""
    refusal: str | None = None
