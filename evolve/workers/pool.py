"""What every kind of worker pool offers."""

from __future__ import annotations

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Protocol, Self, TypeVar

from evolve.errors import PlugInError

R = TypeVar("R")

_SECONDS_BETWEEN_WAKINGS = 0.25


class Submit(Protocol):
    def __call__(self, task: Callable[[], R], failed: Callable[[str], R], /) -> Future[R]: ...


class Pool(ABC):
    @abstractmethod
    def submit(self, task: Callable[[], R], failed: Callable[[str], R]) -> Future[R]:
        """If the task raises, or kills or hangs its process on every attempt, the result is `failed(what happened)`.

        A `PlugInError` is the exception: the future raises it.
        """

    @abstractmethod
    def close(self) -> None:
        """Stops at once, dropping the tasks that are not done."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def awaited(future: Future[R]) -> R:
    """Its result. The wait is broken up, since on Windows Ctrl-C does not interrupt one."""
    while True:
        with suppress(TimeoutError):
            return future.result(_SECONDS_BETWEEN_WAKINGS)
        if future.done():
            return future.result()


def result_of(answer: bytes | str, failed: Callable[[str], R]) -> R:
    """What a supervisor's answer stands for."""
    result: R = failed(answer) if isinstance(answer, str) else pickle.loads(answer)
    if isinstance(result, PlugInError):
        raise result
    return result
