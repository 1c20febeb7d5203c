import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import multiprocess
import psutil
import pytest
import wasmtime
from multiprocess import resource_tracker

from engine.wasm.runtime import Sandbox, Trapped
from evolve.errors import RunError
from evolve.workers import process, supervisor
from evolve.workers.local import Workers

SPIN = '(module (memory (export "memory") 1) (func (export "spin") (loop (br 0))))'


def work(job):
    if job == "raise":
        raise ValueError("no good")
    if job == "die" or (isinstance(job, Path) and not job.exists()):
        if isinstance(job, Path):
            job.touch()
        os._exit(7)
    if job == "sleep":
        threading.Event().wait()
    return os.getpid()


def spin(fuel, seconds):
    """Calls the engine again and again, for so much CPU time."""
    sandbox, end = Sandbox(bytes(wasmtime.wat2wasm(SPIN))), time.process_time() + seconds
    while time.process_time() < end:
        with pytest.raises(Trapped):
            sandbox.call("spin", fuel=fuel)
    return "done"


def submit(workers, job):
    return workers.submit(partial(work, job), str)


@pytest.fixture
def once(monkeypatch):
    """One attempt at each task, and little patience once the worker has started."""
    monkeypatch.setattr(supervisor, "PATIENCE", [60])
    monkeypatch.setattr(supervisor, "_LOOKS", 3000)
    with Workers(1) as workers:
        submit(workers, "pid").result()
        supervisor.PATIENCE[0] = 0.3
        yield workers


@pytest.mark.slow
def test_a_dead_worker_is_replaced_and_its_job_tried_again(tmp_path):
    with Workers(1) as workers:
        first = submit(workers, "pid").result()
        second = submit(workers, tmp_path / "died once").result()
        assert isinstance(second, int)
        assert len({first, second, os.getpid()}) == 3
        failure = workers.submit(partial(os._exit, 7), str).result()
        assert failure == "the worker failed 3 times, and the last time exited with code 7"
        assert isinstance(workers.submit(os.getpid, str).result(), int)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "fate"),
    [
        (partial(signal.raise_signal, signal.SIGTERM), "was killed by SIGTERM"),
        (partial(signal.raise_signal, signal.SIGKILL), "was killed by SIGKILL"),
        (partial(bytearray, 1 << 60), "ran out of memory"),
        (partial(sum, iter(int, 1)), "hung, with no progress in 0.3 s"),  # It never yields the interpreter.
        (partial(spin, 1000, 1e9), "hung, with no progress in 0.3 s"),
        (partial(work, "sleep"), "hung, with no progress in 0.3 s"),
    ],
)
def test_the_true_reason_is_given(once, task, fate):
    assert once.submit(task, str).result().endswith(f"the last time {fate}")


@pytest.mark.slow
def test_the_kernels_kill_for_want_of_memory_is_told_from_another(once, monkeypatch):
    monkeypatch.setattr(process, "_oom_kills", partial(next, itertools.count(process._oom_kills() + 1)))
    task = partial(signal.raise_signal, signal.SIGKILL)
    assert once.submit(task, str).result().endswith("ran out of memory")


@pytest.mark.slow
def test_a_stopped_worker_is_replaced_even_if_its_task_fills_the_pipe(monkeypatch):
    monkeypatch.setattr(supervisor, "PATIENCE", [60, 60])
    monkeypatch.setattr(supervisor, "_LOOKS", 3000)
    with Workers(1) as workers:
        stopped = workers.submit(os.getpid, str).result()
        os.kill(stopped, signal.SIGSTOP)
        supervisor.PATIENCE[0] = 0.3
        assert workers.submit(partial(len, bytes(1 << 23)), str).result() == 1 << 23
        assert not psutil.pid_exists(stopped)


@pytest.mark.slow
def test_a_playtest_may_outlast_all_patience(once):
    assert once.submit(partial(spin, 2_000_000, 0.5), str).result() == "done"
    assert once.submit(partial(spin, 600_000_000, 0.5), str).result() == "done"


@pytest.mark.slow
def test_a_worker_survives_an_exception_and_an_interrupt():
    with Workers(1) as workers:
        pid = submit(workers, "pid").result()
        assert submit(workers, "raise").result() == "ValueError: no good"
        os.kill(pid, signal.SIGINT)
        assert submit(workers, "pid").result() == pid


def test_a_worker_that_dies_before_it_takes_its_pipe_is_noticed(monkeypatch):
    """As on Windows, where the main process holds the worker's end open until then."""
    context, held = multiprocess.get_context("spawn"), []

    def pipe():
        ours, theirs = multiprocess.Pipe()
        held.append(os.dup(theirs.fileno()))
        return ours, theirs

    resource_tracker.ensure_running()
    monkeypatch.setattr(context, "Pipe", pipe)
    monkeypatch.setenv("PYTHONHASHSEED", "no number")  # Python refuses to start.
    with Workers(1) as workers:
        try:
            with pytest.raises(RunError, match="workers cannot start"):
                workers.submit(os.getpid, str).result(timeout=60)
        finally:
            for descriptor in held:
                os.close(descriptor)


class Foreign:
    def __reduce__(self):
        return __import__, ("metrics_of_my_own",)


def test_a_task_that_cannot_be_loaded_is_not_blamed_on_its_candidate():
    with Workers(1) as workers, pytest.raises(RunError, match="No module named 'metrics_of_my_own'"):
        workers.submit(Foreign(), str).result()


@pytest.mark.slow
def test_closing_stops_a_busy_worker():
    with Workers(1) as workers:
        pid = submit(workers, "pid").result()
        submit(workers, "sleep")
        queued = submit(workers, "pid")
    assert queued.cancelled()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


BUSY = """
from functools import partial
from evolve.workers.local import Workers
Workers(1).submit(partial(exec, "print('busy', flush=True); sum(iter(int, 1))"), str).result()
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, a worker must let another thread run")
def test_a_busy_worker_ends_when_the_main_process_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY], stdout=subprocess.PIPE, text=True) as main:
        assert main.stdout.readline() == "busy\n"
        children = psutil.Process(main.pid).children()
        main.kill()
        try:
            # The output ends only when every process that shares it has.
            assert main.communicate(timeout=60)[0] == ""
        except subprocess.TimeoutExpired:
            for child in children:
                child.kill()
            raise
