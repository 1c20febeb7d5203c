import re
from pathlib import Path

import pytest

from ludogen.cli import main

SEEDS = Path(__file__).parents[3] / "seeds"
WIN = "(if (is Line 4) (result Mover Win))"
NEVER = "(if (is Line 9) (result Mover Loss))"


@pytest.fixture
def warnings(tmp_path, capsys):
    def warnings(text):
        (tmp_path / "game.lud").write_text(text)
        assert main(["check", str(tmp_path / "game.lud")]) == 0
        return capsys.readouterr().err.replace(f"{tmp_path}/", "").splitlines()

    return warnings


@pytest.mark.slow
def test_an_idle_ending_is_named_with_its_place_and_the_sample(warnings, placement):
    (warning,) = warnings(placement(f"{{{WIN}\n  {NEVER}}}"))
    assert warning.startswith(f"game.lud:2:4: warning: {NEVER} never fired")
    assert re.search(r"in \d+ random and \d+ skilled games and a search$", warning)


@pytest.mark.slow
def test_idle_moves_and_effects_are_named(warnings, placement):
    effect = "(then (if (is Line 9) (moveAgain)))"
    move = "(if (is Line 9) (move Pass))"
    found = warnings(placement(WIN, play=f"(or\n(move Add (to (sites Empty)) {effect})\n{move})"))
    assert [line.partition(" never")[0] for line in found] == [
        f"game.lud:2:31: warning: {effect}",
        f"game.lud:3:2: warning: {move}",
    ]


def test_a_rule_that_seldom_fires_is_not_idle(warnings, placement):
    rare = "(if (and (is Line 5) (is In (last To) (sites Centre))) (result Mover Loss))"
    assert warnings(placement(f"{{{rare} {WIN}}}")) == []


@pytest.mark.parametrize(
    ("board", "test"), [("(hex 4)", "(no Moves Next)"), ("(hex 5)", "(= (count Moves) 45)")]
)
def test_an_ending_that_only_careful_play_reaches_is_not_idle(warnings, placement, board, test):
    endings = f"{{{WIN} (if (is Line 3) (result Mover Loss)) (if {test} (result P2 Win))}}"
    assert warnings(placement(endings, board, before="(meta (swap))")) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["reversi", "pentalath"])
def test_a_define_that_fires_elsewhere_or_a_default_spelt_out_is_not_idle(warnings, name):
    assert warnings((SEEDS / f"{name}.lud").read_text()) == []


def test_a_mancala_that_makes_seeds_is_reported(warnings):
    gift = "(and (moveAgain) (fromTo (from (to)) (to (mapEntry Mover)) count:3))"
    (warning,) = warnings((SEEDS / "kalah.lud").read_text().replace("(moveAgain)", gift))
    assert warning.endswith("more pieces are moved than a site holds, which makes new ones")
