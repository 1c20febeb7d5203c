"""What a run asks of a search."""

from __future__ import annotations

from typing import Protocol

from evolve.candidates import Candidate
from evolve.search.mating import Mating


class Strategy(Protocol):
    """Proposes games and hears how they did. It knows nothing of workers or files.

    `ask` changes nothing, so telling a fresh strategy the stored candidates restores it.
    """

    def ask(self, number: int, seed: int) -> Mating:
        """How to make the next game: a function of its arguments and of what has been told."""

    def tell(self, candidate: Candidate) -> None:
        """Hears of each candidate once, in order, seeds first."""
