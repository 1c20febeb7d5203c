"""Tasks done on this machine's cores."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Self, TypeVar

from evolve.workers.supervisor import Supervisor, block_interrupts

R = TypeVar("R")

_SECONDS_BETWEEN_WAKINGS = 0.25


class Workers:
    """Runs tasks in spawned processes, which are replaced when they die or hang."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count, "worker", initializer=block_interrupts)
        self._supervisor = Supervisor()

    def submit(self, task: Callable[[], R], failed: Callable[[str], R]) -> Future[R]:
        """If the task raises, or kills or hangs its process on every attempt, the result is `failed(what happened)`."""
        return self._threads.submit(self._run, task, failed)

    def close(self) -> None:
        """Stops at once, dropping the tasks that are not done."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._supervisor.close()
        self._threads.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, task: Callable[[], R], failed: Callable[[str], R]) -> R:
        return result_of(self._supervisor.run(pickle.dumps(task)), failed)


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
    return result


def core_count() -> int:
    """The cores that this process may use."""
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1
