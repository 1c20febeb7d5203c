"""Elo ratings from games between agents with different budgets."""

from __future__ import annotations

import math
from collections.abc import Sequence

from evolve.judge.estimates import ERRORS, Estimate
from evolve.judge.evidence import Played

UCT_STEPS = ((1, 4), (2, 8))
"""Who meets whom for `depth`, as divisors of the full budget. Nearer rungs differ too little for a small sample."""
STEPS = ((1, 4), (4, 16), (16, 64), (64, None))
"""Likewise for the ratings, down to the random player."""
LARGEST_GAP = 600
"""A sweep would otherwise be worth more for each game that is added to it."""
_ELO_A_LOGIT = 400 / math.log(10)


def rating_gap(games: Sequence[Played]) -> Estimate:
    """By how much the first side is the stronger. Half a point for each side keeps a sweep finite."""
    won = sum(game.outcome + 1 for game in games) / 2 + 0.5
    lost = len(games) + 1 - won
    gap, error = _ELO_A_LOGIT * math.log(won / lost), _ELO_A_LOGIT * math.sqrt(1 / won + 1 / lost)
    found = Estimate(gap, gap - ERRORS * error, gap + ERRORS * error, len(games))
    return found.map(lambda gap: min(max(gap, -LARGEST_GAP), LARGEST_GAP))


def weighted_sum(gaps: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    """Of independent estimates, and never under 0."""
    terms = list(zip(gaps, weights, strict=True))
    value = sum(gap.value * weight for gap, weight in terms)
    below = math.hypot(*((gap.value - gap.low) * weight for gap, weight in terms))
    above = math.hypot(*((gap.high - gap.value) * weight for gap, weight in terms))
    total = Estimate(value, value - below, value + above, sum(gap.games for gap in gaps))
    return total.map(lambda rating: max(rating, 0.0))
