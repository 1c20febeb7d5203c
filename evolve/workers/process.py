"""One worker process, as its supervisor sees it."""

from __future__ import annotations

import pickle
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import multiprocess
import psutil
from multiprocess import spawn
from multiprocess.connection import wait

from engine.errors import LudogenError
from engine.inspection import PULSE_LENGTH
from evolve.workers.child import Trouble, serve
from evolve.workers.stalls import Stall, Vitals

OUT_OF_MEMORY = "ran out of memory"
_PATIENCE_TO_START = 120
_NAME = "ludogen worker"
_prepare_any_process = spawn.get_preparation_data


def _prepare(name: str) -> dict[str, Any]:
    """A spawned process first runs its parent's script, which might start the run again. Ours need none of it."""
    preparation: dict[str, Any] = _prepare_any_process(name)
    if name == _NAME:
        preparation.pop("init_main_from_name", None)
        preparation.pop("init_main_from_path", None)
    return preparation


spawn.get_preparation_data = _prepare  # multiprocess has no option for this.


class Lost(LudogenError):
    """The process has ended. The message completes "the worker ..."."""


class WorkerProcess:
    """One thread talks to it, and another may `check` on it or `kill` it."""

    def __init__(self) -> None:
        context = multiprocess.get_context("spawn")
        self._pulse = context.RawArray("q", PULSE_LENGTH)
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=serve, name=_NAME, args=(theirs, self._pulse), daemon=True)
        self._earlier_oom_kills = _oom_kills()
        self._process.start()
        theirs.close()
        self._watch: tuple[Stall, float] | None = None
        self._fate: str | None = None
        self.is_ready = False

    def ask(self, task: bytes, patience: float, tick: float) -> tuple[Trouble | None, bytes | str]:
        """Raises `Lost` if the process dies, or stalls for `patience` seconds."""
        if not self.is_ready:
            with self._watched(_PATIENCE_TO_START, tick):
                # On Windows, this process holds the worker's end of the pipe open until the worker takes it.
                if self._pipe not in wait([self._pipe, self._process.sentinel]):
                    raise EOFError
                self._pipe.recv_bytes()
            self.is_ready = True
        with self._watched(patience, tick):
            self._pipe.send_bytes(task)
            trouble, answer = pickle.loads(self._pipe.recv_bytes())
            if trouble is Trouble.OUT_OF_MEMORY:
                # A fresh process has no caches, and may manage.
                self._fate = OUT_OF_MEMORY
                self.kill()
                raise EOFError
        return trouble, answer

    def check(self) -> None:
        """Takes a look, once a tick, and kills the process if it has hung."""
        if (watch := self._watch) is None:
            return
        stall, patience = watch
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            status, times = process.status(), process.cpu_times()
            stall.note(Vitals(status, times.user + times.system, *self._pulse))
            if stall.seconds >= patience:
                self._fate = f"hung, with no progress in {patience:g} s"
                children = process.children(recursive=True)
                self.kill()
                for child in children:
                    with suppress(psutil.Error):
                        child.kill()

    def kill(self) -> None:
        self._process.kill()

    def join(self) -> None:
        # Starting any process reaps the others, which a plain `join` in another thread does not expect.
        while self._process.exitcode is None:
            wait([self._process.sentinel], 0.1)

    @contextmanager
    def _watched(self, patience: float, tick: float) -> Iterator[None]:
        self._watch = Stall(tick), patience
        try:
            yield
        except (EOFError, OSError):
            self.join()
            self._pipe.close()
            raise Lost(self._fate or self._cause_of_death()) from None
        finally:
            self._watch = None

    def _cause_of_death(self) -> str:
        code = self._process.exitcode
        if code >= 0:
            return f"exited with code {code}"
        name = {each.value: each.name for each in signal.Signals}.get(-code, f"signal {-code}")
        if name == "SIGKILL" and _oom_kills() > self._earlier_oom_kills:
            return OUT_OF_MEMORY
        return f"was killed by {name}"


def _oom_kills() -> int:
    """How many processes Linux has killed for want of memory, in the machine or in a job's share of it."""
    with suppress(OSError):
        for line in Path("/proc/vmstat").read_bytes().splitlines():
            if line.startswith(b"oom_kill "):
                return int(line.split()[1])
    return 0
