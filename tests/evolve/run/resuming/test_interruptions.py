"""Runs that are killed or starved of room, and resumed."""

import errno
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

import evolve
from evolve.output.store import Store
from ludogen.cli import main
from tests.evolve.run.resuming.helpers import (
    EVOLVE,
    OUT,
    assert_resumes_to,
    change,
    meta,
    printed_command,
    results,
    stored,
)


def start(*flags, **options):
    command = [sys.executable, "-m", "ludogen", *EVOLVE, *flags]
    environment = os.environ | {"PYTHONPATH": str(Path(evolve.__file__).parents[1])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=environment, start_new_session=True, **pipes, **options)


@pytest.mark.slow
def test_a_live_run_keeps_others_out_and_sigterm_leaves_results_and_the_command(whole, capsys):
    with start("--seed", "5", "--set", "offspring = 9000") as process:
        try:
            name = next(line for line in process.stdout if line.startswith("found ")).split()[1].rstrip(",")
            assert main([*EVOLVE, "--resume"]) == 2
        finally:
            os.killpg(process.pid, signal.SIGTERM)
        out, err = process.communicate(timeout=600)
    assert "another process is writing into my run" in capsys.readouterr().err
    assert (process.returncode, err) == (143, "")
    assert name in (OUT / "results.csv").read_text()
    assert printed_command(out) == [*EVOLVE, "--seed", "5", "--set", "offspring = 9000", "--resume"]


@pytest.mark.slow
def test_a_kill_in_mid_commit_is_rolled_back_and_frees_the_lock(whole):
    assert main([*EVOLVE, "--set", "offspring=4"]) == 0
    script = """
import filelock, os, sqlite3
(lock := filelock.FileLock("my run/.run.lock")).acquire()
connection = sqlite3.connect("my run/run.db")
connection.execute("PRAGMA cache_size = 1")
connection.execute("UPDATE candidates SET detail = hex(randomblob(50000))")
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert (OUT / "run.db-journal").exists()
    assert (OUT / "run.db").stat().st_size > 200_000
    assert_resumes_to(whole)


@pytest.mark.slow
@pytest.mark.parametrize("left", [[], ["run.db"], ["run.db", "run.db-journal", ".config.toml.partial"]])
def test_half_a_start_is_taken_up(whole, left):
    for name in left:
        OUT.mkdir(exist_ok=True)
        (OUT / name).touch()
    assert_resumes_to(whole)


@pytest.mark.slow
def test_files_that_were_cut_short_are_written_again(whole, finished):
    for file in (next(OUT.glob("games/*")), OUT / "results.csv", OUT / "report.html"):
        file.rename(file.with_name(f".{file.name}.partial")).write_text("half")
    change("DELETE FROM traits")
    assert_resumes_to(whole)
    assert (OUT / "report.html").read_bytes() == (whole / "report.html").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_run_that_is_stopped_at_each_write_in_turn_gets_there(whole, monkeypatch, capsys, fault):
    command, is_full = EVOLVE, isinstance(fault, OSError)
    for allowed in count():
        writes = count()

        def sync(_, writes=writes, allowed=allowed):
            if (write := next(writes)) == allowed or (is_full and write > allowed):
                raise fault

        monkeypatch.setattr(os, "fsync", sync)
        if not (code := main(command)):
            break
        out, err = capsys.readouterr()
        assert (code, "the disk is full" in err) == ((1, True) if is_full else (130, False))
        assert not list(OUT.rglob("*.partial"))
        command = printed_command(err or out)
    assert allowed >= 3
    assert results(OUT) == results(whole)


@pytest.mark.slow
def test_a_full_database_is_explained_and_resumed(whole, monkeypatch, capsys):
    add = Store.add

    def add_without_room(store, candidate):
        store._connection.execute("PRAGMA max_page_count = 8")
        add(store, candidate)

    with monkeypatch.context() as patch:
        patch.setattr(Store, "add", add_without_room)
        assert main(EVOLVE) == 1
    error = capsys.readouterr().err
    assert "the disk is full" in error
    assert len(stored(OUT)) < len(stored(whole))
    assert_resumes_to(whole, printed_command(error))


@pytest.mark.slow
def test_a_commit_waits_for_a_reader(whole, tmp_path):
    with Store.create(tmp_path / "run.db") as store:
        store._connection.execute("PRAGMA busy_timeout = 0")
        with closing(sqlite3.connect(tmp_path / "run.db")) as reader:
            reader.executescript("BEGIN; SELECT * FROM meta")
            attempts = []

            def trace(statement):
                attempts.append(statement == "COMMIT")
                if sum(attempts) == 3:
                    reader.rollback()

            store._connection.set_trace_callback(trace)
            store.set_meta(ending="minutes")
    assert sum(attempts) == 3
    assert meta(tmp_path)["ending"] == "minutes"
