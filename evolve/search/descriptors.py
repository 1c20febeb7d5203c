"""Where a game lies on the map of MAP-Elites."""

from __future__ import annotations

import math
from collections.abc import Sequence

from evolve.candidates import Candidate
from evolve.judge.metrics import METRICS
from ludemes.analysis import mechanisms, tiling
from ludemes.variation import game_parts

_SHARE_BINS = 5
_AMOUNTS = {metric.name for metric in METRICS.values() if metric.proportional}


def describe(candidate: Candidate, descriptors: Sequence[str]) -> tuple[str, ...] | None:
    """A label for each descriptor, or None if the playtest ended before one was measured."""
    labels = {"tiling": tiling(game_parts.board(candidate.rules)), **mechanisms(candidate.rules)._asdict()}
    labels |= {
        name: _bin(name, value) for name, value in candidate.verdict.metrics.items() if name in descriptors
    }
    return tuple(labels[name] for name in descriptors) if labels.keys() >= set(descriptors) else None


def _bin(metric: str, value: float) -> str:
    """Amounts go by doublings, and shares by fifths. A bin includes its lower end."""
    if metric in _AMOUNTS:
        low = 2 ** math.floor(math.log2(value)) if value >= 1 else 0
        return f"{low} to {2 * low or 1}"
    index = min(math.floor(value * _SHARE_BINS), _SHARE_BINS - 1)
    return f"{index / _SHARE_BINS:g} to {(index + 1) / _SHARE_BINS:g}"
