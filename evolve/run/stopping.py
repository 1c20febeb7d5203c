"""When a run ends, and why."""

from __future__ import annotations

from enum import StrEnum
from time import monotonic

from evolve.candidates import Candidate
from evolve.config import Config
from evolve.search.leaders import Leaders


class Ending(StrEnum):
    """The values are stored in run.db, so they never change."""

    COUNT = "offspring"
    TIME = "minutes"
    PLATEAU = "plateau"
    BARREN = "nothing new"


class Stopping:
    """Follows a run's candidates. It only cuts their sequence short, and never changes it."""

    def __init__(self, config: Config) -> None:
        self._offspring, self._stop = config.offspring, config.stop
        self._started = monotonic()
        self._leaders = Leaders()
        self._evaluated = self._plateau = 0

    def note(self, candidate: Candidate) -> None:
        if candidate.is_seed or not candidate.evaluated:
            return
        self._evaluated += 1
        self._plateau += 1
        if self._leaders.admit(candidate):
            self._plateau = 0

    def ending(self, may_time_out: bool = True) -> Ending | None:
        """Why the run ends with the latest candidate, if it does."""
        if self._evaluated >= self._offspring:
            return Ending.COUNT
        if self._stop.plateau and self._plateau >= self._stop.plateau:
            return Ending.PLATEAU
        return Ending.TIME if may_time_out and self.is_time_up() else None

    def is_time_up(self) -> bool:
        return self._stop.minutes is not None and monotonic() - self._started >= 60 * self._stop.minutes
