"""Holds the evidence to the metrics' limits, allowing for the size of its samples."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Evidence
from evolve.judge.metric import Metric
from evolve.judge.verdict import Rejected

DOUBT = 1.3
"""Standard errors by which a limit must be met or missed for play to stop early."""


def check(evidence: Evidence, metrics: Sequence[Metric], doubt: float, play: str = "agent") -> None:
    """Rejects a game that misses a limit by this many standard errors."""
    for metric, estimate in _limited(evidence, metrics):
        if reason := metric.misses(*estimate.narrowed(doubt)):
            where = f" in {play} play" if estimate.games else ""
            raise Rejected(reason, f"{metric.name} is {estimate}{where}")


def is_missed(evidence: Evidence, metrics: Sequence[Metric], doubt: float) -> bool:
    return any(metric.misses(*found.narrowed(doubt)) for metric, found in _limited(evidence, metrics))


def in_doubt(evidence: Evidence, metrics: Sequence[Metric], doubt: float) -> list[str]:
    """The limits that a game does not meet by this many standard errors, in words."""
    return [
        f"{metric.name} is {found}"
        for metric, found in _limited(evidence, metrics)
        if not metric.tolerates(*found.narrowed(doubt))
    ]


def settle(
    evidence: Evidence, metrics: Sequence[Metric], play: Callable[[int], None], step: int, most: int
) -> None:
    """Plays in steps until every limit is clearly met, or one is clearly missed, or the games run out."""
    for _ in range(most // step):
        check(evidence, metrics, DOUBT)
        if not in_doubt(evidence, metrics, DOUBT):
            return
        play(step)
    check(evidence, metrics, 0)


def _limited(evidence: Evidence, metrics: Sequence[Metric]) -> Iterable[tuple[Metric, Estimate]]:
    for metric in metrics:
        is_limited = metric.least is not None or metric.most is not None
        if is_limited and (found := metric.estimate_for_limits(evidence)):
            yield metric, found
