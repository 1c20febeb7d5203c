import csv
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from evolve.output.store import Store
from ludogen.cli import main
from tests.judging import BRIEF, LENIENT, as_toml

SEEDS = Path(__file__).parents[3] / "seeds"
TINY = f"""
seed_games = {[(SEEDS / f"{name}.lud").as_posix() for name in ("squava", "hex", "clobber")]}
offspring = 12
search.lookahead = 4
variation.max_sites = 40
""" + as_toml(
    BRIEF | LENIENT | {"playtest.random_games": 50, "playtest.max_plies": 60, "playtest.max_fuel": 30_000}
)


def heed_ctrl_c():
    """A shell's background jobs ignore it, and their children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(config, out, *flags, hash_seed="0"):
    command = [sys.executable, "-m", "ludogen", "evolve", config, "--out", out, *flags]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=environment, start_new_session=True, preexec_fn=heed_ctrl_c, **pipes)


def finish(process, code=0):
    try:
        out, err = process.communicate(timeout=600)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    assert (process.returncode, err) == (code, "")
    return out


def results(folder):
    return {file.name: file.read_bytes() for file in [folder / "results.csv", *folder.glob("games/*")]}


def listed(folder):
    return list(csv.DictReader((folder / "results.csv").read_text(encoding="utf-8").splitlines()))


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a run")
    (folder / "tiny.toml").write_text(TINY, encoding="utf-8")
    return folder / "out", finish(
        start(folder / "tiny.toml", folder / "out", "--workers", "1", "--seed", "3")
    )


@pytest.mark.slow
def test_a_run_writes_games_that_play_and_stores_every_candidate(first):
    folder, printed = first
    rows = listed(folder)
    assert rows
    assert sorted(folder / row["file"] for row in rows) == sorted(folder.glob("games/*"))
    assert main(["check", *(str(folder / row["file"]) for row in rows)]) == 0
    with Store.open(folder / "run.db") as store:
        candidates = list(store.candidates())
        assert {"format", "config", "ludogen", "wasmtime"} <= store.meta().keys()
    assert [candidate.number for candidate in candidates] == list(range(len(candidates)))
    assert sum(candidate.evaluated for candidate in candidates) == 3 + 12
    assert f"Done: 12/12 offspring evaluated, {len(rows)} viable" in printed
    assert "Rejections" in printed
    assert "\x1b" not in printed


@pytest.mark.slow
def test_the_resolved_config_repeats_the_run_with_other_workers_and_hashes(first, tmp_path):
    folder, _ = first
    finish(start(folder / "config.toml", tmp_path, "--workers", "2", hash_seed="99"))
    assert results(tmp_path) == results(folder)


@pytest.mark.slow
def test_a_run_is_never_overwritten(first, capsys):
    folder, _ = first
    before = results(folder)
    assert main(["evolve", str(folder / "config.toml"), "--out", str(folder)]) == 2
    assert "already holds a run" in capsys.readouterr().err
    assert results(folder) == before


@pytest.mark.slow
def test_an_interrupted_run_keeps_what_it_found(first, tmp_path):
    process = start(first[0] / "config.toml", tmp_path, "--set", "offspring=100000")
    name = next(line for line in process.stdout if line.startswith("found ")).split()[1].rstrip(",")
    os.killpg(process.pid, signal.SIGINT)
    assert "Interrupted" in finish(process, code=130)
    assert name in [row["name"] for row in listed(tmp_path)]
    assert len(listed(tmp_path)) == len(list(tmp_path.glob("games/*")))


def test_a_file_on_the_way_to_the_folder_is_bad_input(tmp_path, capsys):
    (config := tmp_path / "tiny.toml").write_text(TINY, encoding="utf-8")
    assert main(["evolve", str(config), "--out", str(config / "out")]) == 2
    assert "tiny.toml is a file" in capsys.readouterr().err
