"""A user's own algorithm, as a strategy."""

from __future__ import annotations

import reprlib
from random import Random

from evolve.candidates import Candidate
from evolve.errors import blaming
from evolve.genome import Individual
from evolve.plug_ins.algorithm import Algorithm, Specimen, candidate_of
from evolve.search.strategy import Strategy
from evolve.variation import Variation


class OwnStrategy(Strategy):
    changes_when_asked = True

    def __init__(self, variation: Variation, algorithm: Algorithm) -> None:
        super().__init__(variation)
        self._name = algorithm.name
        with blaming("algorithm", self._name):
            self._selection = algorithm.start()
            for method in ("tell", "parents"):
                if not callable(getattr(self._selection, method, None)):
                    raise TypeError(f"{type(self._selection).__name__} has no method called {method}")

    @property
    def members(self) -> list[Individual]:
        """What else it keeps is its own affair."""
        return self._seeds

    def _consider(self, candidate: Candidate) -> None:
        if candidate.evaluated:
            with blaming("algorithm", self._name):
                self._selection.tell(Specimen(candidate))

    def _parents(self, rng: Random) -> tuple[Individual, Individual]:
        with blaming("algorithm", self._name):
            match pair := self._selection.parents(rng):
                case (Specimen() as mother, Specimen() as father):
                    pass
                case _:
                    raise TypeError(
                        f"parents gave {reprlib.repr(pair)}: give two specimens that it was told of"
                    )
        return candidate_of(mother).individual(), candidate_of(father).individual()
