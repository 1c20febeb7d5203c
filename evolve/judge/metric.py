"""What a metric is, and the fitness that is made from several."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import SupportsFloat

from engine.errors import InvalidType, InvalidValue
from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Evidence
from evolve.judge.verdict import Rejection

FLAWED_DISCOUNT = 0.4
UNMEASURED = 0.5
"""The quality of a metric that the playtest did not reach. It may be twice or half that."""


@dataclass(frozen=True)
class Metric:
    """One figure of a playtest, with the values that are wanted of it and those that are tolerated.

    Args:
        name: A word, which is its key in a verdict and its column in results.csv.
        measure: Gives a number or an `Estimate` from the `Evidence`, or None while its games have not been played.
        target: The range of values that score best.
        weight: Its say in fitness. With 0, it is only reported.
        tolerance: How far from the target its score is halved.
        least: A game that falls short of this is not viable.
        most: Nor is one that exceeds this.
        proportional: Whether the distance from the target is counted in doublings.
        too_low: The reason that is given for a game under `least`.
        too_high: The reason for one over `most`.
        sample: A name for the games that it reads, if it rises and falls with other metrics of that name.

    Raises:
        ValueError: If the name is no word, the target is out of order, or the weight or tolerance is out of range.
        TypeError: If `measure` cannot be called.

    Examples:
        >>> import evolve
        >>> sites = evolve.Metric("sites", lambda evidence: len(evidence.game.board), target=(40, 80))
        >>> brief = {"playtest.total_fuel": 10**8}
        >>> evolve.measure("seeds/squava.lud", settings=brief, metrics=[sites]).metrics["sites"]
        25.0
    """

    name: str
    measure: Callable[[Evidence], Estimate | float | None]
    target: tuple[float, float] = (1.0, 1.0)
    weight: float = 1.0
    tolerance: float = 0.5
    least: float | None = None
    most: float | None = None
    proportional: bool = False
    too_low: Rejection = Rejection.OUT_OF_LIMITS
    too_high: Rejection = Rejection.OUT_OF_LIMITS
    sample: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.isidentifier():
            raise InvalidValue(f"a metric's name is a word such as 'captures', not {self.name!r}")
        if not callable(self.measure):
            raise InvalidType(
                f"{self.name}: measure must be a function of the evidence, not {self.measure!r}"
            )
        if len(self.target) != 2 or not self.target[0] <= self.target[1]:
            raise InvalidValue(f"{self.name}: target must be (low, high), not {self.target!r}")
        if not (0 <= self.weight < math.inf and self.tolerance > 0):
            raise InvalidValue(f"{self.name}: weight cannot be negative, and tolerance must be above 0")

    def estimate(self, evidence: Evidence) -> Estimate | None:
        try:
            found = self.measure(evidence)
        except Exception as error:
            error.add_note(f"in the metric {self.name}")
            raise
        if found is None:
            return None
        if not isinstance(found, Estimate | SupportsFloat):
            raise InvalidType(f"the metric {self.name} gave {found!r}: give a number, an Estimate or None")
        estimate = found if isinstance(found, Estimate) else Estimate.exact(float(found))
        if not all(map(math.isfinite, (estimate.value, estimate.low, estimate.high))):
            raise InvalidValue(
                f"the metric {self.name} gave {estimate.value}: give None where it has no value"
            )
        return estimate

    def estimate_for_limits(self, evidence: Evidence) -> Estimate | None:
        return self.estimate(evidence)

    def quality(self, value: float) -> float:
        """1 within the target, and falling towards 0 outside it."""
        nearest = min(max(value, self.target[0]), self.target[1])
        distance = math.log2((1 + max(value, 0)) / (1 + nearest)) if self.proportional else value - nearest
        return 1 / (1 + (distance / self.tolerance) ** 2)

    def in_random_play(self) -> Metric:
        """With the limits that random games must meet."""
        return replace(self, least=None, most=None)

    def with_luck(self) -> Metric:
        """With the limits for a game of chance."""
        return self

    def misses(self, low: float, high: float) -> Rejection | None:
        """Why no value in this range is tolerated, if none is."""
        if self.least is not None and high < self.least:
            return self.too_low
        return self.too_high if self.most is not None and low > self.most else None

    def tolerates(self, low: float, high: float) -> bool:
        """Whether every value in this range is within the limits."""
        return self.misses(low, low) is None and self.misses(high, high) is None


def fitness(metrics: Sequence[Metric], estimates: Mapping[str, Estimate], viable: bool) -> Estimate:
    """The weighted geometric mean of the metrics' qualities. Its interval takes each sample's errors as independent."""
    total = sum(metric.weight for metric in metrics)
    logarithm, below, above = 0.0, defaultdict[str, float](float), defaultdict[str, float](float)
    for metric in metrics:
        share, sample = metric.weight / total, metric.sample or metric.name
        own, *others = map(math.log, _qualities(metric, estimates.get(metric.name)))
        logarithm += share * own
        below[sample] += share * (own - min(others))
        above[sample] += share * (max(others) - own)
    scale = 1.0 if viable else FLAWED_DISCOUNT
    ends = (
        logarithm,
        logarithm - math.hypot(*below.values()),
        min(logarithm + math.hypot(*above.values()), 0.0),
    )
    value, low, high = (scale * math.exp(end) for end in ends)
    return Estimate(value, low, high, max((estimate.games for estimate in estimates.values()), default=0))


def _qualities(metric: Metric, estimate: Estimate | None) -> list[float]:
    """The quality that counts, and then others that the sample allows."""
    if estimate is None:
        return [UNMEASURED, UNMEASURED / 2, UNMEASURED * 2]
    best = min(max(metric.target[0], estimate.low), estimate.high)
    return [metric.quality(value) for value in (_shrunk(estimate), estimate.low, estimate.high, best)]


def _shrunk(estimate: Estimate) -> float:
    """The middle of the interval, which no finite sample takes to a perfect score."""
    return (estimate.low + estimate.high) / 2
