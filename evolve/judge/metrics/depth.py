"""How much there is to learn, from the ladder of ratings."""

from __future__ import annotations

import math

from evolve.judge.declaration import metric
from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Evidence
from evolve.judge.ladder import STEPS, rating_gap, weighted_sum
from evolve.judge.metrics.basics import duration

SHORT_GAME = 30
"""Brevity beyond this earns no depth: it more often hides a forced win."""


@metric(
    "Elo from a random player up to the AI", target=(2400, 2400), weight=0, tolerance=1, proportional=True
)
def rating_range(evidence: Evidence) -> Estimate | None:
    """The Elo points from a random player up to full strength.

    They are summed over a ladder of agents with 1/64, 1/16, 1/4 and all of the budget. A step counts for 600 at most.
    """
    return _steps(evidence, top=1)


@metric("Elo that twice the thought still gains", target=(300, 300), weight=0, tolerance=2, proportional=True)
def last_doubling(evidence: Evidence) -> Estimate | None:
    """The Elo points that a doubling of the budget gains at the top of that ladder: half of its top step."""
    return weighted_sum([rating_gap(evidence.steps[STEPS[0]])], [0.5]) if evidence.steps else None


@metric(
    "Skill to be learnt, for the game's length",
    target=(12, 100),
    weight=2.5,
    tolerance=1.2,
    proportional=True,
    sample="steps",
)
def strategic_depth(evidence: Evidence) -> Estimate | None:
    """`rating_range` plus twice `last_doubling`, in hundreds, over the fourth root of `duration`.

    A longer game spreads its players further apart without being any deeper. One of under 30 plies counts as 30.
    """
    ratings, length = _steps(evidence, top=2), duration(evidence)
    return (
        ratings
        and length
        and ratings.map(lambda rating: rating / 100 / max(length.value, SHORT_GAME) ** 0.25)
    )


@metric(
    "Depth, for the length of the rules",
    target=(12, 100),
    weight=1,
    tolerance=1.5,
    proportional=True,
    sample="steps",
)
def economy(evidence: Evidence) -> Estimate | None:
    """`strategic_depth` times 4, over the binary logarithm of `size`. The two are equal for 16 ludemes."""
    found = strategic_depth(evidence)
    return found and found.map(lambda value: value * 4 / math.log2(max(evidence.size, 2)))


def _steps(evidence: Evidence, top: float) -> Estimate | None:
    """The sum of the ladder's steps in Elo, with this weight for the top one."""
    gaps = [rating_gap(games) for games in evidence.steps.values()]
    return weighted_sum(gaps, [top, *[1] * (len(gaps) - 1)]) if gaps else None
