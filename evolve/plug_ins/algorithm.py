"""A user's own search strategy, and the games as it sees them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Protocol

from evolve.candidates import Candidate
from evolve.errors import require_plug_in
from evolve.genome import tree_of
from evolve.judge.verdict import Verdict
from ludemes import Tree
from ludemes.catalogue import to_line


class Specimen:
    """One game of a search: a seed or an offspring. An `Algorithm` or a `Breeder` gives you these.

    Examples:
        >>> from pathlib import Path
        >>> import evolve
        >>> def save_if_viable(specimen: evolve.Specimen) -> None:
        ...     if specimen.verdict.viable:
        ...         Path(f"{specimen.name}.lud").write_text(str(specimen.game))
    """

    def __init__(self, candidate: Candidate) -> None:
        self._candidate = candidate

    @property
    def number(self) -> int:
        """Its place in the order of breeding, from 0 for the first seed."""
        return self._candidate.number

    @property
    def name(self) -> str:
        """That of a seed or a new viable game. Any other is called like "candidate 12"."""
        return self._candidate.label

    @property
    def game(self) -> Tree:
        """Its rules, less any that a playtest found to be dead. `str` gives Ludii text."""
        return tree_of(to_line(replace(self._candidate.rules, name=self.name)))

    @property
    def parents(self) -> tuple[int, ...]:
        """The numbers of its mother and of any father. A seed has none."""
        return self._candidate.proposal.parents

    @property
    def operators(self) -> tuple[str, ...]:
        """The names of those that made it."""
        return self._candidate.proposal.operators

    @property
    def verdict(self) -> Verdict:
        """Its fitness, metrics and flaws. Until it is judged, the reason is "unjudged"."""
        return self._candidate.verdict

    @property
    def labels(self) -> Mapping[str, str]:
        """What each `Descriptor` of your own calls it."""
        return self._candidate.evaluation.labels

    @property
    def novelty(self) -> float | None:
        """A judged offspring's distance from the nearest known game, from 0 to 1."""
        return self._candidate.evaluation.novelty

    def __repr__(self) -> str:
        return f"<Specimen {self.name}, fitness {self.verdict.fitness:.3f}>"


def candidate_of(specimen: Specimen) -> Candidate:
    return specimen._candidate


class Selection(Protocol):
    def tell(self, specimen: Specimen, /) -> object: ...

    def parents(self, rng: Random, /) -> tuple[Specimen, Specimen]: ...


@dataclass(frozen=True)
class Algorithm:
    """A search strategy of your own. Name it in `search.algorithm`, and it chooses the parents of every offspring.

    Args:
        name: A word.
        start: A class, or another function of no arguments, that gives a fresh object with two methods.
            `tell(specimen)` hears of each `Specimen` that was playtested, viable or not, in order and seeds first.
            `parents(rng)` gives a mother and a father from among those, and draws only from that `random.Random`.

    Raises:
        ValueError: If the name is no word.
        TypeError: If `start` cannot be called.

    Examples:
        >>> import evolve
        >>> class Drift(list):
        ...     tell = list.append
        ...     def parents(self, rng):
        ...         return rng.choice(self), rng.choice(self)
        >>> evolve.Algorithm("drift", Drift).name
        'drift'
    """

    name: str
    start: Callable[[], Selection]

    def __post_init__(self) -> None:
        require_plug_in("algorithm", self.name, self.start)
