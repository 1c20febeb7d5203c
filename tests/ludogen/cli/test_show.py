import pytest

import ludemes
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.genome import canonical
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Stage, Verdict
from evolve.output.files import write_game
from evolve.output.folder import DATABASE, claim
from evolve.output.store import Store
from evolve.run.seeds import single_game
from ludemes.syntax import parse
from ludogen.cli import main

LINE = "(if (is Line 3) (result Mover Win))"


@pytest.fixture
def written(tmp_path, placement):
    """The file of a run's game, whose recorded fitness no playtest would give."""
    text = canonical(single_game(parse(placement(LINE, "(square 3)")), "shown"))
    verdict = Verdict.of(
        None, "", Estimate.exact(0.123), {"depth": Estimate(0.9, 0.8, 1, 64)}, Stage.FINAL, 0
    )
    find = Candidate(Proposal(1, text, 0, (0,)), Evaluation(verdict), True, "Found")
    with Store.create(claim(tmp_path / "run-1") / DATABASE) as store:
        store.add(Candidate(Proposal(0, text, 0), Evaluation(Verdict()), True, "Seed"))
        store.add(find)
        write_game(tmp_path / "run-1", store, find)
    return tmp_path / "run-1/games/Found.lud"


def shown(capsys, *arguments):
    assert main(["show", *map(str, arguments)]) == 0
    return capsys.readouterr()


def test_a_runs_game_shows_its_recorded_metrics(capsys, monkeypatch, written):
    written.write_text("// A note changes no rule.\n" + written.read_text())
    monkeypatch.chdir(written.parent)
    out = shown(capsys, written.name).out
    assert out.startswith("Found\n=====\n")
    assert ["3", ".", ".", "."] in [line.split() for line in out.splitlines()]
    assert all(str(section) in out for section in ludemes.explain(written).sections)
    assert "From the run run-1: fitness 0.123, viable" in out
    assert "0.9 (0.8 to 1, 64 games)" in out
    assert shown(capsys, written, "--no-measure").out == out


def test_a_changed_game_is_measured_unless_that_is_skipped(capsys, written):
    written.write_text(written.read_text().replace("Line 3", "Line 2"))
    out, err = shown(capsys, written)
    assert "Measured now: fitness" in out
    assert "not viable" in out
    assert "have changed since the run" in err
    assert "Metrics" not in shown(capsys, written, "--no-measure").out


def test_a_damaged_run_is_named_and_the_game_still_shows(capsys, written):
    (written.parents[1] / DATABASE).write_text("not a database" * 20)
    out, err = shown(capsys, written, "--no-measure")
    assert "is not a ludogen run" in err
    assert out.startswith("Found")


def test_a_game_for_three_says_why_it_has_no_metrics(capsys, tmp_path, placement):
    (tmp_path / "three.lud").write_text(placement(LINE, players=3))
    assert shown(capsys, tmp_path / "three.lud").out.endswith("needs 2 players, and this game has 3.\n")


def test_a_bad_game_prints_only_its_error(capsys, tmp_path, placement):
    (tmp_path / "bad.lud").write_text(placement("(if (is Lien 3) (result Mover Win))"))
    assert main(["show", str(tmp_path / "bad.lud")]) == 1
    out, err = capsys.readouterr()
    assert (out, "Lien" in err) == ("", True)
