"""The fittest new games of a run so far."""

from __future__ import annotations

import heapq

from evolve.candidates import Candidate

LEADERS = 10
"""The very fittest game changes too seldom to tell a plateau by, and its lead is mostly luck."""


class Leaders:
    def __init__(self) -> None:
        self._fitness: list[float] = []

    @property
    def fitness_to_beat(self) -> float:
        return self._fitness[0] if len(self._fitness) == LEADERS else 0.0

    def admit(self, candidate: Candidate) -> bool:
        """Whether it joins them."""
        if not candidate.is_new_game:
            return False
        fitness = candidate.verdict.fitness
        if len(self._fitness) < LEADERS:
            heapq.heappush(self._fitness, fitness)
            return True
        return heapq.heappushpop(self._fitness, fitness) < fitness
