"""A user's own axis of the map."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from engine.errors import LudogenError
from evolve.errors import blaming, require_plug_in
from evolve.genome import tree_of
from ludemes import Tree
from ludemes.errors import visible

_LONGEST_LABEL = 60


@dataclass(frozen=True)
class Descriptor:
    """A way of your own to sort games into kinds. Name it in `search.descriptors` to make it an axis of the map.

    Args:
        name: A word, which is its column in results.csv.
        label: It is given the game as a `ludemes.Tree` and the metrics of its playtest by name, and gives a short
            text, a whole number or a truth value. A game has no label if it gives None, or if it reads a metric
            that the playtest did not reach.

    Raises:
        ValueError: If the name is no word.
        TypeError: If `label` cannot be called.

    Examples:
        >>> import evolve
        >>> pace = evolve.Descriptor("pace", lambda game, metrics: "brisk" if metrics["duration"] < 30 else "slow")
        >>> pace.label(None, {"duration": 12})
        'brisk'
    """

    name: str
    label: Callable[[Tree, Mapping[str, float]], str | int | None]

    def __post_init__(self) -> None:
        require_plug_in("descriptor", self.name, self.label)


class _Unmeasured(LudogenError, KeyError):
    """Tells a metric that a playtest did not reach from a name that is misspelt."""


class _Figures(dict[str, float]):
    def __init__(self, measured: Mapping[str, float], names: Collection[str]) -> None:
        super().__init__(measured)
        self._names = names

    def __missing__(self, name: str) -> float:
        raise _Unmeasured(name) if name in self._names else KeyError(name)


def labels_of(
    descriptors: Sequence[Descriptor], text: str, measured: Mapping[str, float], metric_names: Collection[str]
) -> dict[str, str]:
    """By each descriptor that has one for this game."""
    labels = {}
    for descriptor in descriptors:
        game = tree_of(text)
        with blaming("descriptor", descriptor.name), suppress(_Unmeasured):
            if (label := descriptor.label(game, _Figures(measured, metric_names))) is not None:
                labels[descriptor.name] = _as_text(label)
    return labels


def _as_text(label: object) -> str:
    if isinstance(label, bool | np.bool_):
        return "yes" if label else "no"
    if not isinstance(label, str | Integral):
        raise TypeError(
            f"it gave {reprlib.repr(label)}: give a text, a whole number or None. For a figure, use a Metric"
        )
    if not 0 < len(str(label)) <= _LONGEST_LABEL:
        raise ValueError(f"it gave {reprlib.repr(label)}: a label has 1 to {_LONGEST_LABEL} characters")
    return visible(str(label))
