"""Each metric, on a game where its value is known."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludemes
from engine import Transcript
from evolve import Estimate, Evidence, Metric
from evolve.config import Judging
from evolve.judge.budget import Budget
from evolve.judge.evidence import Played
from evolve.judge.ladder import STEPS, rating_gap, weighted_sum
from evolve.judge.matches import Matches
from evolve.judge.metric import fitness
from evolve.judge.metrics import METRICS
from evolve.output.records import columns
from ludemes.syntax import parse
from ludogen.starter.config_text import config_text
from tests.playing import describe

BUILT_IN = list(METRICS.values())
FULL = "(= 0 (count Sites in:(sites Empty)))"
LAST_WINS = describe(board="(square 3)", end=f"(if {FULL} (result Mover Win))")
ALWAYS_DRAWN = describe(board="(square 3)", end=f"(if {FULL} (result Mover Draw))")
ENDLESS = describe("(move Select (from 0))", board="(square 2)")
COIN = describe(
    board="(square 2)",
    end=f"(if (and {FULL} (= 0 (value Random (range 0 1)))) (result P1 Win)) (if {FULL} (result P2 Win))",
)
CENTRE = describe(board="(square 3)", end="(if (= 4 (last To)) (result Mover Win))")
# Whoever takes the centre at once loses at the end, and nothing else matters.
LATE_VERDICT = describe(
    board="(square 3)",
    end=f"(if (and {FULL} (= 1 (who at:4))) (result P1 Win)) (if {FULL} (result P2 Win))",
)


def measured(text, games=40, iterations=400):
    with ludemes.load(parse(text)) as game:
        evidence = Evidence(game, 7)
        matches = Matches(evidence, 0, Budget(iterations=iterations, max_plies=20))
        matches.play_at_random(10**6)
        for play in (
            matches.play_itself,
            matches.play_ladder,
            matches.play_steps,
            matches.play_against_random,
        ):
            play(games)
        return {name: found.value for name, metric in METRICS.items() if (found := metric.estimate(evidence))}


def test_a_game_that_the_first_player_wins_whatever_happens():
    expected = {
        "balance": 0,
        "advantage": 1,
        "completion": 1,
        "drawishness": 0,
        "timeouts": 0,
        "duration": 9,
        "branching": 5,
        "decisions": 8 / 9,
        "board_use": 1,
        "skill": 0.5,
        "depth": 0.5,
        "drama": 0,
        "late_uncertainty": 0,
        "lead_change": 0,
        "permanence": 1,
        "killer_moves": 0,
        "size": 7,
        "strong_balance": 0,
        "strong_completion": 1,
        "rating_range": 0,
        "last_doubling": 0,
        "strategic_depth": 0,
        "economy": 0,
        "clarity": 1,
        "variety": 9,
        "length_spread": 0,
    }
    found = measured(LAST_WINS)
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_a_game_that_is_always_drawn():
    found = measured(ALWAYS_DRAWN)
    assert (found["drawishness"], found["completion"], found["timeouts"], found["advantage"]) == (
        1,
        0,
        0,
        0.5,
    )
    assert found["late_uncertainty"] == 1
    assert not {"balance", "strong_balance", "drama", "clarity"} & found.keys()


def test_a_game_that_never_ends():
    found = measured(ENDLESS)
    assert (found["timeouts"], found["completion"], found["drawishness"], found["duration"]) == (1, 0, 0, 20)
    assert (found["branching"], found["decisions"], found["board_use"]) == (1, 0, 0.25)


def test_a_game_that_a_coin_decides():
    found = measured(COIN, games=800, iterations=16)
    assert found["balance"] > 0.9
    assert (found["advantage"], found["skill"], found["depth"]) == pytest.approx((0.5,) * 3, abs=0.05)


def test_a_game_that_is_won_on_the_first_move():
    found = measured(CENTRE, games=400)
    assert (found["duration"], found["advantage"], found["board_use"]) == pytest.approx((1, 1, 1 / 9))
    # The agent wins as first player, and as second unless the random player finds the centre.
    assert found["skill"] == pytest.approx((1 + 8 / 9) / 2, abs=0.03)


def test_more_thought_wins_a_game_whose_key_move_is_hard_to_see():
    assert measured(LATE_VERDICT, games=200, iterations=32)["depth"] > 0.55


def scripted(leads, outcome):
    """A game of alternating moves, in which the first seat's lead before each is given."""
    seats = np.arange(len(leads)) % 2 + 1
    values = np.array(leads, np.float32) * np.where(seats == 1, 1, -1)
    return Played(len(leads), True, outcome, Transcript(seats, *[np.ones_like(seats)] * 4, values))


