"""How what is asked for now differs from what a stored run was started with."""

from __future__ import annotations

import inspect
import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PureWindowsPath
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

import ludemes
from engine import PlayError
from evolve.candidates import Candidate
from evolve.chance import digest
from evolve.config import Config
from evolve.genome import tree_of
from evolve.judge.metric import Metric
from evolve.run.seeds import Seed

FREE_KEYS = {"offspring", "stop", "workers", "scheduler"}
"""They say how far a run goes and where, and have no effect on any candidate."""
_PATH_KEYS = {"seed_games", "defines"}
"""Folders get moved, so the games are compared instead."""
_PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"
_DEEPEST = 10
"""A function may hold itself."""

Described = dict[str, dict[str, Any]]


def in_config(old: Config, new: Config) -> Iterator[str]:
    before, now = (dict(_dotted(each.model_dump(exclude=FREE_KEYS | _PATH_KEYS))) for each in (old, new))
    return _changes(before, now)


def in_seeds(
    old: Config, measured: Sequence[Candidate], new: Config, seeds: Sequence[Seed], is_upgraded: bool
) -> Iterator[str]:
    """Nothing stored depends on the rules of a seed that is not yet measured."""
    # This kind of path splits at either slash.
    before, now = ([PureWindowsPath(file).name for file in each.seed_games] for each in (old, new))
    if len(before) != len(now):
        yield f"seed_games had {len(before)} games, and now has {len(now)}"
        yield from (f"seed_games has lost {name}" for name in before if name not in now)
        yield from (f"seed_games has gained {name}" for name in now if name not in before)
        return
    for stored, seed, file in zip(measured, seeds, new.seed_games, strict=False):
        if stored.name != seed.name:
            yield f'seed game {stored.number + 1} was "{stored.name}", and is now "{seed.name}" ({file})'
        elif stored.text != seed.text and not (is_upgraded and _play_alike(stored.text, seed.text)):
            yield f'the rules of the seed game "{seed.name}" have changed ({file})'


def _play_alike(one: str, other: str) -> bool:
    """Another version may expand a built-in define, or print the same rules, otherwise."""
    try:
        return ludemes.contrast(tree_of(one), tree_of(other)) is None
    except (ludemes.LudemeError, PlayError):
        return False


def describe(metrics: Sequence[Metric]) -> str:
    """A user's own metrics as JSON. A function is known only by a hash."""
    described = {metric.name: dict(vars(metric)) for metric in metrics}
    for entry in described.values():
        entry["measure"] = {_PYTHON: digest(_essence(entry["measure"]))}
    return json.dumps(described, default=float)


def in_metrics(old: str, new: str) -> Iterator[str]:
    """Each is as `describe` gives it."""
    before: Described = json.loads(old)
    now: Described = json.loads(new)
    yield from (
        f"the metric {name} is missing: pass it to evolve.evolve" for name in before if name not in now
    )
    yield from (f"the metric {name} is new" for name in now if name not in before)
    if before.keys() == now.keys() and list(before) != list(now):
        yield f"the metrics were in the order {', '.join(before)}"
    for name in (name for name in before if name in now):
        code = now[name].pop("measure")[_PYTHON]
        # Another Python compiles the same function to other code.
        if before[name].pop("measure").get(_PYTHON, code) != code:
            yield f"the metric {name} has another function"
        yield from (f"the metric {name}'s {change}" for change in _changes(before[name], now[name]))


def _dotted(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _changes(before: Mapping[str, object], now: Mapping[str, object]) -> Iterator[str]:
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
