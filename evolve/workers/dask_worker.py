"""What runs inside a Dask worker.

Its threads only hand tasks to supervised processes, as the main process's do. So tasks share no
interpreter, and one that hangs or crashes costs Dask nothing.
"""

from __future__ import annotations

import platform
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evolve.errors import RunError
from evolve.workers import software
from evolve.workers.supervisor import Supervisor

IDLE_SECONDS = 60.0
"""A run that is killed cannot say so, so its processes end when they have had no task for this long."""


@dataclass
class _HostedRun:
    supervisor: Supervisor
    busy: int = 0
    idle_since: float = 0.0


_lock = threading.Lock()
_runs: dict[str, _HostedRun] = {}


def versions() -> dict[str, str]:
    """Tasks travel as pickles, which may hold a metric's bytecode, so Python must match too."""
    return {"Python": ".".join(platform.python_version_tuple()[:2]), **software.versions()}


def require(wanted: Mapping[str, str]) -> None:
    for name, found in versions().items():
        if found != wanted.get(name):
            raise RunError(
                f"it has {name} {found}, and this machine has {wanted.get(name)}. "
                "Install the same on both, and restart the worker."
            )


def work(run: str, wanted: Mapping[str, str], patience: Sequence[float], task: bytes) -> bytes | str:
    with _lock:
        if run not in _runs:
            require(wanted)  # A worker may join at any time.
            _runs[run] = _HostedRun(Supervisor(patience))
            threading.Thread(target=_dismiss_when_idle, args=(run, _runs[run]), daemon=True).start()
        hosted = _runs[run]
        hosted.busy += 1
    try:
        return hosted.supervisor.run(task)
    finally:
        with _lock:
            hosted.busy, hosted.idle_since = hosted.busy - 1, time.monotonic()


def dismiss(run: str) -> None:
    with _lock:
        hosted = _runs.pop(run, None)
    if hosted:
        hosted.supervisor.close()


def _dismiss_when_idle(run: str, hosted: _HostedRun) -> None:
    while True:
        time.sleep(IDLE_SECONDS / 10)
        with _lock:
            if _runs.get(run) is not hosted:
                return
            if not hosted.busy and time.monotonic() - hosted.idle_since > IDLE_SECONDS:
                del _runs[run]
                break
    hosted.supervisor.close()
