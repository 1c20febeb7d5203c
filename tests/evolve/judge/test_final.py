"""The final: what it rejects, what it spares, and what it costs."""

import math
from functools import partial
from pathlib import Path

import pytest

import evolve
import ludemes
from engine import OutOfFuel
from evolve.judge import final, screening
from evolve.judge.ladder import STEPS
from evolve.judge.playtest import Playtest
from evolve.judge.verdict import Rejection, Stage
from evolve.run.evaluation import Job, evaluate
from ludemes.syntax import parse
from tests.flawed import replayed
from tests.judging import BRIEF, LENIENT, as_judging, brief
from tests.playing import describe

SEEDS = Path(__file__).parents[3] / "seeds"
BROKEN = Path(__file__).parent / "broken"
SQUAVA = SEEDS / "squava.lud"


def measure_broken(name):
    settings = brief(
        iterations=100,
        max_plies=300,
        deep_iterations=2000,
        contest_fuel=10**8,
        attack_fuel=10**10,
        total_fuel=8 * 10**10,
    )
    verdict = evolve.measure(BROKEN / f"{name}.lud", settings=settings)
    assert verdict.flaws, verdict
    return verdict, *replayed(ludemes.load(BROKEN / f"{name}.lud"), verdict.flaws[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seat"),
    [
        ("cram-6x6", 2),
        ("cram-7x6", 1),
        ("cram-8x8", 2),
        ("golemar", 2),
        ("nim-twin-heaps", 2),
        ("snort-7x7", 1),
        ("snort-8x8", 2),
    ],
)
def test_a_game_that_copying_wins_is_rejected_with_a_game_that_shows_it(name, seat):
    verdict, state, winner = measure_broken(name)
    assert (verdict.reason, verdict.flaws[0].seat) == (Rejection.COPYING, seat)
    assert (state.over, winner) == (True, seat)


@pytest.mark.slow
def test_a_game_that_stalls_is_rejected_with_a_game_that_shows_it():
    verdict, state, _ = measure_broken("barge")
    assert (verdict.reason, state.over, state.plies) == (Rejection.STALLING, False, 300)


def test_a_limit_that_demands_unfinished_games_is_not_taken_for_stalling():
    verdict = evolve.measure(SQUAVA, settings=BRIEF | LENIENT | {"limits.min_timeouts": 0.3})
    assert (verdict.reason, verdict.flaws) == (Rejection.OUT_OF_LIMITS, ())


def dice_game(points):
    """Sixteen discs are placed, and each scores the die and these points."""
    place = f"(move Add (to (sites Empty)) (then (addScore Mover (+ (count Pips) {points}))))"
    equipment = '(piece "Disc" Each) (dice d:6 num:1)'
    end = "(if (= 16 (count Moves)) (byScore))"
    return parse(describe(f"(do (roll) next:{place})", equipment=equipment, end=end))


@pytest.mark.slow
def test_a_dice_game_needs_only_a_small_edge_for_skill_and_a_lottery_has_none():
    settings = brief(iterations=48, final_games=96, total_fuel=10**11) | {"limits.min_skill": 0.95}
    skilful = evolve.measure(dice_game("(if (is In (last To) (sites Corners)) 3 0)"), settings=settings)
    assert skilful.viable, skilful
    assert skilful.metrics["skill"] < 0.95
    assert evolve.measure(dice_game("0"), settings=settings).reason is Rejection.NO_SKILL


def width(estimate):
    return estimate.high - estimate.low


@pytest.mark.slow
def test_a_costly_game_gets_a_vaguer_verdict_unless_it_is_an_offspring():
    game, settings = SEEDS / "yavalath.lud", brief(final_games=32, max_fuel=10) | LENIENT
    ample, costly = (
        evolve.measure(game, settings=settings | {"playtest.total_fuel": fuel}) for fuel in (10**10, 10**8)
    )
    assert (ample.reason, costly.reason) == (None, None)
    assert all(
        width(costly.estimates[name]) > width(ample.estimates[name]) for name in ("fitness", "balance")
    )
    offspring = Job(str(ludemes.read(game)), 0, as_judging(settings))
    assert evaluate(offspring).verdict.reason is Rejection.TOO_SLOW


def test_a_costly_game_gets_its_agents_though_its_contest_has_no_fuel_of_its_own():
    settings = brief(contest_fuel=1, total_fuel=10**10) | LENIENT
    verdict = evolve.measure(SEEDS / "ur.lud", settings=settings)
    assert verdict.stage is Stage.FINAL
    assert verdict.player.startswith(("tree search, ", "alpha-beta, "))
    assert verdict.fuel < 10**10


def test_a_verdict_says_when_its_player_was_too_weak_to_trust():
    verdict = evolve.measure(SEEDS / "chess.lud", settings={"playtest.total_fuel": 10**9})
    assert verdict.viable
    assert "too little fuel" in verdict.player or verdict.player.startswith("random play")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["chess", "ur"])
