import re
from pathlib import Path

import pytest

import ludemes
from evolve.config import Judging
from evolve.judge import final, screening
from evolve.judge.playtest import Playtest
from evolve.judge.verdict import Rejection, Stage
from ludemes.syntax import parse
from tests.judging import as_judging, brief

ROOT = Path(__file__).parents[3]
YAVALATH = (ROOT / "seeds" / "yavalath.lud").read_text(encoding="utf-8")
QUICK = as_judging(brief(final_games=24, iterations=100, max_plies=100)).playtest


def playtest(text, *stages, seed=0, **budget):
    with ludemes.load(parse(text)) as game:
        test = Playtest(game, 20, seed, Judging(playtest=QUICK.model_copy(update=budget)).standard())
        return test, test.verdict(*stages)


def verdict(text, seed=0, **budget):
    return playtest(text, final.patient_random_play, final.thorough_play, seed=seed, **budget)[1]


def line(length):
    return f"(if (is Line {length}) (result Mover Win))"


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"end": "(if (is In (last To) (sites Outer)) (result Mover Win))"}, Rejection.TOO_SHORT),
        ({"end": line(3), "board": "(square 7)"}, Rejection.TOO_SHORT),
        ({"end": line(6)}, Rejection.DRAWISH),
        ({"end": line(5), "board": "(square 5)"}, Rejection.DRAWISH),
        ({"end": "(if (no Moves Next) (result Mover Win))"}, Rejection.UNBALANCED),
        ({"end": line(3), "players": 3}, Rejection.NOT_TWO_PLAYERS),
    ],
)
def test_a_flawed_game_is_rejected_for_its_flaw(placement, parts, reason):
    found = verdict(placement(**parts))
    assert found.reason is reason
    assert found.detail
    assert found.fitness < 0.4


@pytest.mark.slow
def test_a_forced_win_that_random_play_misses_is_unbalanced(placement):
    assert verdict(placement(line(4), "(hex 4)"), iterations=1000, total_fuel=10**11).reason in (
        Rejection.UNBALANCED,
        Rejection.TOO_SHORT,
    )


WALKERS = """(game "Walkers" (players {(player N) (player S)})
    (equipment {(board (rectangle 12 2)) (piece "Disc" Each (move Step %s (to if:(is Empty (to)))))})
    (rules (start {(place "Disc1" 0) (place "Disc2" 23)}) (play (forEach Piece))
        (end (if (no Moves Next) (result Mover Win)))))"""


def test_an_offspring_that_one_seat_always_wins_gets_no_agents(placement):
    _, found = playtest(placement("(if (no Moves Next) (result Mover Win))"), screening.random_play)
    assert (found.reason, found.stage) == (Rejection.UNBALANCED, Stage.RANDOM_PLAY)


def test_an_offspring_with_unequal_sides_gets_agents_though_one_side_wins_every_random_game():
    _, found = playtest(
        (ROOT / "seeds" / "fox-and-geese.lud").read_text(encoding="utf-8"), screening.random_play
    )
    assert found.metrics["balance"] < 0.04
    assert found.viable


def test_a_game_that_never_ends_is_unfinished():
    found = verdict(WALKERS % "Adjacent", total_fuel=10**9)
    assert (found.reason, found.metrics["timeouts"]) == (Rejection.UNFINISHED, 1)


def test_a_game_of_forced_moves_has_few_choices():
    found = verdict(WALKERS % "Forward")
    assert (found.reason, found.metrics["decisions"], found.metrics["branching"]) == (
        Rejection.FEW_CHOICES,
        0,
        1,
    )


def test_forced_plies_that_continue_a_turn_do_not_count_against_its_choices():
    relay = """(game "Relay" (players 2) (equipment {(board (square 5)) (piece "Disc" Each)})
        (rules
            (play (if (= 0 (% (count Moves) 8))
                (move Add (to (sites Empty)) (then (moveAgain)))
                (move Select (from (last To)) (then (if (!= 7 (% (count Moves) 8)) (moveAgain))))))
            (end (if (is Line 3) (result Mover Win)))))"""
    _, found = playtest(relay, final.patient_random_play)
    assert found.metrics["decisions"] < 0.2
    assert found.viable


def test_a_game_that_thought_does_not_help_is_rejected(placement):
    toss = "(if (= 0 (value Random (range 0 1))) (result P1 Win)) (if True (result P2 Win))"
    assert verdict(placement(f"(if (= 20 (count Moves)) {{{toss}}})")).reason is Rejection.NO_SKILL


def test_running_out_of_fuel_is_too_slow(placement):
    assert playtest(placement(line(4)), screening.random_play, max_fuel=10)[1].reason is Rejection.TOO_SLOW


@pytest.mark.slow
def test_a_good_game_is_viable_and_its_seed_fixes_its_verdict():
    budget = {"contest_fuel": 10**8, "attack_fuel": 10**8, "deep_games": 4}
    budget |= {"total_fuel": 10**11, "deep_iterations": 200}
    found = verdict(YAVALATH, **budget)
    assert (found.viable, found.stage) == (True, Stage.FINAL)
    assert 0.5 < found.fitness < 1
    assert found == verdict(YAVALATH, **budget)
    assert found != verdict(YAVALATH, seed=1, **budget)


@pytest.mark.parametrize("reason", Rejection)
def test_every_reason_is_explained(reason):
    assert reason.meaning
    assert Rejection(reason.value) is reason
    pages = (page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md"))
    assert any(re.search(rf"\| `?{reason}`? \|", page) for page in pages)


def test_an_offspring_is_too_slow_when_agents_cost_more_than_random_play_foretold():
    most = round(playtest(YAVALATH, screening.random_play)[0].matches.game_fuel) + 1
    stages = screening.random_play, screening.require_affordable, screening.first_look
    _, found = playtest(YAVALATH, *stages, max_search_fuel=most)
    assert (found.reason, found.stage) == (Rejection.TOO_SLOW, Stage.AGENT_PLAY)
