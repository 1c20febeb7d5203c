"""A user's own metrics in a run: they must reach its workers, and be the same when it is resumed."""

from __future__ import annotations

import inspect
import json
import pickle
import sys
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from evolve.chance import digest
from evolve.errors import RunError
from evolve.judge.metric import Metric
from evolve.workers.cluster import Cluster
from evolve.workers.local import Workers
from evolve.workers.pickling import Portable
from evolve.workers.pool import awaited

_PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"
_DEEPEST = 10
"""A function may hold itself."""

Described = dict[str, dict[str, Any]]


def for_workers(metrics: Sequence[Metric], scheduler: str | None = None) -> list[Metric]:
    """The metrics, in a form that tasks can hold. Raises `RunError` unless a worker has loaded each of them."""
    if not metrics:
        return []
    portable = [_PortableMetric(metric) for metric in metrics]
    with Cluster(scheduler) if scheduler else Workers(1) as workers:
        for metric in portable:
            if fault := awaited(workers.submit(partial(_try_loading, metric.pickled), str)):
                raise RunError(
                    f"a worker cannot load the metric {metric.name}: {fault}. "
                    "Install the modules that it uses wherever workers run."
                )
    return [*portable]


class _PortableMetric(Portable, Metric):
    def __init__(self, metric: Metric) -> None:
        vars(self).update(vars(metric))
        try:
            super().__init__(metric)
        except Exception as error:
            raise RunError(
                f"the metric {metric.name} cannot be sent to a worker: {error}. "
                "Make or open that inside its function."
            ) from error


def _try_loading(pickled: bytes) -> None:
    pickle.loads(pickled)


def describe(metrics: Sequence[Metric]) -> str:
    """A user's own metrics as JSON. A function is known only by a hash."""
    described = {metric.name: dict(vars(metric)) for metric in metrics}
    for entry in described.values():
        entry["measure"] = {_PYTHON: digest(_essence(entry["measure"]))}
    return json.dumps(described, default=float)


def differences(old: str, new: str) -> Iterator[str]:
    """Each is as `describe` gives it."""
    before: Described = json.loads(old)
    now: Described = json.loads(new)
    yield from missing(before, now)
    yield from (f"the metric {name} is new" for name in now if name not in before)
    if before.keys() == now.keys() and list(before) != list(now):
        yield f"the metrics were in the order {', '.join(before)}"
    for name in (name for name in before if name in now):
        code = now[name].pop("measure")[_PYTHON]
        # Another Python compiles the same function to other code.
        if before[name].pop("measure").get(_PYTHON, code) != code:
            yield f"the metric {name} has another function"
        yield from (f"the metric {name}'s {change}" for change in changes(before[name], now[name]))


def missing(before: Iterable[str], now: Container[str]) -> Iterator[str]:
    return (
        f"the metric {name} is missing: pass it to evolve.evolve"
        for name in sorted(before)
        if name not in now
    )


def changes(before: Mapping[str, object], now: Mapping[str, object]) -> Iterator[str]:
    for key, value in before.items():
        if value != now.get(key):
            yield f"{key} was {_written(value)}, and is now {_written(now.get(key))}"


def _written(value: object) -> str:
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)


def _essence(value: Any, depth: int = _DEEPEST) -> object:
    """What shows of a function in any process: its code and the values that it was made with."""
    if value is None or isinstance(value, str | bytes | int | float):
        return value
    if not depth:
        return None
    parts = [_essence(part, depth - 1) for part in _parts(value)]
    return sorted(map(repr, parts)) if isinstance(value, set | frozenset) else parts


def _parts(value: Any) -> Iterable[object]:
    if isinstance(value, tuple | list | set | frozenset):
        return value
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, np.ndarray | np.generic):
        return [value.tolist()]
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_consts
    if not callable(value) or isinstance(value, type):
        return ()
    function = inspect.unwrap(value)
    if isinstance(function, partial):
        return function.func, function.args, function.keywords
    if isinstance(function, MethodType):
        return function.__func__, getattr(function.__self__, "__dict__", None)
    if isinstance(function, FunctionType):
        return function.__code__, function.__defaults__, function.__kwdefaults__, [*_closed_over(function)]
    return getattr(type(function).__call__, "__code__", None), getattr(function, "__dict__", None)


def _closed_over(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            yield cell.cell_contents
