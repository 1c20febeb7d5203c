import re
import sys
from functools import partial

import pytest

from engine import choose_player, learn_patterns, tune_advisors
from ludogen.cli import main
from tests.playing import PLACE, describe

LINE = "(if (is Line 3) (result Mover Win))"
STEP = "(forEach Piece (move Step (to if:(is Empty (to)))))"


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


@pytest.mark.parametrize("rival", ["alphabeta-untuned:50000", "mcts:20000"])
def test_perfect_play_draws_noughts_and_crosses(play, rival):
    _, out, _ = play(rival, "uct:20000", "--games", "2")
    assert re.search(r"uct:20000 +0 +2 +0 +0% .* 50% ", out)


@pytest.mark.slow
def test_agents_learn_first_and_a_seed_fixes_the_report(play, monkeypatch):
    for learn in (tune_advisors, learn_patterns):
        monkeypatch.setattr(f"engine.{learn.__name__}", partial(learn, fuel=3_000_000))
    one, again, other = (play("alphabeta:9", "patterns:9", "--games", "10", "--seed", seed) for seed in "112")
    assert one == again != other
    assert "Tuned advisors: " in one[1] and "Learnt " in one[1]


def test_one_contest_picks_the_player_of_both_seats(play, monkeypatch):
    monkeypatch.setattr("engine.choose_player", partial(choose_player, most_fuel=50_000_000))
    code, out, _ = play("auto:100", "auto:2", "--games", "20", board="(square 5)")
    strong, weak = (
        re.search(rf"{name} +(\d+) .* ([\d,]+)\n", out).groups() for name in ("\nauto:100", "\nauto:2")
    )
    assert (code, out.count("The contest chose ")) == (0, 1)
    assert int(strong[0]) > int(weak[0]) and int(strong[1].replace(",", "")) > int(weak[1].replace(",", ""))


@pytest.mark.parametrize(
    ("cap", "play_rule", "said"),
    [
        ("4", PLACE, "2 games were cut short by --max-plies, and scored as drawn."),
        ("7", PLACE, None),
        ("99999", STEP, "2 games were cut short by the move limit, and scored as drawn."),
    ],
)
def test_games_that_are_cut_short_are_counted(play, cap, play_rule, said):
    parts = {"play": play_rule, "end": "(if (is Full) (result P1 Win))", "Disc1": "A1", "Disc2": "C3"}
    _, out, _ = play("random", "random", "--games", "2", "--max-plies", cap, **parts)
    assert [line for line in out.splitlines() if "cut short" in line] == [said] * bool(said)


@pytest.mark.parametrize("terminals", [("stdout", "stderr"), ("stderr",), ()])
def test_progress_shows_only_on_a_terminal(play, monkeypatch, terminals):
    monkeypatch.setenv("TERM", "xterm")
    for stream in terminals:
        monkeypatch.setattr(getattr(sys, stream), "isatty", lambda: True)
    _, out, err = play("uct:5", "random", "--games", "4", end="(if True (result P1 Win))")
    assert "has won" not in out
    assert "4 of 4 games; uct:5 has won 2, drawn 0 and lost 2" in err if "stdout" in terminals else not err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["minimax:5", "random"], "'minimax:5' is not an agent"),
        (["random", "random", "--max-plies", "0"], "--max-plies must be at least 1"),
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
