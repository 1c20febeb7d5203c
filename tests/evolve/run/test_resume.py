"""Runs that are stopped, killed, starved of room and resumed, beside one that is left alone."""

import errno
import os
import pickle
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import tomllib
from concurrent.futures import Future
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pytest

import evolve
import ludemes
from evolve.output import folder as folders
from evolve.output.store import Store
from evolve.run import own_metrics, stopping
from evolve.workers import software
from evolve.workers.local import Workers
from ludogen.cli import main
from ludogen.terminal import progress

FIXTURE = Path(__file__).with_name("format-1")
EVOLVE = ["evolve", "run.toml", "--out", "my run"]
OUT = Path("my run")
FILES = {
    ".report.lock",
    ".run.lock",
    "config.toml",
    "games",
    "report.html",
    "results.csv",
    "run.db",
    "seed-games",
}
ANSWERS = {}


@contextmanager
def in_process():
    """Tasks are done here, and each only once for all these tests."""

    def submit(self, task, failed):
        future, key = Future(), repr(task)
        try:
            if key not in ANSWERS:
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


def results(folder):
    return {file.name: file.read_bytes() for file in [folder / "results.csv", *folder.glob("games/*")]}


def stored(folder):
    with Store.open(folder / "run.db") as store:
        return list(store.candidates())


def meta(folder):
    with Store.open(folder / "run.db") as store:
        return store.meta()


def change(statement):
    with closing(sqlite3.connect(OUT / "run.db")) as connection:
        connection.executescript(statement)


def assert_resumes_to(whole, command=(*EVOLVE, "--resume")):
    assert main(command) == 0
    assert results(OUT) == results(whole)
    assert stored(OUT) == stored(whole)
    assert {file.name for file in OUT.iterdir()} == FILES


def printed_command(text):
    program, *words = shlex.split(text.splitlines()[-1].rpartition("run: ")[2])
    assert program == "ludogen"
    return words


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
    assert "another process is evolving into my run" in capsys.readouterr().err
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


@pytest.mark.slow
def test_a_finished_run_is_extended(whole):
    evolve.evolve("run.toml", OUT, settings=["offspring=7"])
    assert results(OUT) != results(whole)
    evolve.evolve("run.toml", OUT, resume=True, settings=["workers=2"])
    assert results(OUT) == results(whole)
    assert "offspring = 7" not in (OUT / "config.toml").read_text() + meta(OUT)["config"]


@pytest.mark.slow
def test_a_timed_run_is_the_start_of_an_untimed_one(whole, monkeypatch, capsys):
    monkeypatch.setattr(stopping, "monotonic", count(step=10).__next__)
    assert main([*EVOLVE, "--set", "stop.minutes=1.5"]) == 0
    out = capsys.readouterr().out
    assert "Stopped on time (stop.minutes = 1.5)" in out
    assert (stored(OUT), meta(OUT)["ending"]) == (stored(whole)[:9], "minutes")
    assert main(printed_command(out)) == 0
    assert stored(OUT) == stored(whole)[:18]


@pytest.mark.slow
def test_a_plateau_ends_a_run_at_the_same_place_after_a_resume(whole, capsys):
    plateau = ["--set", "stop.plateau=3"]
    assert main(["evolve", "run.toml", "--out", "straight", *plateau]) == 0
    assert "Stopped on a plateau (none of the last 3 offspring" in capsys.readouterr().out
    straight = stored(Path("straight"))
    offspring = [each for each in straight if each.evaluated and not each.is_seed]
    assert straight == stored(whole)[: len(straight)] != stored(whole)
    assert not any(each.is_new_game for each in offspring[-3:])
    assert main([*EVOLVE, "--set", f"offspring={len(offspring) - 1}"]) == 0
    for _ in range(2):
        assert main([*EVOLVE, *plateau, "--resume"]) == 0
        assert (stored(OUT), meta(OUT)["ending"]) == (straight, "plateau")


@pytest.mark.slow
def test_each_difference_is_named_and_nothing_is_touched(finished, capsys):
    before = {file: file.read_bytes() for file in OUT.rglob("*") if file.is_file()}
    seed = Path("seeds/squava.lud")
    seed.write_text(seed.read_text().replace("Line 4", "Line 5"))
    assert main([*EVOLVE, "--resume", "--seed", "99", "--set", "limits.max_size=50", "--workers", "3"]) == 2
    assert capsys.readouterr().err.splitlines()[1:-1] == [
        "  limits.max_size was not set, and is now 50.0",
        "  seed was 1, and is now 99",
        f'  the rules of the seed game "Squava" have changed ({seed.resolve()})',
    ]
    assert main([*EVOLVE, "--resume", "--set", "seed_games=seeds/squava.lud"]) == 2
    assert "seed_games has lost clobber.lud" in capsys.readouterr().err
    assert before == {file: file.read_bytes() for file in OUT.rglob("*") if file.is_file()}


