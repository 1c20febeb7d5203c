import os
import signal
import threading
from functools import partial
from pathlib import Path

import pytest

from evolve.run.workers import Workers


def work(job):
    if job == "raise":
        raise ValueError("no good")
    if job == "die" or (isinstance(job, Path) and not job.exists()):
        if isinstance(job, Path):
            job.touch()
        os._exit(7)
    if job == "hang":
        threading.Event().wait()
    return os.getpid()


def submit(workers, job):
    return workers.submit(partial(work, job), str)


def test_a_dead_worker_is_replaced_and_its_job_tried_again(tmp_path):
    with Workers(1) as workers:
        first = submit(workers, "pid").result()
        second = submit(workers, tmp_path / "died once").result()
        assert isinstance(second, int)
        assert len({first, second, os.getpid()}) == 3
        assert submit(workers, "die").result() == "the worker died 3 times, last with exit code 7"
        assert isinstance(submit(workers, "pid").result(), int)


def test_a_worker_survives_an_exception_and_an_interrupt():
    with Workers(1) as workers:
        pid = submit(workers, "pid").result()
        assert submit(workers, "raise").result() == "ValueError: no good"
        os.kill(pid, signal.SIGINT)
        assert submit(workers, "pid").result() == pid


def test_closing_stops_a_busy_worker():
    with Workers(1) as workers:
        pid = submit(workers, "pid").result()
        submit(workers, "hang")
        queued = submit(workers, "pid")
    assert queued.cancelled()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
