"""From two chosen parents to a proposal. Workers do this, as it is most of the cost of a search."""

from __future__ import annotations

from dataclasses import dataclass, replace

from evolve.candidates import Proposal
from evolve.genome import Individual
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
        offspring = breed(self.mother, self.father, self.seed, self.variation, self.number)
        if (child := offspring.individual) is None:
            return self._failed(offspring.refusal or "")
        donors = (edit.donor for edit in child.edits if edit.donor is not None)
        parents = tuple(dict.fromkeys((self.mother.number, *donors)))
        return Proposal(self.number, child.text, child.family, parents, child.edits, origins=child.origins)

    def crashed(self, detail: str) -> Proposal:
        """What stands in for a child that could not be made. One bad child must not end a long run."""
        return replace(self._failed(detail), crashed=True)

    def _failed(self, refusal: str) -> Proposal:
        return Proposal(self.number, None, self.mother.family, (self.mother.number,), refusal=refusal)
