import json
from pathlib import Path

import pytest

from ludogen.cli import main
from tests.playing import describe

ROOT = Path(__file__).parents[3]
SOLVED = ROOT / "tests/engine/solved"


def solved(capsys, file, *flags):
    assert main(["solve", str(file), "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_has_the_value_a_line_and_the_openings(capsys):
    record = solved(capsys, SOLVED / "hex-3x3.lud", "--openings")
    winning = sorted(opening["move"] for opening in record["openings"] if opening["value"] == 1)
    assert (record["value"], winning) == (1, ["A1", "A2", "B2", "C2", "C3"])
    assert record["move"] == record["line"][0]
    assert record["move"] in winning


def test_counting_solves_nothing(capsys):
    record = solved(capsys, SOLVED / "tic-tac-toe.lud", "--positions", "--perft", "2")
    assert (record["value"], record["positions"], record["perft"]) == (None, 5478, 72)


@pytest.mark.parametrize(
    ("file", "flags", "words"),
    [
        ("tic-tac-toe.lud", [], "Tic-Tac-Toe: a draw.\nA best move: "),
        ("clobber-4x3.lud", [], "the second player wins, within "),
        (
            "hex-4x4.lud",
            ["--fuel", "1e4", "--openings"],
            "nothing is proved, after 10,000 fuel.\nUnproved openings: A1",
        ),
    ],
)
def test_the_result_in_words(capsys, file, flags, words):
    assert main(["solve", str(SOLVED / file), *flags]) == 0
    assert words in capsys.readouterr().out


def test_a_puzzle_has_no_second_player(capsys, tmp_path):
    (file := tmp_path / "puzzle.lud").write_text(describe(board="(square 2)", players="1"))
    assert main(["solve", str(file)]) == 0
    assert "it cannot be won" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["ur.lud"], 1, "without chance"),
        (["hex.lud", "--fuel", "nan"], 2, "--fuel must be"),
        (["hex.lud", "--perft", "1", "--fuel", "5"], 2, "cannot go with"),
    ],
)
def test_refusals_name_their_cause(capsys, arguments, code, cause):
    assert main(["solve", str(ROOT / "seeds" / arguments[0]), *arguments[1:]]) == code
    assert cause in capsys.readouterr().err
