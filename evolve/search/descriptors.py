"""Where a game lies on the map of MAP-Elites."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from evolve.candidates import Candidate
from evolve.genome import rules_of
from evolve.judge.metrics import METRICS
from ludemes.analysis import mechanisms, tiling
from ludemes.rules import GameRules
from ludemes.variation import game_parts

Cell: TypeAlias = tuple[str, ...]
"""A label for each descriptor."""

_SHARE_BINS = 5
_AMOUNTS = {metric.name for metric in METRICS.values() if metric.proportional}


def describe(candidate: Candidate, descriptors: Sequence[str]) -> Cell | None:
    """An ending that seldom decides skilled play does not count, or adding one would be the easy way to a cell."""
    core = rules_of(candidate.evaluation.core or candidate.text)
    return cell_of(core, candidate.verdict.metrics, candidate.evaluation.labels, descriptors)


def cell_of(
    rules: GameRules, metrics: Mapping[str, float], own: Mapping[str, str], descriptors: Sequence[str]
) -> Cell | None:
    """`own` has the labels of the user's descriptors. None if the playtest ended before an axis was measured."""
    labels = {"tiling": tiling(game_parts.board(rules)), **mechanisms(rules)._asdict(), **own}
    labels |= {name: _bin(name, value) for name, value in metrics.items() if name in descriptors}
    return tuple(labels[name] for name in descriptors) if labels.keys() >= set(descriptors) else None


def _bin(metric: str, value: float) -> str:
    """Amounts go by doublings, and shares by fifths. A bin includes its lower end.

    A user's own metric may be either, so it goes by fifths up to 1 and by doublings above, and likewise below 0.
    """
    if metric not in METRICS and value < 0:
        low_end, high_end = _bin(metric, -value).split(" to ")
        return f"-{high_end} to {'-' * (low_end != '0')}{low_end}"
    if metric in _AMOUNTS or (metric not in METRICS and value > 1):
        low = 2 ** math.floor(math.log2(value)) if value >= 1 else 0
        return f"{low} to {2 * low or 1}"
    index = min(math.floor(value * _SHARE_BINS), _SHARE_BINS - 1)
    return f"{index / _SHARE_BINS:g} to {(index + 1) / _SHARE_BINS:g}"
