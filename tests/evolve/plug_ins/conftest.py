import pytest

from tests.tiny_runs import cheaply, project


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with cheaply():
        yield project(tmp_path)
