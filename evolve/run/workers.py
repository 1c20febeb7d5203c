"""Worker processes that are replaced when they die."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self, TypeVar

import multiprocess
from multiprocess import resource_tracker

from evolve.errors import RunError

R = TypeVar("R")

ATTEMPTS = 3
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Workers:
    """Runs tasks in spawned processes, each watched by a thread of its own."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count, "worker", initializer=_block_interrupts)
        self._own = threading.local()
        self._lock = threading.Lock()
        self._processes: list[Any] = []
        self._closed = False

    def submit(self, task: Callable[[], R], failed: Callable[[str], R]) -> Future[R]:
        """If the task raises, or kills its process on every attempt, the result is `failed(what happened)`."""
        return self._threads.submit(self._run, task, failed)

    def close(self) -> None:
        """Stops at once, dropping the tasks that are not done."""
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

    def _run(self, task: Callable[[], R], failed: Callable[[str], R]) -> R:
        ever_ready = False
        for _ in range(ATTEMPTS):
            try:
                pipe = self._connect()
                ever_ready = True
                pipe.send_bytes(pickle.dumps(task))  # `send` uses dill, which is much slower.
                result, error = pickle.loads(pipe.recv_bytes())
            except (EOFError, ConnectionError):
                exit_code = self._bury()
            else:
                answer: R = failed(error) if error else result
                return answer
        if not ever_ready:
            raise RunError(f"workers cannot start (exit code {exit_code}). See their messages above.")
        return failed(f"the worker died {ATTEMPTS} times, last with exit code {exit_code}")

    def _connect(self) -> Any:
        """The pipe to this thread's process, which is started if need be."""
        if getattr(self._own, "pipe", None) is None:
            context = multiprocess.get_context("spawn")
            with self._lock:
                if self._closed:
                    raise RunError("the workers have been stopped")
                self._own.pipe, theirs = context.Pipe()
                self._own.process = context.Process(target=_serve, args=(theirs,), daemon=True)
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


def core_count() -> int:
    """The cores that this process may use."""
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1


def collect_seldom() -> None:
    """At Python's default, a worker spends much of its time going over the boards and games it has cached."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _block_interrupts() -> None:
    """Processes inherit the mask, so Ctrl-C reaches only the main thread, even while they start."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Its first start would clear the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    # The pipe closes when the main process ends, however it ends.
    with suppress(EOFError, ConnectionError):
        pipe.send("ready")
        while True:
            task = pickle.loads(pipe.recv_bytes())
            try:
                answer: tuple[object, str] = task(), ""
            except Exception as error:
                answer = None, f"{type(error).__name__}: {error}"
            pipe.send_bytes(pickle.dumps(answer))
