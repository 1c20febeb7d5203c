"""A model of which children become new games. It learns from the run's own records, one at a time."""

from __future__ import annotations

import math
import re
import zlib
from dataclasses import dataclass

import numpy as np

from evolve.candidates import Candidate, Proposal
from evolve.judge.verdict import Rejection, Stage
from evolve.search.archive import counts_as_new

_BUCKETS = 2048
"""Features are hashed to this many weights, so the model has one size however long the run."""
_HURDLES = 5
_BIAS_VARIANCE, _VARIANCE = 2.0, 0.15
"""Of the weights before any record is seen."""
_REPEATS = (Rejection.REPEAT, Rejection.SAME_PLAY, Rejection.VARIANT, Rejection.OUTCLASSED)
_LUDEME = re.compile(r"\([^\s()]+(?: [A-Z][a-z]\w*)?")
"""A ludeme's name, with its first word if that is a symbol: "(is Line"."""


@dataclass(frozen=True)
class Forecast:
    """The model's weights, as they travel to a worker."""

    weights: bytes

    def chance(self, child: Proposal) -> float:
        """That it clears every hurdle."""
        weights = np.frombuffer(self.weights, "<f2").reshape(_HURDLES, -1)[:, _buckets(child)]
        return math.prod(_logistic(math.fsum(row)) for row in weights.tolist())


class Surrogate:
    """A Bayesian logistic regression for each hurdle, which learns from the children that came to it.

    Few children become new games, but each one shows something about the hurdles that it met.
    """

    def __init__(self) -> None:
        self._weights = np.zeros((_HURDLES, 1 + _BUCKETS))
        self._variances = np.full_like(self._weights, _VARIANCE)
        self._variances[:, 0] = _BIAS_VARIANCE

    def forecast(self) -> Forecast:
        return Forecast(self._weights.astype("<f2").tobytes())

    def learn(self, child: Candidate) -> None:
        """One step of a Kalman filter with no covariances. Sums are exact, so no machine rounds otherwise."""
        if child.proposal.text is None or child.review:
            return  # A later judge sees only the best of the earlier one's games, which are no fair sample.
        buckets, cleared = _buckets(child.proposal), hurdles_cleared(child)
        for hurdle in range(min(cleared + 1, _HURDLES)):
            weights, variances = self._weights[hurdle, buckets], self._variances[hurdle, buckets]
            chance = _logistic(math.fsum(weights))
            slope = chance * (1 - chance)
            gains = variances / (1 + slope * math.fsum(variances))
            self._weights[hurdle, buckets] = weights + gains * ((cleared > hurdle) - chance)
            self._variances[hurdle, buckets] = variances * (1 - slope * gains)


def hurdles_cleared(child: Candidate) -> int:
    """The hurdles are to differ from earlier games, random play, screening, to be of a new kind, and the final."""
    verdict = child.verdict
    if verdict.reason in _REPEATS:
        return 3 if child.evaluation.promise and verdict.reason is not Rejection.SAME_PLAY else 0
    if verdict.viable:
        return _HURDLES if counts_as_new(child) else 3
    return {Stage.AGENT_PLAY: 2, Stage.FINAL: 4}.get(verdict.stage, 1)


def features(child: Proposal) -> set[str]:
    """What was done to which part of the mother, and the ludemes that came and went."""
    found = {f"edits {len(child.edits)}", f"mother {child.parents[0]}", f"family {child.family}"}
    for edit in child.edits:
        fields = [step for step in (edit.path or "").split("/") if not step.isdecimal()]
        part, slot = "/".join(fields[:2]), "/".join(fields[-2:])
        added, removed = (set(_LUDEME.findall(text or "")) for text in (edit.added, edit.removed))
        found |= {edit.operator, part, f"{edit.operator} {slot}", f"{child.family} {part}"}
        found |= {f"+{form}" for form in added - removed} | {f"-{form}" for form in removed - added}
        found.add(f"{slot} {edit.added}")
    return found


def _buckets(child: Proposal) -> list[int]:
    """The first is the bias."""
    return sorted({0, *(1 + zlib.crc32(feature.encode()) % _BUCKETS for feature in features(child))})


def _logistic(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2
