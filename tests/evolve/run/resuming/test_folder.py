"""A run's folder when it is damaged, moved or shared."""

import errno
import os
import shutil
import threading
import tomllib
from pathlib import Path

import pytest

import evolve
import ludemes
from evolve.output import folder as folders
from ludogen.cli import main
from ludogen.terminal import progress
from tests.evolve.run.resuming.helpers import (
    EVOLVE,
    OUT,
    assert_resumes_to,
    change,
    contents,
    meta,
    results,
    stored,
)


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
    shutil.rmtree(OUT / "plug-ins")  # The metric's source is all that the failed start leaves.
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
