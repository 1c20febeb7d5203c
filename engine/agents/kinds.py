"""The agents that can take a seat. Their budgets are counts, never times, so that a seed fixes their play."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

MAX_ITERATIONS = 10_000_000


@dataclass(frozen=True)
class RandomAgent:
    """Plays a uniformly random legal move."""


@dataclass(frozen=True)
class Uct:
    """Monte Carlo tree search, with `iterations` new random playouts a move. Without chance, it keeps its tree."""

    iterations: int
    solver: bool = True
    """Proves wins, draws and losses, and stops once it has. Only without chance, for one or two players."""

    def __post_init__(self) -> None:
        if not isinstance(self.iterations, int) or not 1 <= self.iterations <= MAX_ITERATIONS:
            raise ValueError(
                f"iterations must be a whole number from 1 to {MAX_ITERATIONS:,}, not {self.iterations!r}"
            )
        if not isinstance(self.solver, bool):
            raise ValueError(f"solver must be True or False, not {self.solver!r}")


Agent: TypeAlias = RandomAgent | Uct
