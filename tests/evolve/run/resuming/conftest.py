"""A small project, and the run of it that is left alone."""

import shutil
import tomllib

import pytest
import tomli_w

import evolve
from evolve.config.settings import apply
from tests.evolve.run.resuming.helpers import FIXTURE, OUT, brief_beyond
from tests.in_process import without_workers


def copy_project(folder):
    shutil.copytree(FIXTURE, folder, ignore=shutil.ignore_patterns("run"))
    config = folder / "run.toml"
    settings = brief_beyond(config) | {"shipped_games": False}
    config.write_text(tomli_w.dumps(apply(settings, tomllib.loads(config.read_text()))))
    return folder


@pytest.fixture(scope="module")
def whole(tmp_path_factory, brief_contests):
    with without_workers():
        return evolve.evolve(copy_project(tmp_path_factory.mktemp("whole") / "project") / "run.toml")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, brief_contests, in_process):
    monkeypatch.chdir(copy_project(tmp_path / "project"))


@pytest.fixture
def finished(whole):
    """It was made in another project folder, from seeds at other paths."""
    shutil.copytree(whole, OUT)
