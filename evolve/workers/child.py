"""The life of a worker process."""

from __future__ import annotations

import ctypes
import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from itertools import count
from typing import Any

import multiprocess

from engine.inspection import keep_pulse_in
from evolve.errors import PlugInError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_TASKS_BETWEEN_SWEEPS = 256
_PR_SET_PDEATHSIG = 1


class Trouble(Enum):
    RAISED = auto()
    UNLOADABLE = auto()
    """The task needs something that the worker cannot import, so it says nothing of the candidate."""
    OUT_OF_MEMORY = auto()


def serve(pipe: Any, pulse: MutableSequence[int]) -> None:
    """Answers each pickled task with its pickled result, or with what went wrong."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _end_with_parent()
    if sys.platform != "win32":
        # A process that a task starts must not hold the pipe open, or this one's death would go unheard.
        os.set_inheritable(pipe.fileno(), False)
        os.register_at_fork(after_in_child=pipe.close)
    keep_pulse_in(pulse)
    with collecting_seldom(), suppress(EOFError, OSError):
        pipe.send_bytes(b"ready")
        for done in count(1):
            # `send` and `recv` use dill, which is much slower.
            pipe.send_bytes(pickle.dumps(_answer(pipe.recv_bytes())))
            if done % _TASKS_BETWEEN_SWEEPS == 0:
                # Left to itself, a collector so seldom woken never reaches what the caches have dropped.
                gc.collect()


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """At Python's default, a worker spends much of its time going over the boards and games it has cached."""
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def described(error: Exception) -> str:
    return ", ".join([f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())])


def _answer(packed: bytes) -> tuple[Trouble | None, bytes | str]:
    trouble = Trouble.UNLOADABLE
    try:
        task = pickle.loads(packed)
        trouble = Trouble.RAISED
        return None, pickle.dumps(task())
    except PlugInError as error:
        return None, pickle.dumps(error)
    except MemoryError:
        return Trouble.OUT_OF_MEMORY, ""
    except Exception as error:
        return trouble, described(error)


def _end_with_parent() -> None:
    """A busy worker does not read its pipe, so it would not see it close."""
    if sys.platform == "linux":
        # This ends even a worker that is stopped, or that never lets another thread run.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))

    def follow() -> None:
        multiprocess.parent_process().join()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
