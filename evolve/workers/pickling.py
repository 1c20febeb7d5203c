"""Takes a user's own functions to workers, which never import the user's script."""

from __future__ import annotations

import io
import pickle
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import PurePath
from types import ModuleType
from typing import Any

import cloudpickle

_EVERYWHERE = {*sys.stdlib_module_names, "engine", "ludemes", "evolve", "ludogen"}
_INSTALLED = {"site-packages", "dist-packages"}
_LOCKS = {type(make()): make for make in (threading.Lock, threading.RLock)}
_CACHED_FUNCTION = type(lru_cache(len))


class Portable:
    """Unpickles, in any process, as the value that it was made from."""

    __slots__ = ("pickled",)  # Out of `vars`, by which a resumed run compares plug-ins.
    pickled: bytes

    def __init__(self, value: object) -> None:
        object.__setattr__(self, "pickled", _pickled(value))

    def __reduce__(self) -> tuple[object, ...]:
        return pickle.loads, (self.pickled,)


def _pickled(value: object) -> bytes:
    """The user's modules go whole, since a cluster lacks them and the script may have set their variables.

    If they hold something that cannot go, workers import them.
    """
    with suppress(Exception), _by_value(_own_modules()):
        return _Pickler.dumps(value)
    return _Pickler.dumps(value)


def is_own(name: str) -> bool:
    """Whether the module of this name is the user's: neither Python's, nor ours, nor installed."""
    place = _place_of(sys.modules[name]) if sys.modules.get(name) else None
    return name.split(".")[0] not in _EVERYWHERE and _INSTALLED.isdisjoint(PurePath(place or "").parts)


def _own_modules() -> list[ModuleType]:
    return [
        module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and module.__name__ == name != "__main__"
        if _place_of(module) and is_own(name)
    ]


def _place_of(module: ModuleType) -> str | None:
    names = getattr(module, "__dict__", {})
    place: str | None = names.get("__file__") or next(iter(names.get("__path__", ())), None)
    return place


@contextmanager
def _by_value(modules: Sequence[ModuleType]) -> Iterator[None]:
    already = cloudpickle.list_registry_pickle_by_value()
    added = [module for module in modules if module.__name__ not in already]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Also takes caches and locks, which start afresh."""

    @classmethod
    def dumps(cls, value: object) -> bytes:
        stream = io.BytesIO()
        cls(stream).dump(value)
        return stream.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if type(value) in _LOCKS:
            return _LOCKS[type(value)], ()
        if type(value) is _CACHED_FUNCTION and self._goes_by_value(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)

    @staticmethod
    def _goes_by_value(module: str) -> bool:
        is_importable = module != "__main__" and module in sys.modules
        return not is_importable or module in cloudpickle.list_registry_pickle_by_value()


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)