@pytest.mark.slow
def test_a_seeds_layout_and_file_name_may_change(whole, finished):
    seed = Path("seeds/squava.lud").rename("seeds/squava 2.lud")
    seed.write_text("// Mine.\n" + seed.read_text().replace("    ", "\t"))
    assert_resumes_to(whole)


@pytest.mark.slow
def test_other_metrics_are_named():
    def resume(*metrics):
        evolve.evolve("run.toml", OUT, settings=["offspring=1"], metrics=metrics, resume=True)

    def times(factor, **options):
        return evolve.Metric("bulk", lambda evidence: factor * evidence.size, **options)

    with pytest.raises(evolve.RunError, match="division by zero"):
        resume(evolve.Metric("bulk", lambda evidence: evidence.size / 0))
    resume(times(2))
    resume(times(2))
    for metrics, message in [
        ([], "bulk is missing"),
        ([times(2), evolve.Metric("more", len)], "more is new"),
        ([times(2, weight=3)], "bulk's weight was 1.0, and is now 3"),
        ([times(3)], "bulk has another function"),
        ([evolve.Metric("bulk", lambda evidence: evidence.size)], "bulk has another function"),
    ]:
        with pytest.raises(evolve.RunError, match=message):
            resume(*metrics)


class Scorer:
    def __init__(self, factor):
        self.factor = factor

    def __call__(self, evidence):
        return self.factor * evidence.size


@pytest.mark.parametrize(
    "make",
    [
        Scorer,
        lambda number: Scorer(number).__call__,
        lambda number: lambda evidence, *, factor=number: factor,
        lambda number: partial(max, [0, {"site": number}]),
        lambda number: partial(max, np.array([number])),
        lambda number: (lambda sites: lambda evidence: len(sites))({"A1", number}),
    ],
)
def test_a_metric_is_known_by_the_values_that_it_was_made_with(make):
    one, same, other = (own_metrics.describe([evolve.Metric("own", make(number))]) for number in (1, 1, 2))
    assert list(own_metrics.differences(one, same)) == []
    assert list(own_metrics.differences(one, other)) == ["the metric own has another function"]


@pytest.mark.slow
def test_another_version_warns_and_keeps_every_record(whole, monkeypatch):
    evolve.evolve("run.toml", OUT, settings=["offspring=7"])
    kept, versions = len(stored(OUT)), software.versions() | {"wasmtime": "999"}
    monkeypatch.setattr(software, "versions", lambda: versions)
    with pytest.warns(UserWarning, match=rf"wasmtime \S+ \(this is 999\). Its {kept} records .* may differ"):
        evolve.evolve("run.toml", OUT, resume=True)
    assert stored(OUT) == stored(whole)
    assert f'"candidate": {kept}' in meta(OUT)["resumed"]


@pytest.mark.slow
def test_what_cannot_be_resumed_is_explained(finished, capsys):
    def refusal(*command):
        assert main([*(command or EVOLVE), "--resume"]) == 2
        return capsys.readouterr().err

    assert "needs --out" in refusal("evolve", "run.toml")
    change("DELETE FROM candidates WHERE number = 4")
    assert "is damaged: it lacks 1 of" in refusal()
    os.truncate(OUT / "run.db", 9000)
    assert "is damaged" in refusal()
    (OUT / "run.db").write_text("not a database, but long enough to be taken for one" * 9)
    assert "is not a ludogen run" in refusal()
    (OUT / "run.db").unlink()
    assert "and no run.db" in refusal()


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.slow
@pytest.mark.parametrize("kept", [0, -100, -700])
def test_a_damaged_store_is_refused_and_nothing_is_touched(finished, capsys, kept):
    (OUT / "run.db").write_bytes((OUT / "run.db").read_bytes()[:kept])
    before = contents(OUT)
    for command in ([*EVOLVE, "--resume"], EVOLVE, ["report", str(OUT)], ["atlas", str(OUT)]):
        assert main(command) == 2
        assert "is damaged" in capsys.readouterr().err
    with pytest.raises(evolve.RunError, match="is damaged"):
        evolve.records(OUT)
    assert contents(OUT) == before


@pytest.mark.slow
def test_a_run_is_not_started_over_another(finished, capsys):
    before = contents(OUT)
    assert main(EVOLVE) == 2
    assert "already holds a run. Add --resume" in capsys.readouterr().err
    assert contents(OUT) == before


@pytest.mark.slow
@pytest.mark.parametrize("failing", [0, 1])
def test_a_start_that_failed_does_not_block_the_next(whole, failing):
    size = stored(whole)[failing].verdict.metrics["size"]
    faulty = evolve.Metric("bulk", lambda evidence: 1 / int(evidence.size - size))
    with pytest.raises(evolve.RunError, match="division by zero"):
        evolve.evolve("run.toml", OUT, settings=["seed=99"], metrics=[faulty])
    assert_resumes_to(whole, EVOLVE)


