"""Worker processes that are replaced when they die or hang, on this machine or under a Dask worker."""

from __future__ import annotations

import signal
import threading
from collections.abc import Sequence

from multiprocess import resource_tracker

from evolve.errors import RunError
from evolve.workers.child import Trouble
from evolve.workers.process import Lost, WorkerProcess

PATIENCE: Sequence[float] = (30, 60, 120)
"""For each attempt at a task, the seconds of `Stall` that make a hang. Only the last can affect a result."""
_LOOKS = 30
"""At a worker, within the first of those."""


class Supervisor:
    """Gives each thread that calls `run` a process of its own. On Linux, the process ends with the thread."""

    def __init__(self, patience: Sequence[float] | None = None) -> None:
        self._patience = patience or PATIENCE
        self._tick = self._patience[0] / _LOOKS
        self._own = threading.local()
        self._lock = threading.Lock()
        self._processes: set[WorkerProcess] = set()
        self._closed = threading.Event()
        threading.Thread(target=self._keep_watch, name="watchdog", daemon=True).start()

    def run(self, task: bytes) -> bytes | str:
        """A pickled task's pickled result, or else what happened to it."""
        ever_ready = False
        for patience in self._patience:
            process = self._process()
            try:
                trouble, answer = process.ask(task, patience, self._tick)
            except Lost as lost:
                fate, ever_ready = str(lost), ever_ready or process.is_ready
                self._forget(process)
                continue
            if trouble is Trouble.UNLOADABLE:
                raise RunError(
                    f"a worker cannot load its task: {answer!s}. "
                    "Install the modules that your plug-ins use wherever workers run."
                )
            return answer
        if not ever_ready:
            raise RunError(f"workers cannot start: the last one {fate}. See their messages.")
        return f"the worker failed {len(self._patience)} times, and the last time {fate}"

    def close(self) -> None:
        """Kills the processes. Calls of `run` that are under way raise `RunError`."""
        with self._lock:
            self._closed.set()
            processes = list(self._processes)
        for process in processes:
            process.kill()
        for process in processes:
            process.join()

    def _process(self) -> WorkerProcess:
        process: WorkerProcess | None = getattr(self._own, "process", None)
        if process is None:
            with self._lock:
                self._require_open()
                try:
                    process = self._own.process = WorkerProcess()
                except OSError as error:
                    raise RunError(f"cannot start a worker: {error}. Try fewer workers.") from None
                self._processes.add(process)
        return process

    def _forget(self, process: WorkerProcess) -> None:
        self._own.process = None
        with self._lock:
            self._processes.remove(process)
            self._require_open()

    def _require_open(self) -> None:
        if self._closed.is_set():
            raise RunError("the workers have been stopped")

    def _keep_watch(self) -> None:
        while not self._closed.wait(self._tick):
            with self._lock:
                processes = list(self._processes)
            for process in processes:
                process.check()


def block_interrupts() -> None:
    """Processes inherit the mask, so Ctrl-C reaches only the main thread, even while they start."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Its first start would clear the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
