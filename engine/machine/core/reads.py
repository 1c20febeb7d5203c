"""Which fields the rules can read before a move has overwritten them. It is noted as their code is written."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager

from engine.machine.state import Field

ANY_CONSEQUENCE = "any consequence"
"""Stands for the consequences of a stored move, which could be any of the game's."""


class Reads:
    """A graph from each function's index to the fields that it involves and the functions that it calls.

    What is written `after_the_move` is left out of it.
    """

    def __init__(self) -> None:
        self._graph: dict[Hashable, set[Hashable]] = {ANY_CONSEQUENCE: set()}
        self.noted: set[Hashable] = set()
        """What the function that is being written involves."""
        self.anywhere: set[Field] = set()

    @contextmanager
    def function(self, index: int) -> Iterator[None]:
        outer, self.noted = self.noted, self._graph.setdefault(index, set())
        yield
        self.noted = outer

    @contextmanager
    def after_the_move(self) -> Iterator[None]:
        """The body, and any consequence that it writes, runs only once a new move has become the last move."""
        outer, self.noted = self.noted, set()
        yield
        self.noted = outer

    def add_consequence(self, index: int) -> None:
        self._graph[ANY_CONSEQUENCE].add(index)
        self.noted.add(index)

    def reached_from(self, functions: Iterable[int]) -> set[Hashable]:
        reached: set[Hashable] = set(functions)
        waiting = list(reached)
        while waiting:
            found = self._graph.get(waiting.pop(), set()) - reached
            reached |= found
            waiting += found
        return reached