@pytest.mark.slow
def test_a_run_folder_holds_all_that_it_needs(whole, tmp_path, monkeypatch):
    Path("mine.def").write_text('(define "Length" 4)')
    seed = Path("seeds/squava.lud")
    seed.write_text(seed.read_text().replace("Line 4", 'Line "Length"'))
    assert main([*EVOLVE, "--set", "offspring=4", "--set", 'defines=["mine.def"]']) == 0
    assert str(tmp_path) not in (OUT / "config.toml").read_text() + meta(OUT)["config"]
    OUT.rename(tmp_path / OUT)
    monkeypatch.chdir(tmp_path)
    shutil.rmtree("project")
    own = ["evolve", str(OUT / "config.toml"), "--set", f"offspring={planned(whole)}", "--out"]
    assert main([*own, "again"]) == 0
    assert results(Path("again")) == results(whole)
    assert_resumes_to(whole, [*own, str(OUT), "--resume"])


def planned(folder):
    return tomllib.loads(meta(folder)["config"])["offspring"]


@pytest.mark.slow
def test_seeds_with_one_file_name_each_get_a_copy():
    Path("more").mkdir()
    Path("seeds/clobber.lud").rename("more/Squava.lud")
    evolve.evolve("run.toml", OUT, settings=["offspring=1", 'seed_games=["seeds", "more"]'])
    copies = tomllib.loads((OUT / "config.toml").read_text())["seed_games"]
    assert [ludemes.read(OUT / copy).game.arguments[0].text for copy in copies] == ["Squava", "Clobber"]


@pytest.mark.slow
def test_a_table_that_excel_holds_open_does_not_end_the_run(whole, monkeypatch, capsys):
    assert main([*EVOLVE, "--set", "offspring=4"]) == 0
    old, replace = (OUT / "results.csv").read_bytes(), Path.replace

    def replace_unless_open(source, target):
        if target.name == "results.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_unless_open)
        assert main([*EVOLVE, "--resume"]) == 0
    (spare,) = OUT.glob("results-*.csv")
    assert f"The new table is {spare}" in capsys.readouterr().err
    assert (OUT / "results.csv").read_bytes() == old
    assert spare.read_bytes() == (whole / "results.csv").read_bytes() != old
    assert (OUT / "report.html").read_bytes() == (whole / "report.html").read_bytes()
    assert_resumes_to(whole)


@pytest.mark.slow
def test_after_an_upgrade_a_seed_may_be_worded_otherwise_but_not_play_otherwise(finished, capsys):
    """A built-in define may have been written anew."""
    seed = Path("seeds/squava.lud")
    reworded = seed.read_text().replace("(sites Empty)", "(difference (sites Board) (sites Occupied by:All))")
    seed.write_text(reworded)
    assert main([*EVOLVE, "--resume"]) == 2
    change("UPDATE meta SET value = 'earlier' WHERE key = 'ludogen'")
    assert main([*EVOLVE, "--resume"]) == 0
    seed.write_text(reworded.replace("Line 3", "Line 2"))
    assert main([*EVOLVE, "--resume"]) == 2
    assert capsys.readouterr().err.count('the rules of the seed game "Squava" have changed') == 2


@pytest.mark.slow
def test_a_report_waits_its_turn_before_it_reads_the_run(whole, finished):
    with folders.sole_report(OUT):
        change("UPDATE meta SET value = 'earlier' WHERE key = 'ludogen'")
        (reporter := threading.Thread(target=main, args=(["report", str(OUT)],))).start()
        reporter.join(0.3)
        change("UPDATE meta SET value = 'later' WHERE key = 'ludogen'")
    reporter.join()
    first = (OUT / "report.html").read_bytes()
    assert main(["report", str(OUT)]) == 0
    assert first == (OUT / "report.html").read_bytes() != (whole / "report.html").read_bytes()


@pytest.mark.slow
def test_a_slow_report_shows_its_progress(finished, monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert main(["report", str(OUT)]) == 0
    assert "Report: drawing games, 2/" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("seeds", ["../seeds", "/a project that has moved/seeds"])
def test_the_stored_run_of_format_1_is_opened_reported_on_and_resumed(seeds):
    """Never make this run again. What follows its records may differ from version to version."""
    shutil.copytree(FIXTURE / "run", OUT)
    (OUT / "config.toml").write_text((OUT / "config.toml").read_text().replace("../seeds", seeds))
    change(f"UPDATE meta SET value = replace(value, '../seeds', '{seeds}')")
    before, games = stored(OUT), {file.name: file.read_bytes() for file in OUT.glob("games/*")}
    assert {f"{record['name']}.lud" for record in evolve.records(OUT)} == games.keys() != set()
    assert main(["report", str(OUT)]) == 0
    assert main(["evolve", str(OUT / "config.toml"), "--out", str(OUT), "--resume"]) == 0
    after = stored(OUT)
    assert after[: len(before)] == before != after
    assert meta(OUT)["ending"] == "offspring"
    assert games.items() <= results(OUT).items()
    assert '"seed-games/squava.lud"' in (OUT / "config.toml").read_text()
