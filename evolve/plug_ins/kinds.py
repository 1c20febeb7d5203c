"""The kinds of plug-in, and those that one run has."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from engine.errors import InvalidType
from evolve.judge.metric import Metric
from evolve.plug_ins.algorithm import Algorithm
from evolve.plug_ins.descriptor import Descriptor
from evolve.variation import Operator

PlugIn: TypeAlias = Metric | Operator | Descriptor | Algorithm
P = TypeVar("P", bound=PlugIn)


class Kind(NamedTuple):
    word: str
    function: str
    """The field that holds the user's code."""


KINDS: dict[type[PlugIn], Kind] = {
    Metric: Kind("metric", "measure"),
    Operator: Kind("operator", "vary"),
    Descriptor: Kind("descriptor", "label"),
    Algorithm: Kind("algorithm", "start"),
}


def kind_of(plug_in: PlugIn) -> Kind:
    return next(kind for cls, kind in KINDS.items() if isinstance(plug_in, cls))


def function_of(plug_in: PlugIn) -> Callable[..., object]:
    function: Callable[..., object] = getattr(plug_in, kind_of(plug_in).function)
    return function


def of_kind(cls: type[P], plug_ins: Sequence[PlugIn]) -> tuple[P, ...]:
    return tuple(each for each in plug_ins if isinstance(each, cls))


def passed(metrics: Sequence[Metric], plug_ins: Sequence[PlugIn] = ()) -> list[PlugIn]:
    """The two arguments of a public function, as one list."""
    for given, kind, example in ((metrics, Metric, "Metric"), (plug_ins, PlugIn, "Operator")):
        if not isinstance(given, Sequence) or not all(isinstance(each, kind) for each in given):
            raise InvalidType(
                f"expected a list such as [{example}(name, function)], not {reprlib.repr(given)}"
            )
    return [*metrics, *plug_ins]
