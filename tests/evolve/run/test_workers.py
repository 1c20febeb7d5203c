import os
import signal
import threading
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


def test_a_dead_worker_is_replaced_and_its_job_tried_again(tmp_path):
    with Workers(1, work, str) as workers:
        first = workers.submit("pid").result()
        second = workers.submit(tmp_path / "died once").result()
        assert isinstance(second, int)
        assert len({first, second, os.getpid()}) == 3
        assert workers.submit("die").result() == "the worker died 3 times, last with exit code 7"
        assert isinstance(workers.submit("pid").result(), int)


def test_a_worker_survives_an_exception_and_an_interrupt():
    with Workers(1, work, str) as workers:
        pid = workers.submit("pid").result()
        assert workers.submit("raise").result() == "ValueError: no good"
        os.kill(pid, signal.SIGINT)
        assert workers.submit("pid").result() == pid


def test_closing_stops_a_busy_worker():
    with Workers(1, work, str) as workers:
        pid = workers.submit("pid").result()
        workers.submit("hang")
        queued = workers.submit("pid")
    assert queued.cancelled()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
