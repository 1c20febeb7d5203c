"""Games that look sound between ordinary players, and games whose sides differ."""

from pathlib import Path

import pytest

import evolve
import ludemes
from engine import OutOfFuel
from evolve.judge.matches import Matches
from evolve.judge.verdict import Rejection
from ludemes.syntax import parse
from tests.flawed import replayed
from tests.judging import LENIENT, brief
from tests.playing import describe

SQUAVA = Path(__file__).parents[3] / "seeds" / "squava.lud"
SHORT_AND_SHALLOW = {"limits.min_duration": 4, "limits.min_skill": 0, "limits.min_depth": 0}


def measure(game, limits=None, **playtest):
    settings = brief(contest_fuel=1, total_fuel=10**11, **playtest) | SHORT_AND_SHALLOW | (limits or {})
    return evolve.measure(game, settings=settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "line", "reason", "winner"),
    [("(square 6)", 4, Rejection.UNBALANCED, 1), ("(square 7)", 5, Rejection.DRAWISH, 0)],
)
def test_a_game_that_collapses_only_in_strong_play_is_rejected_with_an_example(board, line, reason, winner):
    game = parse(describe(board=board, end=f"(if (is Line {line}) (result Mover Win))"))
    ordinary = {"iterations": 16, "final_games": 32, "deep_games": 8}
    assert measure(game, **ordinary).viable
    verdict = measure(game, **ordinary, deep_iterations=2000)
    (flaw,) = verdict.flaws
    assert (verdict.reason, flaw.kind, flaw.seat) == (reason, reason, 0)
    assert verdict.detail.endswith("in strong play")
    assert flaw.score.value > 0.7
    state, won = replayed(ludemes.load(game), flaw)
    assert (state.over, won) == (True, winner)


def race_for_the_centre(odds, **placed):
    """The first to take the centre wins at these odds to 1. Only random players let that be the second seat."""
    lucky = f"(< 0 (value Random (range 0 {odds})))"
    result = f"{{(if (xor {lucky} (= 2 (who at:4))) (result P1 Win)) (if True (result P2 Win))}}"
    return parse(describe(board="(square 3)", end=f"(if (is Full) {result})", **placed))


@pytest.mark.slow
@pytest.mark.parametrize("deep_iterations", [100, 200], ids=["ordinary play", "strong play"])
def test_a_lopsided_game_is_spared_only_if_its_sides_differ_and_neither_is_hopeless(deep_iterations):
    def reason(game):
        games = {"final_games": 100, "deep_games": 50, "iterations": 100, "deep_iterations": deep_iterations}
        return measure(game, {"limits.min_balance": 0.8}, **games).reason

    assert reason(race_for_the_centre(3, Disc1="A1")) is None
    assert reason(race_for_the_centre(3)) is Rejection.UNBALANCED
    assert reason(race_for_the_centre(50, Disc1="A1")) is Rejection.UNBALANCED


def test_a_limit_holds_on_a_metric_that_reads_strong_play():
    strong_games = evolve.Metric("strong_games", lambda evidence: len(evidence.strong_play) or None, most=1)
    settings = brief(deep_iterations=32, deep_games=4) | LENIENT
    assert evolve.measure(SQUAVA, settings=settings).viable
    verdict = evolve.measure(SQUAVA, settings=settings, metrics=[strong_games])
    assert verdict.reason is Rejection.OUT_OF_LIMITS
    assert verdict.detail.startswith("strong_games is")


@pytest.mark.slow
def test_a_lopsided_game_is_rejected_though_its_strong_play_runs_out_of_fuel(monkeypatch):
    def run_out(*_):
        raise OutOfFuel("the rules used up their fuel")

    monkeypatch.setattr(Matches, "play_strongly", run_out)
    verdict = measure(race_for_the_centre(50), final_games=100, iterations=100, deep_iterations=200)
    assert verdict.reason is Rejection.UNBALANCED
    assert verdict.detail.endswith("in agent play")
