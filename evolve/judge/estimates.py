"""Figures from a sample, with how far they can be trusted."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean, stdev

ERRORS = 1.96
"""Standard errors on each side of a 95% interval."""


@dataclass(frozen=True)
class Estimate:
    """A figure from a sample of games. Make one with `share` or `mean`.

    Args:
        value: The figure itself.
        low: The lower end of its 95% interval.
        high: The upper end.
        games: The size of the sample, or 0 for a value that is exact.

    Examples:
        >>> import evolve
        >>> print(evolve.Estimate.share(8, 10))
        0.8 (0.49 to 0.943, 10 games)
    """

    value: float
    low: float
    high: float
    games: int = 0

    @classmethod
    def exact(cls, value: float) -> Estimate:
        return cls(value, value, value)

    @classmethod
    def share(cls, count: float, games: int) -> Estimate | None:
        """So many games out of so many, with Wilson's interval. None if there were none."""
        if not games:
            return None
        value, squared = count / games, ERRORS**2
        centre, spread = count + squared / 2, ERRORS * math.sqrt(count * (1 - value) + squared / 4)
        low, high = ((centre + side * spread) / (games + squared) for side in (-1, 1))
        return cls(value, min(max(low, 0.0), value), max(min(high, 1.0), value), games)

    @classmethod
    def mean(cls, values: Iterable[float]) -> Estimate | None:
        """The mean of one figure for each game. None if there are under two."""
        sample = [float(value) for value in values]
        if len(sample) < 2:
            return None
        value, spread = fmean(sample), ERRORS * stdev(sample) / math.sqrt(len(sample))
        low = value - spread if min(sample) < 0 else max(value - spread, 0.0)
        return cls(value, low, value + spread, len(sample))

    def narrowed(self, errors: float) -> tuple[float, float]:
        """Roughly the interval that is this many standard errors wide on each side."""
        scale = errors / ERRORS
        return self.value - (self.value - self.low) * scale, self.value + (self.high - self.value) * scale

    def map(self, change: Callable[[float], float]) -> Estimate:
        """Through a function that never falls."""
        return Estimate(change(self.value), change(self.low), change(self.high), self.games)

    def rounded(self) -> Estimate:
        return self.map(lambda number: round(number, 4))

    def __str__(self) -> str:
        if not self.games:
            return f"{self.value:.4g}"
        return f"{self.value:.3g} ({self.low:.3g} to {self.high:.3g}, {self.games} games)"
