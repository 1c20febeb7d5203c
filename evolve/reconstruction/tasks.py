"""Running tasks in order, here or in workers, with the same results."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Sequence
from typing import Self, TypeVar

from evolve.workers.local import Workers, awaited

R = TypeVar("R")

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's default, much of the time goes on collections that look through the library's trees."""


class Tasks:
    """One worker means this process, which spares starting another."""

    def __init__(self, workers: int) -> None:
        self._workers = Workers(workers) if workers > 1 else None

    def __enter__(self) -> Self:
        self._thresholds = gc.get_threshold()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        return self

    def __exit__(self, *_: object) -> None:
        gc.set_threshold(*self._thresholds)
        if self._workers:
            self._workers.close()

    def results(self, tasks: Sequence[Callable[[], R]], failed: Callable[[str], R]) -> Iterator[R]:
        """A task that raises gives `failed(what happened)`."""
        if self._workers:
            yield from map(awaited, [self._workers.submit(task, failed) for task in tasks])
            return
        for task in tasks:
            try:
                result = task()
            except Exception as error:
                result = failed(f"{type(error).__name__}: {error}")
            yield result
