"""Draws the operators more or less often, by what their children have come to in this run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from evolve.candidates import Candidate
from evolve.judge.verdict import Stage
from evolve.search.archive import counts_as_new
from ludemes.variation import CROSSOVERS, MUTATIONS

FINALIST = 1 / 4
"""What a child earns if it reaches a final and is not new. New games alone are too few to learn from."""
PRIOR = 1 / 2
"""Each operator starts as if it had earned this much, at the usual rate. So none is ever given up."""


class OperatorRecord:
    def __init__(self) -> None:
        self._uses: defaultdict[str, int] = defaultdict(int)
        self._earned: defaultdict[str, float] = defaultdict(float)

    def note(self, child: Candidate) -> None:
        earned = 1 if counts_as_new(child) else FINALIST * (child.verdict.stage is Stage.FINAL)
        for name in dict.fromkeys(edit.operator for edit in child.proposal.edits):
            # A tuning is no draw, and a stored child may have an operator that is gone.
            if name in MUTATIONS or name in CROSSOVERS:
                self._uses[name] += 1
                self._earned[name] += earned

    @property
    def weights(self) -> dict[str, float]:
        """For `Variation.weights`: what each has earned, over what as many uses earn as a rule."""
        rate = sum(self._earned.values()) / max(sum(self._uses.values()), 1)
        return {
            name: (PRIOR + self._earned[name]) / (PRIOR + rate * uses) for name, uses in self._uses.items()
        }

    def scaling(self, given: Mapping[str, float]) -> dict[str, float]:
        """The weights that a config gives, times those of the record."""
        return {**given, **{name: weight * given.get(name, 1) for name, weight in self.weights.items()}}
