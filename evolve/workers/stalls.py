"""Tells a worker that hangs from one that is slow. The time of day has no part in it."""

from __future__ import annotations

import sys
from typing import NamedTuple

import psutil

_STOPPED = (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
_TELLS_SLEEP_FROM_QUEUEING = sys.platform == "linux"
_IDLE_SHARE = 0.001


class Vitals(NamedTuple):
    """One look at a worker."""

    status: str
    cpu: float
    """Seconds so far."""
    long_calls: int
    call: int
    """These two are the engine's pulse."""


class Stall:
    """The seconds for which a worker has had its chance to get on, and has not.

    Progress is a call into the engine that burns much fuel. Between those, a worker is charged the CPU
    time that it uses, and one tick for each look that finds it asleep or stopped. It is not charged for
    waiting on a core or a disk, nor for the time in which nobody looked, as under Ctrl-Z or a closed lid.
    """

    def __init__(self, tick: float) -> None:
        self._tick = tick
        self._last: Vitals | None = None
        self.seconds = 0.0

    def note(self, now: Vitals) -> None:
        last, self._last = self._last, now
        if last is None:
            return
        used = now.cpu - last.cpu
        # Fuel ends every call, so one that lasts is no hang unless it has ceased to run.
        if now.long_calls != last.long_calls or (now.call and now.call == last.call and used > 0):
            self.seconds = 0.0
        else:
            self.seconds += max(used, self._tick) if self._is_idle(now.status, used) else used

    def _is_idle(self, status: str, used: float) -> bool:
        if status in _STOPPED:
            return True
        if _TELLS_SLEEP_FROM_QUEUEING:
            return bool(status == psutil.STATUS_SLEEPING)
        return used < _IDLE_SHARE * self._tick
