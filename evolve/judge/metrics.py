"""The built-in metrics with their default targets, weights and limits, and the fitness made from them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from evolve.judge import choices, outcomes, tension
from evolve.judge.estimates import Estimate
from evolve.judge.metric import Metric
from evolve.judge.verdict import Reason

_NONE = (0.0, 0.0)

# A game is rejected for the first limit that it misses, so causes come before their symptoms.
BUILT_IN = (
    Metric("timeouts", outcomes.timeouts, _NONE, weight=0, most=0.4, too_high=Reason.UNFINISHED),
    Metric(
        "duration",
        outcomes.duration,
        (24, 70),
        tolerance=1,
        least=12,
        proportional=True,
        too_low=Reason.TOO_SHORT,
        too_high=Reason.TOO_LONG,
    ),
    Metric("decisions", choices.decisions, weight=0.5, least=0.5, too_low=Reason.FEW_CHOICES),
    Metric(
        "branching",
        choices.branching,
        (8, 60),
        weight=0.5,
        tolerance=1.5,
        least=2.5,
        proportional=True,
        too_low=Reason.FEW_CHOICES,
    ),
    Metric("drawishness", outcomes.drawishness, _NONE, weight=0, most=0.4, too_high=Reason.DRAWISH),
    Metric("completion", outcomes.completion, weight=1.5, tolerance=0.3, least=0.5, too_low=Reason.DRAWISH),
    Metric("balance", outcomes.balance, weight=2, tolerance=0.4, least=0.45, too_low=Reason.UNBALANCED),
    Metric("advantage", outcomes.advantage, (0.5, 0.5), weight=0, tolerance=0.2),
    Metric("skill", outcomes.skill, tolerance=0.2, least=0.8, too_low=Reason.NO_SKILL),
    Metric("depth", outcomes.depth, weight=3, tolerance=0.25, least=0.6, too_low=Reason.SHALLOW),
    Metric("board_use", choices.board_use, (0.5, 1.0), weight=0.5, tolerance=0.3),
    Metric("drama", tension.drama, (0.5, 1.0), weight=0.5),
    Metric("late_uncertainty", tension.late_uncertainty, (0.8, 1.0), weight=0.5, tolerance=0.4),
    Metric("lead_change", tension.lead_change, (0.0, 0.05), weight=0.5, tolerance=0.2),
    Metric("permanence", tension.permanence, weight=0.25, tolerance=0.7),
    Metric("killer_moves", tension.killer_moves, (0.3, 1.0), weight=0.5, tolerance=0.4),
    Metric("size", lambda evidence: evidence.size, (0, 15), tolerance=3, proportional=True),
)
METRICS = tuple(metric.name for metric in BUILT_IN)

FLAWED_DISCOUNT = 0.4
UNMEASURED = 0.5
"""The quality of a metric that the playtest did not reach."""


def fitness(metrics: Sequence[Metric], estimates: Mapping[str, Estimate], viable: bool) -> Estimate:
    """The weighted geometric mean of the metrics' qualities. Its interval takes their errors as independent."""
    total = sum(metric.weight for metric in metrics)
    logarithm = below = above = 0.0
    for metric in metrics:
        share, estimate = metric.weight / total, estimates.get(metric.name)
        if estimate is None:
            logarithm += share * math.log(UNMEASURED)
            continue
        best = min(max(metric.target[0], estimate.low), estimate.high)
        own, *others = (
            math.log(metric.quality(value))
            for value in (_shrunk(estimate), estimate.low, estimate.high, best)
        )
        logarithm += share * own
        below += (share * (own - min(others))) ** 2
        above += (share * (max(others) - own)) ** 2
    scale = 1.0 if viable else FLAWED_DISCOUNT
    ends = (logarithm, logarithm - math.sqrt(below), min(logarithm + math.sqrt(above), 0.0))
    value, low, high = (scale * math.exp(end) for end in ends)
    return Estimate(value, low, high, max((estimate.games for estimate in estimates.values()), default=0))


def _shrunk(estimate: Estimate) -> float:
    """The middle of the interval, which no finite sample takes to a perfect score."""
    return (estimate.low + estimate.high) / 2