@pytest.mark.parametrize(
    ("name", "leads", "outcome", "expected"),
    [
        ("drama", [0, -0.25, -0.81, 0.5], 1, 0.7),
        ("drama", [0, 0.25, 0.81, -0.5], -1, 0.7),
        ("drama", [0, -0.05, 0.5, 0.9], 1, 0),
        ("late_uncertainty", [0, 0.3, 0.8, 0.9], 1, 0.75),
        ("lead_change", [0.5, -0.5, 0.05, -0.5, 0.5], 1, 0.4),
        ("lead_change", [0.05, -0.05, 0.05, -0.05], 1, 0),
        ("permanence", [0, 0.8, 0], 1, 0),
        ("permanence", [0, 0.8, 0, 0], 1, 0.5),
        ("permanence", [0, 0.8, 0.8, 0.8], 1, 1),
        ("permanence", [0, 0.8, 0.6], 1, 0.75),
        ("clarity", [0.1, 0.5, 0.2, 0.9], 1, 1),
        ("clarity", [0.1, 0.5, 0.2, 0.9], -1, 0),
        ("clarity", [0, -0.5, 0.2, 0.9], 1, 0.625),
        ("clarity", [math.nan, math.nan, -0.2, 0.9], -1, 0.75),
        ("killer_moves", [0, 0.2, -0.8, -0.8], -1, 0.5),
        ("killer_moves", [0, 0, 0], 1, 0),
        ("killer_moves", [0, math.nan, 0.6, 0.6], 1, 0.3),
    ],
)
def test_tension_of_a_scripted_game(name, leads, outcome, expected):
    evidence = Evidence(None, 0, self_play=[scripted(leads, outcome)] * 2)
    assert METRICS[name].estimate(evidence).value == pytest.approx(expected, abs=1e-6)


def test_games_without_a_move_leave_no_metric_undefined():
    empty = Played(0, True, 1, Transcript(*[np.zeros(0, int)] * 5, np.zeros(0, np.float32)))
    with ludemes.load(parse(LAST_WINS)) as game:
        evidence = Evidence(game, 1, self_play=[empty] * 2, steps={STEPS[0]: [empty] * 2})
        found = {name: metric.estimate(evidence) for name, metric in METRICS.items()}
    assert (found["duration"].value, found["clarity"], found["branching"]) == (0, None, None)
    assert found["economy"].value > 0


def results(wins=0, losses=0, draws=0, plies=81):
    return [Played(plies, True, outcome) for outcome in [1] * wins + [-1] * losses + [0] * draws]


def ends(estimate):
    return estimate.low, estimate.value, estimate.high


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        (results(7, 2), (-57.81, 190.85, 439.51)),  # Odds of 7.5 to 2.5, and 400 log10(3) is 190.85.
        (results(6, 1, 2), (-57.81, 190.85, 439.51)),
        (results(2, 7), (-439.51, -190.85, 57.81)),
        (results(draws=15), (-170.24, 0, 170.24)),
        (results(4), (-125.87, 381.70, 600)),
        (results(1000), (600, 600, 600)),
        (results(0, 1000), (-600, -600, -600)),
    ],
)
def test_a_rating_gap_is_the_log_odds_in_elo_up_to_a_cap(games, expected):
    assert ends(rating_gap(games)) == pytest.approx(expected, abs=0.02)
    assert rating_gap(games).games == len(games)