def test_the_quickstarts_judge_blames_no_costly_game_for_its_own_weak_play(name):
    assert evolve.measure(SEEDS / f"{name}.lud", SEEDS.parent / "runs" / "quickstart.toml").viable


@pytest.mark.slow
def test_unequal_sides_are_not_called_shallow_because_the_easier_side_wins_with_less_thought():
    verdict = evolve.measure(SEEDS / "three-musketeers.lud", SEEDS.parent / "runs" / "quickstart.toml")
    assert verdict.viable


@pytest.mark.parametrize("fuel", [10**6, 10**7, 10**8, pytest.param(10**9, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["squava", "breakthrough", "ur"])
def test_a_playtest_keeps_to_its_fuel(name, fuel):
    game, settings = SEEDS / f"{name}.lud", {"playtest.total_fuel": fuel}
    assert 0 < evolve.measure(game, settings=settings).fuel <= fuel
    assert 0 < finalist(game, settings)[1].fuel <= fuel


def test_a_series_that_runs_out_of_fuel_is_paid_for():
    with ludemes.load(SQUAVA) as game:
        matches = Playtest(game, 20, 0, as_judging({"playtest.total_fuel": 10**6}).standard()).matches
        with pytest.raises(OutOfFuel):
            matches.play_out(10_000, 10**12)
    assert (matches.fuel, matches.games) == (10**6, 0)


def finalist(path, settings, rival=math.inf):
    with ludemes.load(path) as game:
        test = Playtest(game, 20, 0, as_judging(settings).standard())
        return test, test.verdict(screening.random_play, partial(final.finalist_play, rival=rival))


def test_a_finalist_climbs_the_ladder_again_only_while_it_may_beat_its_rival():
    def race(rival):
        test, verdict = finalist(SQUAVA, BRIEF | LENIENT, rival)
        assert verdict.viable
        return len(test.evidence.steps[STEPS[0]]), verdict.estimates["fitness"]

    (fewest, first), (most, last) = race(math.inf), race(0)
    assert fewest == BRIEF["playtest.final_games"] < most
    assert width(last) < width(first)
    assert race(first.high + 0.001)[0] == fewest < race(first.high - 0.001)[0] < most


def test_a_finalist_that_meets_a_limit_narrowly_is_borderline():
    duration = finalist(SQUAVA, BRIEF | LENIENT)[1].metrics["duration"]
    narrow = BRIEF | LENIENT | {"limits.min_duration": duration - 2}
    assert finalist(SQUAVA, narrow)[1].viable
    assert finalist(SQUAVA, narrow | {"playtest.margin": 10})[1].reason is Rejection.BORDERLINE


@pytest.mark.parametrize(("limit", "kind"), [("min_skill", "against_random"), ("min_duration", "self_play")])
def test_a_narrow_limit_gets_more_of_the_games_that_measure_it(limit, kind):
    def games(settings):
        test, verdict = finalist(SQUAVA, BRIEF | LENIENT | settings)
        kinds = ("against_random", "self_play", "ladder")
        return {each: len(getattr(test.evidence, each)) for each in kinds}, verdict

    usual, verdict = games({})
    narrow = {f"limits.{limit}": verdict.metrics[limit.removeprefix("min_")] - 0.01, "playtest.margin": 0.5}
    assert [each for each, count in games(narrow)[0].items() if count > usual[each]] == [kind]


def test_brief_settings_pay_for_neither_attacks_nor_strong_play():
    test, verdict = finalist(SQUAVA, BRIEF | LENIENT)
    assert (verdict.viable, test.evidence.strong_play) == (True, [])
    assert verdict.fuel < 10 * BRIEF["playtest.contest_fuel"]
