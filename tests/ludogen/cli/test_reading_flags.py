"""Every command that expands a game reads it in the same way."""

from pathlib import Path

import pytest

from ludogen.cli import main

ROWS = """
(game "Rows" (players 2)
    (equipment {(board (square <Board>)) (piece "Disc" Each)})
    (rules (play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Win)))))
(option "Size" <Board> args:{<size>} {(item "Small" <3> "")* (item "Large" <4> "")})
(rulesets {(ruleset "Ruleset/Big" {"Size/Large"})})
"""


@pytest.fixture(autouse=True)
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows.lud").write_text(ROWS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "board rows.lud",
        "check rows.lud",
        "explain rows.lud",
        "show rows.lud --no-measure",
        "match rows.lud random random --games 2",
        "transfer rows.lud rows.lud end",
        "play rows.lud --terminal --players random,random --seed 1",
    ],
)
def test_a_ruleset_is_the_options_that_it_names(capsys, command):
    printed = []
    for flags in ([], ["--option", "Size/Large"], ["--ruleset", "Big"]):
        assert main([*command.split(), *flags]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] != printed[1] == printed[2]


@pytest.mark.parametrize("command", ["measure", "diff rows.lud", "contrast rows.lud"])
def test_an_unknown_ruleset_is_named(capsys, command):
    assert main([*command.split(), "rows.lud", "--ruleset", "Huge"]) != 0
    assert 'no ruleset "Huge"' in capsys.readouterr().err


def test_a_board_expression_has_no_ruleset(capsys):
    assert main(["board", "(hex 3)", "--ruleset", "Big"]) == 2
    assert "--ruleset" in capsys.readouterr().err


def test_a_match_with_subgames_among_the_defines_is_refused_as_a_match(capsys):
    for folder in ("library", "mine"):
        Path(folder).mkdir()
    Path("rows.lud").rename("library/Rows.lud")
    Path("library/Three.def").write_text('(define "Three" (is Line 3))')
    Path("mine/pair.lud").write_text(
        '(match "Pair" (games {(subgame "Rows")}) (end (if (>= (matchScore P1) 1) (result P1 Win))))'
    )
    assert main(["match", "mine/pair.lud", "random", "random", "--defines", "library"]) == 1
    assert "Pair is a match" in capsys.readouterr().err