def test_a_weighted_sum_adds_errors_in_quadrature_and_stops_at_zero():
    gaps = [Estimate(100, 85, 125, 8), Estimate(50, 10, 170, 4)]
    assert weighted_sum(gaps, [2, 1]) == Estimate(250, 200, 380, 12)
    assert weighted_sum([Estimate(-20, -60, 30, 8)], [1]) == Estimate(0, 0, 30, 8)


@pytest.mark.parametrize(
    ("name", "plies", "size", "expected"),
    [
        ("rating_range", 81, 16, 190.85 + 0 + 381.70 + 600),
        ("last_doubling", 81, 16, 190.85 / 2),
        ("strategic_depth", 81, 16, 13.634 / 3),
        ("strategic_depth", 256, 16, 13.634 / 4),
        ("strategic_depth", 5, 16, 13.634 / 30**0.25),
        ("economy", 81, 16, 13.634 / 3),
        ("economy", 81, 256, 13.634 / 6),
    ],
)
def test_ratings_of_a_scripted_ladder(name, plies, size, expected):
    steps = dict(zip(STEPS, [results(7, 2), results(4, 4), results(4), results(100)], strict=True))
    evidence = Evidence(None, size, self_play=results(2, plies=plies), steps=steps)
    assert METRICS[name].estimate(evidence).value == pytest.approx(expected, rel=1e-4)
    assert METRICS[name].estimate(Evidence(None, size, self_play=evidence.self_play)) is None


def test_variety_counts_the_different_moves_in_each_four_games():
    def game(*moves):
        sources, targets = np.array(moves).T
        transcript = replace(scripted([0] * len(moves), 1).transcript, sources=sources, targets=targets)
        return Played(len(moves), True, 1, transcript)

    alike = [game((0, 1), (1, 0), (0, 1))] * 4
    unlike = [game((0, 1), (site, 9)) for site in range(4)]
    assert METRICS["variety"].estimate(Evidence(None, 0, self_play=alike + unlike)).value == (2 + 5) / 2
    assert METRICS["variety"].estimate(Evidence(None, 0, self_play=alike + unlike[:3])) is None


@pytest.mark.parametrize(
    ("lengths", "expected"),
    [([10, 20, 30], (0.1, 0.5, 0.9)), ([7, 7], (0, 0, 0)), ([1, 1, 1, 197], (0.602, 1, 1))],
)
def test_the_spread_of_lengths_is_their_coefficient_of_variation_up_to_one(lengths, expected):
    evidence = Evidence(None, 0, self_play=[Played(plies, True, 1) for plies in lengths])
    assert ends(METRICS["length_spread"].estimate(evidence)) == pytest.approx(expected, abs=0.001)


def test_strong_metrics_read_the_strongest_play_that_there_is():
    names = "balance", "completion", "strong_balance", "strong_completion"
    evidence = Evidence(None, 0, random_play=results(1, 9), self_play=results(4, 4))
    assert [METRICS[name].estimate(evidence).value for name in names] == [1, 1, 1, 1]
    evidence.strong_play = results(3, 1, 4)
    assert [METRICS[name].estimate(evidence).value for name in names] == [1, 1, 0.5, 0.5]


def test_luck_loosens_only_the_limits_that_it_blurs():
    lucky = {name: metric.with_luck().least for name, metric in METRICS.items()}
    changed = {name for name, least in lucky.items() if least != METRICS[name].least}
    assert changed == {"decisions", "branching", "skill", "depth"}
    assert all(lucky[name] < METRICS[name].least for name in changed)
    for least, expected in ((0.8, 0.6), (0.2, 0.2), (None, None)):
        assert replace(METRICS["skill"], least=least).with_luck().least == pytest.approx(expected)


