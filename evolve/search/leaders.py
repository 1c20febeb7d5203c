"""The fittest new games of a run so far."""

from __future__ import annotations

import heapq
import math

from evolve.candidates import Candidate

LEADERS = 10
"""The very fittest game changes too seldom to tell a plateau by, and its lead is mostly luck."""


class Leaders:
    def __init__(self) -> None:
        self._fitness: list[float] = []
        self._games = 0

    @property
    def fitness_to_beat(self) -> float:
        """For a place that is worth more games: among the leaders, and in the best quarter of a short run."""
        places = min(self._games // 4, LEADERS)
        return heapq.nlargest(places, self._fitness)[-1] if places else math.inf

    def admit(self, candidate: Candidate) -> bool:
        """Whether it joins them."""
        if not candidate.is_new_game:
            return False
        fitness, self._games = candidate.verdict.fitness, self._games + 1
        if len(self._fitness) < LEADERS:
            heapq.heappush(self._fitness, fitness)
            return True
        return heapq.heappushpop(self._fitness, fitness) < fitness
