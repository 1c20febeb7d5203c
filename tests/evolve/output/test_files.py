import csv
from pathlib import Path

import pytest

import ludemes
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.verdict import Verdict
from evolve.output.files import write_results
from evolve.output.folder import claim
from evolve.output.formats import as_text
from evolve.output.store import Store
from ludemes.syntax import format_node, parse


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Hex; Y", "Hex; Y"),
        ("=1+1", "'=1+1"),
        ("\t@x", " '@x"),
        ("Hex; -2", "Hex; '-2"),
        ("a=b", "a=b"),
        ("+1", "'+1"),
        ('a;"=1"', 'a;"\'=1"'),
        ("<script></script>", "<script></script>"),
    ],
)
def test_cells_stay_text(cell, expected):
    assert as_text(cell) == expected


def test_finds_are_written_best_first_with_their_parents(tmp_path, placement):
    text = placement("(if (is Line 4) (result Mover Win))")
    with Store.create(claim(tmp_path) / "run.db") as store:
        for number, name, parents, fitness in [
            (0, "=Old (game <A> #1 // é", (), 0.9),
            (1, "Worse", (0,), 0.5),
            (2, "Better", (1, 0), 0.75),
        ]:
            evaluation = Evaluation(Verdict(fitness=fitness, metrics={"balance": 0.25}))
            store.add(Candidate(Proposal(number, text, 0, parents), evaluation, True, name))
        write_results(tmp_path, store, pytest.fail)

    rows = list(csv.DictReader((tmp_path / "results.csv").read_text(encoding="utf-8").splitlines()))
    assert [(row["file"], row["fitness"], row["parents"], row["balance"]) for row in rows] == [
        ("games/Better.lud", "0.75", "Worse; '=Old (game <A> #1 // é", "0.25"),
        ("games/Worse.lud", "0.5", "'=Old (game <A> #1 // é", "0.25"),
    ]
    assert sorted(file.name for file in (tmp_path / "games").iterdir()) == ["Better.lud", "Worse.lud"]
    assert (rows[0]["tiling"], rows[0]["board"]) == ("square", "(board (square 5))")
    assert (tmp_path / "games" / "Better.lud").read_text(encoding="utf-8").startswith("(game")
    tree = ludemes.read(tmp_path / "games" / "Better.lud")
    assert tree.game.arguments[0].text == "Better"
    assert "Bred from Worse and Old game A 1 é." in format_node(tree.metadata)
    assert "Fitness 0.75: balance 0.25." in format_node(tree.metadata)


def test_no_table_that_a_person_made_or_edited_is_removed(tmp_path, monkeypatch):
    def replace_unless_open(source, target, replace=Path.replace):
        if target.name == "results.csv":
            raise PermissionError
        return replace(source, target)

    with Store.create(claim(tmp_path) / "run.db") as store:
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace_unless_open)
            write_results(tmp_path, store, print)
        tables = [*tmp_path.glob("results-*.csv"), tmp_path / "results-new.csv"]
        for table in tables:
            table.write_text("my notes")
        write_results(tmp_path, store, pytest.fail)
    assert [table.read_text() for table in tables] == ["my notes"] * 2


def test_a_game_that_ludii_cannot_open_says_so(tmp_path, placement):
    text = placement("(if (is Line 4) (result Mover Win))", "(wrap Torus (square 5))")
    with Store.create(claim(tmp_path) / "run.db") as store:
        for number, name, parents in [(0, "Old", ()), (1, "New", (0,))]:
            store.add(Candidate(Proposal(number, text, 0, parents), Evaluation(Verdict()), True, name))
        write_results(tmp_path, store, pytest.fail)
    file = tmp_path / "games" / "New.lud"
    assert file.read_text(encoding="utf-8").startswith("// Ludii cannot open this game: 'wrap'")
    assert ludemes.load(file).board.wrap == "Torus"


@pytest.mark.parametrize("name_repeats", [True, False])
def test_repeated_rules_are_named_unless_switched_off(tmp_path, placement, name_repeats):
    test = "(and (is Line 3) (is In (last To) (sites Outer)))"
    text = placement(f"{{(if (and {test} (is Full)) (result Mover Loss)) (if {test} (result Mover Win))}}")
    with Store.create(claim(tmp_path) / "run.db") as store:
        for number, name, parents in [(0, "Old", ()), (1, "Game", (0,))]:
            store.add(Candidate(Proposal(number, text, 0, parents), Evaluation(Verdict()), True, name))
        write_results(tmp_path, store, pytest.fail, name_repeats)
    file = tmp_path / "games" / "Game.lud"
    assert ("(define" in file.read_text(encoding="utf-8")) == name_repeats
    assert ludemes.read(file).game.arguments[1:] == parse(text).game.arguments[1:]
