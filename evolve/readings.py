"""What is read from a game's text is kept, and workers send it along, so the main process need not parse the game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache, wraps
from typing import Any, TypeAlias, TypeVar, cast

T = TypeVar("T")
Readings: TypeAlias = Mapping[str, Mapping[str, Any]]
"""By text, and then by the name of what was read."""


@lru_cache(maxsize=512)
def read_from(text: str) -> dict[str, Any]:
    return {}


def reading(read: Callable[[str], T]) -> Callable[[str], T]:
    @wraps(read)
    def kept(text: str) -> T:
        known = read_from(text)
        if read.__name__ not in known:
            known[read.__name__] = read(text)
        return cast(T, known[read.__name__])

    return kept


def learn(readings: Readings) -> None:
    for text, known in readings.items():
        read_from(text).update(known)
