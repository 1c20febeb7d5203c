"""Counts of what happened in a set of games."""

from __future__ import annotations

import math
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine import Results


@dataclass(frozen=True)
class Share:
    """So many out of so many."""

    count: float
    total: int

    @property
    def value(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def smoothed(self) -> float:
        """Laplace's estimate, which no finite sample takes to 0 or 1."""
        return (self.count + 1) / (self.total + 2)

    def interval(self, errors: float) -> tuple[float, float]:
        """Wilson's interval, this many standard errors wide on each side."""
        if not self.total:
            return 0.0, 1.0
        squared = errors**2
        centre = self.count + squared / 2
        spread = errors * math.sqrt(self.count * (1 - self.value) + squared / 4)
        return (centre - spread) / (self.total + squared), (centre + spread) / (self.total + squared)


@dataclass(frozen=True)
class Tally:
    """Games between two sides, such as two seats or two agents."""

    games: int = 0
    finished: int = 0
    wins: int = 0
    losses: int = 0
    plies: int = 0

    @classmethod
    def of(cls, results: Results, seat: int = 0) -> Tally:
        """The games as the player who started in this seat saw them."""
        own, other = results.seat_ranks[:, seat], results.seat_ranks[:, 1 - seat]
        return cls(
            games=len(results.plies),
            finished=int(results.finished.sum()),
            wins=int((own < other).sum()),
            losses=int((own > other).sum()),
            plies=int(results.plies.sum()),
        )

    def __add__(self, other: Tally) -> Tally:
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def completion(self) -> Share:
        return Share(self.finished, self.games)

    @property
    def drawishness(self) -> Share:
        return Share(self.finished - self.wins - self.losses, self.games)

    @property
    def weaker_side(self) -> Share:
        """The share of decided games that went to the side that won fewer."""
        return Share(min(self.wins, self.losses), self.wins + self.losses)

    @property
    def points(self) -> Share:
        """One for a win and a half for a game that nobody won."""
        return Share((self.games + self.wins - self.losses) / 2, self.games)

    @property
    def duration(self) -> float:
        return self.plies / self.games
