"""From two chosen parents to a proposal. Workers do this, as it is most of the cost of a search."""

from __future__ import annotations

from dataclasses import dataclass

from evolve.candidates import Proposal
from evolve.genome import Individual, canonical, rules_of
from evolve.variation import Variation, breed


@dataclass(frozen=True)
class Mating:
    """All that a proposal depends on."""

    number: int
    mother: Individual
    father: Individual
    seed: int
    variation: Variation

    def proposal(self) -> Proposal:
        child = breed(rules_of(self.mother.text), rules_of(self.father.text), self.seed, self.variation)
        text = None if child.rules is None else canonical(child.rules)
        if text:
            rules_of(text)  # all that follows relies on reading it back
        parents = self._parents if child.crossed else (self.mother.number,)
        return Proposal(
            self.number, text, self.mother.family, parents, tuple(child.operators), child.refusal or ""
        )

    def crashed(self, detail: str) -> Proposal:
        """What stands in for a child that could not be made. One bad child must not end a long run."""
        return Proposal(self.number, None, self.mother.family, self._parents, refusal=detail, crashed=True)

    @property
    def _parents(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((self.mother.number, self.father.number)))
