"""A small project, and the run of it that is left alone."""

import pickle
import shutil
import tomllib
from concurrent.futures import Future
from contextlib import contextmanager

import pytest
import tomli_w

import evolve
from evolve.config.settings import apply
from evolve.run.evaluation import evaluate
from evolve.workers.local import Workers
from tests.evolve.run.resuming.helpers import FIXTURE, OUT, brief_beyond

ANSWERS = {}


@contextmanager
def in_process():
    """Tasks are done here, and each only once for all these tests."""

    def submit(self, task, failed):
        future, key = Future(), repr(task).replace(repr(evaluate), "evaluate")
        try:
            # A user's metric shows only as its address, which a later one may reuse.
            if key not in ANSWERS or " at 0x" in key:
                ANSWERS[key] = pickle.loads(pickle.dumps(task))()
            future.set_result(ANSWERS[key])
        except ZeroDivisionError as error:
            future.set_result(failed(str(error)))
        return future

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Workers, "submit", submit)
        yield


def copy_project(folder):
    shutil.copytree(FIXTURE, folder, ignore=shutil.ignore_patterns("run"))
    config = folder / "run.toml"
    settings = brief_beyond(config) | {"shipped_games": False}
    config.write_text(tomli_w.dumps(apply(settings, tomllib.loads(config.read_text()))))
    return folder


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    with in_process():
        return evolve.evolve(copy_project(tmp_path_factory.mktemp("whole") / "project") / "run.toml")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(copy_project(tmp_path / "project"))
    with in_process():
        yield


@pytest.fixture
def finished(whole):
    """It was made in another project folder, from seeds at other paths."""
    shutil.copytree(whole, OUT)
