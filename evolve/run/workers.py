"""Worker processes that are replaced when they die."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, Self, TypeVar

import multiprocess
from multiprocess import resource_tracker

from evolve.errors import RunError

J = TypeVar("J")
R = TypeVar("R")

ATTEMPTS = 3


class Workers(Generic[J, R]):
    """Runs `work` on jobs in spawned processes, each watched by a thread of its own.

    If `work` raises, or kills its process on every attempt, the result is `failed(what happened)`.
    """

    def __init__(self, count: int, work: Callable[[J], R], failed: Callable[[str], R]) -> None:
        self._work, self._failed = work, failed
        self._threads = ThreadPoolExecutor(count, "worker", initializer=_block_interrupts)
        self._own = threading.local()
        self._lock = threading.Lock()
        self._processes: list[Any] = []
        self._closed = False

    def submit(self, job: J) -> Future[R]:
        return self._threads.submit(self._run, job)

    def close(self) -> None:
        """Stops at once, dropping the jobs that are not done."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            for process in self._processes:
                process.kill()
        self._threads.shutdown()
        for process in self._processes:
            process.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, job: J) -> R:
        ever_ready = False
        for _ in range(ATTEMPTS):
            try:
                pipe = self._connect()
                ever_ready = True
                pipe.send(job)
                result, error = pipe.recv()
            except (EOFError, ConnectionError):
                exit_code = self._bury()
            else:
                answer: R = self._failed(error) if error else result
                return answer
        if not ever_ready:
            raise RunError(f"workers cannot start (exit code {exit_code}). See their messages above.")
        return self._failed(f"the worker died {ATTEMPTS} times, last with exit code {exit_code}")

    def _connect(self) -> Any:
        """The pipe to this thread's process, which is started if need be."""
        if getattr(self._own, "pipe", None) is None:
            context = multiprocess.get_context("spawn")
            with self._lock:
                if self._closed:
                    raise RunError("the workers have been stopped")
                self._own.pipe, theirs = context.Pipe()
                self._own.process = context.Process(target=_serve, args=(theirs, self._work), daemon=True)
                self._own.process.start()
                self._processes.append(self._own.process)
            theirs.close()
            self._own.pipe.recv()
        return self._own.pipe

    def _bury(self) -> int:
        self._own.pipe.close()
        self._own.pipe = None
        with self._lock:
            self._processes.remove(self._own.process)
            self._own.process.join()
        return int(self._own.process.exitcode)


def _block_interrupts() -> None:
    """Processes inherit the mask, so Ctrl-C reaches only the main thread, even while they start."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Its first start would clear the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Any, work: Callable[[J], R]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipe closes when the main process ends, however it ends.
    with suppress(EOFError, ConnectionError):
        pipe.send("ready")
        while True:
            job = pipe.recv()
            try:
                answer: tuple[R | None, str] = work(job), ""
            except Exception as error:
                answer = None, f"{type(error).__name__}: {error}"
            pipe.send(answer)
