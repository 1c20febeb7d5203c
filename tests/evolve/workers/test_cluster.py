import os
import pickle
import signal
import socket
import sys
import time
from functools import partial
from importlib.metadata import version
from pathlib import Path

import psutil
import pytest
from loopback import Loopback

from evolve import Metric, RunError
from evolve.config import load_config
from evolve.output.folder import claim
from evolve.plug_ins.shipping import for_workers
from evolve.run.runner import Run
from evolve.run.seeds import read_seeds
from evolve.workers import cluster, dask_worker, supervisor
from evolve.workers.cluster import Cluster
from ludogen.cli import main
from tests.evolve.workers.test_pickling import output_of
from tests.judging import BRIEF, LENIENT, as_toml

SEEDS = Path(__file__).parents[3] / "seeds"
CONFIG = f"""seed_games = ['{SEEDS / "squava.lud"}', '{SEEDS / "yavalath.lud"}']
offspring = 7
shipped_games = false
workers = 1
search = {{algorithm = "ludi", lookahead = 4}}
variation = {{frozen = ["board"], mutations = 0.4}}
{as_toml(BRIEF | LENIENT | {"playtest.max_fuel": 30_000})}"""


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with Loopback(tmp_path_factory.mktemp("dask")) as nodes:
        nodes.add_workers(1, threads=2)
        yield nodes


@pytest.fixture
def config(tmp_path):
    (tmp_path / "run.toml").write_text(CONFIG)
    return tmp_path / "run.toml"


@pytest.mark.slow
def test_a_run_that_loses_a_worker_equals_the_local_run(dask, config, tmp_path):
    (doomed,) = dask.add_workers(1)
    sites = Metric("sites", lambda evidence: len(evidence.game.board), target=(30, 40))
    metrics = for_workers([sites])

    def evolve(name, settings, meddle=lambda: None):
        loaded, folder, seen = load_config(config, settings), claim(tmp_path / name), []

        def watch(candidate):
            seen.append(candidate)
            if not candidate.is_seed:
                meddle()

        Run(loaded, read_seeds(loaded), folder, metrics).complete(watch)
        files = [folder / "results.csv", *folder.glob("games/*")]
        return seen, {file.name: file.read_bytes() for file in files}

    def kill_once_it_has_worked():
        if doomed.poll() is None and psutil.Process(doomed.pid).children():
            doomed.kill()

    remote = evolve("remote", [f"scheduler={dask.address}"], kill_once_it_has_worked)
    assert doomed.wait(timeout=30) == -signal.SIGKILL
    assert remote == evolve("local", [])
    assert len(remote[1]) > 1
    assert b",sites," in remote[1]["results.csv"]


@pytest.mark.slow
def test_a_scripts_metrics_bring_its_own_modules_with_them(dask, tmp_path):
    assert output_of(tmp_path, "study.py", dask.address) == "{7.0}\n"


@pytest.mark.slow
def test_tasks_that_raise_die_or_hang_end_as_they_do_locally(dask, monkeypatch):
    monkeypatch.setattr(supervisor, "PATIENCE", [0.5])
    tasks = {
        "ZeroDivisionError": partial(divmod, 1, 0),
        "the last time was killed by SIGKILL": partial(signal.raise_signal, signal.SIGKILL),
        "the last time hung": partial(time.sleep, 1000),
    }
    with Cluster(dask.address) as workers:
        for fate, task in tasks.items():
            assert fate in workers.submit(task, str).result()


@pytest.mark.slow
def test_closing_ends_the_runs_processes(dask):
    with Cluster(dask.address) as workers:
        pid = workers.submit(os.getpid, str).result()
        busy = workers.submit(partial(time.sleep, 1000), str)
    assert busy.cancelled()
    assert ends(pid)


@pytest.mark.slow
@pytest.mark.parametrize("package", ["ludogen", "wasmtime"])
def test_a_worker_with_another_version_is_refused(dask, package, monkeypatch):
    ours = dask_worker.versions()
    monkeypatch.setattr(dask_worker, "versions", lambda: {**ours, package: "0.0"})
    message = rf"tcp://127.0.0.1:\d+ cannot be used: it has {package} {version(package)}.* has 0.0"
    with pytest.raises(RunError, match=message):
        Cluster(dask.address)


@pytest.mark.slow
def test_a_cluster_that_cannot_work_stops_the_run_and_blames_no_candidate(tmp_path, monkeypatch, capsys):
    (tmp_path / "evolve.py").touch()  # It hides the real package.
    with Loopback(tmp_path) as nodes:
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.1)
            patch.setattr(cluster, "_POLL_SECONDS", 0.02)
            with Cluster(nodes.address) as workers, pytest.raises(RunError, match="no worker joined"):
                workers.submit(os.getpid, str).result()
        assert "Waiting" in capsys.readouterr().err

        with Cluster(nodes.address) as early, Cluster(nodes.address) as abandoned:
            nodes.add_workers(1, env={"PYTHONPATH": str(tmp_path)})
            with pytest.raises(RunError, match="lacks this ludogen"):
                early.submit(os.getpid, str).result()
            with pytest.raises(RunError, match="lacks this ludogen"):
                Cluster(nodes.address)

            nodes.scheduler.kill()
            for _ in range(2):
                with pytest.raises(RunError, match="lost the Dask scheduler"):
                    abandoned.submit(os.getpid, str).result()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "listens", "message"),
    [
        ("127.0.0.1:{}", False, "no Dask scheduler answers"),
        ("tcp://127.0.0.1:{}", True, "no Dask scheduler answers"),
        ("tcp://127.0.0.1", False, "is not an address"),
        ("http://127.0.0.1:{}", False, "is not an address"),
    ],
)
def test_a_wrong_address(config, address, listens, message, monkeypatch, capsys):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        assert main(["evolve", str(config), "--scheduler", address.format(silent.getsockname()[1])]) == 2
    assert message in capsys.readouterr().err
    assert not list(config.parent.rglob("run.db"))


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(RunError, match=r"\[cluster\]"):
        Cluster("tcp://127.0.0.1:1")


@pytest.mark.slow
def test_the_processes_of_a_run_that_has_vanished_end(monkeypatch):
    monkeypatch.setattr(dask_worker, "IDLE_SECONDS", 0.2)
    pid = pickle.loads(dask_worker.work("gone", dask_worker.versions(), [60], pickle.dumps(os.getpid)))
    assert ends(pid)


def ends(pid):
    for _ in range(600):
        if not psutil.pid_exists(pid):
            return True
        time.sleep(0.05)
    return False
