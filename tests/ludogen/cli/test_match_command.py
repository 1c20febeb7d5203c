import re
from functools import partial

import pytest

from engine import learn_patterns, tune_advisors
from ludogen.cli import main
from tests.playing import describe

LINE = "(if (is Line 3) (result Mover Win))"


@pytest.fixture
def play(tmp_path, capsys):
    def run(*arguments, **parts):
        (tmp_path / "game.lud").write_text(describe(**{"board": "(square 3)", "end": LINE, **parts}))
        return main(["match", str(tmp_path / "game.lud"), *arguments]), *capsys.readouterr()

    return run


def test_seats_alternate(play):
    code, out, _ = play("uct:5", "random", "--games", "20", end="(if True (result P1 Win))")
    rows = [re.split(r"\s{2,}", line.strip()) for line in out.splitlines()[3:9]]
    assert code == 0
    assert rows[0][:5] == ["uct:5", "10", "0", "10", "50% (30% to 70%)"]
    assert rows[1][:5] == rows[4][:5] == ["first seat", "10", "0", "0", "100% (72% to 100%)"]
    assert rows[2][:4] == rows[5][:4] == ["second seat", "0", "0", "10"]


def test_perfect_play_draws_noughts_and_crosses(play):
    _, out, _ = play("alphabeta-untuned:50000", "uct:20000", "--games", "2")
    assert re.search(r"uct:20000 +0 +2 +0 +0% .* 50% ", out)


@pytest.mark.slow
def test_agents_learn_first_and_a_seed_fixes_the_report(play, monkeypatch):
    for learn in (tune_advisors, learn_patterns):
        monkeypatch.setattr(f"engine.{learn.__name__}", partial(learn, fuel=3_000_000))
    one, again, other = (play("alphabeta:9", "patterns:9", "--games", "10", "--seed", seed) for seed in "112")
    assert one == again != other
    assert "Tuned advisors: " in one[1] and "Learnt " in one[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mcts:5", "random"], "'mcts:5' is not an agent"),
        (["random", "uct"], "as in uct:400"),
        (["uct:0", "random"], "needs a budget"),
        (["patterns:1e3", "random"], "needs a budget"),
        (["random", "random", "--games", "3"], "must be even"),
    ],
)
def test_bad_arguments_are_named(play, arguments, message):
    code, out, err = play(*arguments)
    assert (code, out) == (2, "") and message in err


def test_games_that_cannot_be_played_are_named(play, capsys):
    code, _, err = play("random", "random", players="3")
    assert code == 1 and "game.lud" in err and "needs two players" in err
    assert main(["match", "missing.lud", "random", "random"]) == 1
    assert "missing.lud" in capsys.readouterr().err