def test_intervals_match_the_textbook():
    wilson, mean = Estimate.share(8, 10), Estimate.mean([1, 2, 3, 4, 5])
    assert (wilson.low, wilson.high, wilson.games) == pytest.approx((0.490, 0.943, 10), abs=0.001)
    assert (mean.low, mean.value, mean.high) == pytest.approx((1.614, 3, 4.386), abs=0.001)


def test_quality_is_full_within_the_target_and_halved_at_the_tolerance():
    share = Metric("share", len, (0.4, 0.6), tolerance=0.2)
    length = Metric("length", len, (19, 39), tolerance=1, proportional=True)
    assert [share.quality(value) for value in (0.2, 0.4, 0.6, 0.8)] == pytest.approx([0.5, 1, 1, 0.5])
    assert [length.quality(value) for value in (9, 30, 79)] == pytest.approx([0.5, 1, 0.5])


def test_errors_add_up_within_a_sample_and_partly_cancel_between_samples():
    """Each quality is 1/2, and may be 1/5 or 1."""
    estimates = dict.fromkeys("ab", Estimate(0.5, 0, 1, 10))
    shared, apart = (
        fitness([Metric(name, len, sample=sample) for name in "ab"], estimates, viable=True)
        for sample in ("same", "")
    )
    assert ends(shared) == pytest.approx((0.2, 0.5, 1))
    assert ends(apart) == pytest.approx((0.5 / 2.5**0.5**0.5, 0.5, 0.5 * 2**0.5**0.5))


def test_an_unmeasured_metric_counts_for_a_half_and_widens_the_interval():
    metrics, known = [Metric("known", len), Metric("unknown", len)], {"known": Estimate.exact(1)}
    assert ends(fitness(metrics, known, viable=True)) == pytest.approx((0.5, 0.5**0.5, 1))
    assert ends(fitness([metrics[0], replace(metrics[1], weight=0)], known, viable=True)) == (1, 1, 1)


def flawless(games=100):
    return {
        metric.name: Estimate.exact(metric.target[1])
        if metric.proportional
        else Estimate.share(metric.target[1] * games, games)
        for metric in BUILT_IN
    }


def test_a_flawless_sample_does_not_saturate():
    assert 0.9 < fitness(BUILT_IN, flawless(), viable=True).rounded().value < 1


@pytest.mark.parametrize("metric", [metric for metric in BUILT_IN if metric.weight], ids=lambda m: m.name)
def test_missing_a_target_lowers_fitness_unless_its_weight_is_zero(metric):
    off = Estimate.exact(0 if metric.target[0] else 500 if metric.proportional else 1)
    flawed = flawless() | {metric.name: off}
    assert fitness(BUILT_IN, flawed, True).value < fitness(BUILT_IN, flawless(), True).value
    indifferent = Judging.model_validate({"weights": {metric.name: 0}}).metrics()
    assert fitness(indifferent, flawed, True) == fitness(indifferent, flawless(), True)


@given(st.lists(st.integers(0, 20), min_size=len(BUILT_IN), max_size=len(BUILT_IN)))
def test_fitness_lies_in_its_interval_and_rejection_lowers_it(counts):
    estimates = {name: Estimate.share(count, 20) for name, count in zip(METRICS, counts, strict=True)}
    viable = fitness(BUILT_IN, estimates, viable=True)
    assert 0 < viable.low <= viable.value <= viable.high <= 1
    assert fitness(BUILT_IN, estimates, viable=False).value < viable.value < 1


@pytest.mark.parametrize("metric", BUILT_IN, ids=lambda metric: metric.name)
def test_config_keys_columns_and_descriptions_follow_from_a_declaration(metric):
    name, config = metric.name, Judging().model_dump()
    assert (config["weights"][name], *config["targets"][name]) == (metric.weight, *metric.target)
    assert (config["limits"][f"min_{name}"], config["limits"][f"max_{name}"]) == (metric.least, metric.most)
    assert name in columns([])
    assert f"# {metric.summary}.\n#{name} = " in config_text("run.toml")
    assert metric.definition.endswith(".")
