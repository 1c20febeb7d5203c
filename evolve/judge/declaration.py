"""How a built-in metric is declared. Its config keys, columns and descriptions all follow from that."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import getdoc
from typing import Any, TypeVar

from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Evidence
from evolve.judge.metric import Metric

Measure = TypeVar("Measure", bound=Callable[[Evidence], Estimate | float | None])


@dataclass(frozen=True, kw_only=True)
class BuiltInMetric(Metric):
    """One that is not `proportional` is a share, from 0 to 1."""

    summary: str
    """A few words, for the report and for the config that `ludogen init` writes."""
    random_least: Callable[[float], float] | None = None
    """Loosens `least` for random play, which differs from skilled play. Without it, that limit waits for agents."""
    random_most: Callable[[float], float] | None = None
    lucky_least: Callable[[float], float] | None = None
    """Loosens `least` for a game of chance."""
    lenient: Callable[[Evidence], Estimate | None] | None = None
    """A figure that is never lower, and that meets `least` in the metric's place unless there is a `most` too."""

    @property
    def definition(self) -> str:
        return " ".join((getdoc(self.measure) or self.summary).split())

    def estimate_for_limits(self, evidence: Evidence) -> Estimate | None:
        return self.lenient(evidence) if self.lenient and self.most is None else self.estimate(evidence)

    def in_random_play(self) -> Metric:
        least = self.random_least(self.least) if self.random_least and self.least is not None else None
        most = self.random_most(self.most) if self.random_most and self.most is not None else None
        return replace(self, least=least, most=most)

    def with_luck(self) -> Metric:
        if self.lucky_least is None or self.least is None:
            return self
        return replace(self, least=self.lucky_least(self.least))


METRICS: dict[str, BuiltInMetric] = {}
"""By name, in the order of their declarations."""


def metric(summary: str, **fields: Any) -> Callable[[Measure], Measure]:
    """Declares a function as the metric of its name. The fields are those of `BuiltInMetric`."""

    def declare(measure: Measure) -> Measure:
        METRICS[measure.__name__] = BuiltInMetric(measure.__name__, measure, summary=summary, **fields)
        return measure

    return declare
