"""A record of the nodes that are written, for people to read."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

T = TypeVar("T")
_Entry: TypeAlias = tuple[str, list["_Entry"]]


class Trace:
    def __init__(self) -> None:
        self._functions: list[_Entry] = []
        self._open = self._functions

    @contextmanager
    def entry(self, label: str) -> Iterator[None]:
        """What the body writes stands under it."""
        outer, self._open = self._open, []
        outer.append((label, self._open))
        yield
        self._open = outer

    @contextmanager
    def function(self, key: Hashable) -> Iterator[None]:
        name = key[0] if isinstance(key, tuple) else key
        outer, self._open = self._open, self._functions
        with self.entry(f"{name if isinstance(name, str) else 'function'}:"):
            yield
        self._open = outer

    def unless_none(self, write: Callable[[], T | None]) -> T | None:
        """Forgets what it wrote, if it gives nothing."""
        kept, result = len(self._open), write()
        if result is None:
            del self._open[kept:]
        return result

    def __str__(self) -> str:
        """A line for each node, indented under the one that holds it. Functions with no node are left out."""
        return "\n".join(_lines([entry for entry in self._functions if entry[1]], ""))


def _lines(entries: list[_Entry], indent: str) -> Iterator[str]:
    for label, parts in entries:
        yield indent + label
        yield from _lines(parts, indent + "  ")
