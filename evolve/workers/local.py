"""Tasks done on this machine."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from evolve.errors import PlugInError
from evolve.workers.child import described
from evolve.workers.pool import Pool, R, result_of
from evolve.workers.supervisor import Supervisor, block_interrupts


class Workers(Pool):
    """Runs tasks in spawned processes, which are replaced when they die or hang."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count, "worker", initializer=block_interrupts)
        self._supervisor = Supervisor()

    def submit(self, task: Callable[[], R], failed: Callable[[str], R]) -> Future[R]:
        return self._threads.submit(self._run, task, failed)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._supervisor.close()
        self._threads.shutdown()

    def _run(self, task: Callable[[], R], failed: Callable[[str], R]) -> R:
        return result_of(self._supervisor.run(pickle.dumps(task)), failed)


class ThisProcess(Pool):
    """Spares starting a worker, but does not outlive a task that hangs or kills its process."""

    def submit(self, task: Callable[[], R], failed: Callable[[str], R]) -> Future[R]:
        return _Deferred(task, failed)

    def close(self) -> None:
        """A task is done only when its result is asked for, so none is under way."""


class _Deferred(Future[R]):
    def __init__(self, task: Callable[[], R], failed: Callable[[str], R]) -> None:
        super().__init__()
        self._task, self._failed = task, failed

    def result(self, timeout: float | None = None) -> R:
        try:
            return self._task()
        except PlugInError:
            raise
        except Exception as error:
            return self._failed(described(error))
