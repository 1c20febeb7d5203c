"""Workers' tasks done in the test's own process, for tests that are not about workers."""

import pickle
from concurrent.futures import Future
from contextlib import contextmanager

import pytest

from evolve.run.evaluation import evaluate
from evolve.workers.local import Workers
from ludogen.report.details import prepare

ANSWERS = {}
"""Pickled, since a report changes the answers that it is given."""


def _key(task):
    """None if there is none. A user's metric shows only as its address, which a later one may reuse."""
    key = repr(task).replace(repr(evaluate), "evaluate").replace(repr(prepare), "prepare")
    return None if " at 0x" in key else key


@contextmanager
def without_workers():
    """No worker is started, and each game is judged or drawn only once for all the tests."""

    def submit(self, task, failed):
        future, key = Future(), _key(task)
        try:
            if key is None or key not in ANSWERS:
                ANSWERS[key] = pickle.dumps(pickle.loads(pickle.dumps(task))())
            future.set_result(pickle.loads(ANSWERS[key]))
        except ZeroDivisionError as error:
            future.set_result(failed(str(error)))
        return future

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Workers, "submit", submit)
        yield
