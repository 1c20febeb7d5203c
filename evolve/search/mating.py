"""From chosen parents to a proposal. Workers do this, as it is most of the cost of a search."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from evolve.candidates import Proposal
from evolve.genome import Individual
from evolve.search.follow_ups import FollowUp
from evolve.variation import Variation, allowed_tunings, breed, tuned
from evolve.variation.own_operators import BadOutput


@dataclass(frozen=True)
class Mating:
    """All that a proposal depends on."""

    number: int
    mother: Individual
    father: Individual
    seed: int
    variation: Variation
    follow_up: FollowUp | None = None
    """A game to tune. The parents breed only if it has no tuning that could help."""

    def proposal(self) -> Proposal:
        return self._tuning() or self._child()

    def crashed(self, detail: str) -> Proposal:
        """What stands in for a child that could not be made. One bad child must not end a long run."""
        return replace(self._failed(detail), crashed=True)

    def _tuning(self) -> Proposal | None:
        if not self.follow_up:
            return None
        game = self.follow_up.game
        if remedies := self.follow_up.remedies(allowed_tunings(game.rules, self.variation)):
            return _proposal(tuned(game, Random(self.seed).choice(remedies), self.number), game)
        return None

    def _child(self) -> Proposal:
        try:
            offspring = breed(self.mother, self.father, self.seed, self.variation, self.number)
        except BadOutput as bad:
            return replace(self._failed(str(bad)), edits=(bad.edit,))
        if offspring.individual is None:
            return self._failed(offspring.refusal or "")
        return _proposal(offspring.individual, self.mother)

    def _failed(self, refusal: str) -> Proposal:
        return Proposal(self.number, None, self.mother.family, (self.mother.number,), refusal=refusal)


def _proposal(child: Individual, mother: Individual) -> Proposal:
    donors = (edit.donor for edit in child.edits if edit.donor is not None)
    parents = tuple(dict.fromkeys((mother.number, *donors)))
    return Proposal(child.number, child.text, child.family, parents, child.edits, origins=child.origins)
