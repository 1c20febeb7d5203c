"""What a run remembers of its plug-ins, so that it can tell whether they are the same when it is resumed."""

from __future__ import annotations

import inspect
import json
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from string import Template
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from evolve.chance import digest
from evolve.judge.metric import Metric
from evolve.judge.metrics import METRICS
from evolve.plug_ins.kinds import KINDS, PlugIn, function_of, kind_of
from evolve.workers.pickling import is_own

_PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"
_DEEPEST = 10
"""A function may hold itself."""
_HELPERS = "helpers"
_SCORING = ("target", "weight", "tolerance", "proportional")

Meta = Mapping[str, str]
"""That of a store, or what `describe` gives for it."""
Described = dict[str, dict[str, Any]]


def describe(plug_ins: Sequence[PlugIn]) -> dict[str, str]:
    """JSON for each kind, under a key such as "metrics". Code is known only by hashes."""
    described: dict[str, Described] = {f"{kind.word}s": {} for kind in KINDS.values()}
    for each in plug_ins:
        kind, function = kind_of(each), function_of(each)
        helpers = [_essence(helper) for helper in _helpers(function, {})]
        hashes = {kind.function: {_PYTHON: digest(_essence(function))}, _HELPERS: {_PYTHON: digest(helpers)}}
        described[f"{kind.word}s"][each.name] = vars(each) | hashes
    return {key: json.dumps(entries, default=float) for key, entries in described.items()}


def recorded(meta: Meta, word: str) -> Described:
    """The settings of each plug-in of a kind, by name."""
    described: Described = json.loads(meta.get(f"{word}s", "{}"))
    return described


def recorded_metrics(meta: Meta) -> list[Metric]:
    """They score a stored figure as the user's did, and measure nothing."""
    return [
        Metric(name, lambda _: None, **{key: entry[key] for key in _SCORING if key in entry})
        for name, entry in recorded(meta, "metric").items()
        if name not in METRICS  # A later version may have taken the name.
    ]


def differences(old: Meta, new: Meta, mended: Collection[str] = ()) -> Iterator[str]:
    """The plug-ins that `mended` names may have other code."""
    yield from missing(old, new)
    for word, function in KINDS.values():
        before, now = recorded(old, word), recorded(new, word)
        yield from (f"the {word} {name} is new" for name in now if name not in before)
        if before.keys() == now.keys() and list(before) != list(now):
            yield f"the {word}s were in the order {', '.join(before)}"
        for name in (name for name in before if name in now):
            # Another Python compiles the same function to other code.
            is_other, has_other_helpers = (
                before[name].pop(key, {}).get(_PYTHON) not in (None, now[name][key][_PYTHON])
                for key in (function, _HELPERS)
            )
            if is_other and name not in mended:
                yield f"the {word} {name} has another function"
            elif has_other_helpers and name not in mended:
                yield f"the {word} {name} uses a function, class or constant that has changed"
            before[name].pop("wording", None)
            yield from (f"the {word} {name}'s {change}" for change in changes(before[name], now[name]))


def missing(old: Meta, new: Meta, excused: Collection[str] = ()) -> Iterator[str]:
    for word, _ in KINDS.values():
        for name in sorted(recorded(old, word).keys() - recorded(new, word).keys() - set(excused)):
            yield f"the {word} {name} is missing: pass it to evolve.evolve, or name it in plug_ins"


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


def _helpers(value: Any, seen: dict[int, object]) -> Iterator[object]:
    """The user's own functions that a value reaches, by name or through a class, and the constants that they name."""
    if id(value) in seen:
        return
    seen[id(value)] = value  # Held, so that its id is not used again.
    value = inspect.unwrap(value) if callable(value) and not isinstance(value, type) else value
    named: list[tuple[str, object]] = []
    if isinstance(value, FunctionType):
        if not is_own(value.__module__ or ""):
            return
        yield value
        named = list(_named_by(value))
    elif isinstance(value, type):
        named = list(_members_of(value))
    else:
        yield from _helpers(type(value.__self__ if isinstance(value, MethodType) else value), seen)
    # A list or a dict may be a cache or a log, unless its name is in capitals.
    constants = [each for name, each in named if name.isupper() or _is_immutable(each)]
    yield from (_plain(each) for each in constants if not callable(each))
    held = () if isinstance(value, np.ndarray | set | frozenset) else _parts(value)
    for part in (*(each for _, each in named if callable(each)), *constants, *held):
        yield from _helpers(part, seen)


def _members_of(cls: type) -> Iterator[tuple[str, object]]:
    for base in (base for base in cls.__mro__ if is_own(base.__module__)):
        for name, member in sorted(vars(base).items()):
            member = getattr(member, "fget", None) or getattr(member, "__func__", member)
            if callable(member) or not name.startswith("__"):
                yield name, member


def _named_by(function: FunctionType) -> Iterator[tuple[str, object]]:
    """The global variables that its code names, and those that it takes from the user's modules."""
    names = sorted(set(_names_in(function.__code__)))
    for name in (name for name in names if name in function.__globals__):
        yield name, (value := function.__globals__[name])
        if isinstance(value, ModuleType) and is_own(value.__name__):
            yield from ((inner, vars(value)[inner]) for inner in names if inner in vars(value))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from (name for name in code.co_names if not name.startswith("__"))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _is_immutable(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_immutable, value))
    return isinstance(value, str | bytes | int | float | re.Pattern | Template)


def _plain(constant: object) -> object:
    """Operators on text keep their patterns and prompts in these."""
    if isinstance(constant, re.Pattern):
        return constant.pattern, constant.flags
    return constant.template if isinstance(constant, Template) else constant
