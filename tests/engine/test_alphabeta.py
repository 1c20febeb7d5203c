from pathlib import Path

import numpy as np
import pytest

import ludemes
from engine import Advisors, AlphaBeta, OutOfFuel, PatternUct, RandomAgent, Uct, tune_advisors
from engine.head_to_head import head_to_head
from tests.engine.test_solver import LINE
from tests.playing import load

SEEDS = Path(__file__).parents[2] / "seeds"


def test_it_follows_its_advisors():
    game = load()
    for weights, sites in ((Advisors(centre=1), {12}), (Advisors(corners=1), {0, 4, 20, 24})):
        results = game.match([AlphaBeta(25, weights), RandomAgent()], 24, max_plies=3, record=True)
        assert {transcript.targets[0] for transcript in results.transcripts} == sites


def test_the_budget_bounds_the_cost():
    game = load()
    small, large = (game.match([AlphaBeta(nodes)] * 2, 1, max_plies=12).fuel for nodes in (100, 1000))
    assert 5 < large / small < 15
    with pytest.raises(OutOfFuel):
        game.match([AlphaBeta(100)] * 2, 1, max_plies=12, fuel=small - 1000)
    assert game.match([AlphaBeta(100)] * 2, 1, max_plies=12).fuel == small


def test_it_weighs_chance_and_cannot_see_it():
    """The first site wins three times in four, and the second once. Foresight would win 13 games in 16."""
    wins = "(< (value Random (range 0 3)) (if (= (last To) 0) 3 1))"
    game = load(board="(rectangle 1 2)", end=f"(if {wins} (result P1 Win)) (if True (result P2 Win))")
    results = game.match([AlphaBeta(100), RandomAgent()], 600, record=True)
    assert np.mean([transcript.targets[0] == 0 for transcript in results.transcripts]) > 0.95
    assert 0.69 < np.mean(results.ranks[:, 0] == 1) < 0.79


def test_a_seed_fixes_each_game():
    game, agents = ludemes.load(SEEDS / "ur.lud"), [AlphaBeta(40), RandomAgent()]
    few, more, other = (
        game.match(agents, games, seed).plies.tolist() for games, seed in ((2, 1), (3, 1), (2, 2))
    )
    assert few == more[:2] != other


@pytest.mark.parametrize("name", ["squava", "kalah"])
def test_a_duel_plays_the_games_of_a_match_and_divides_their_cost(name):
    game, agents = ludemes.load(SEEDS / f"{name}.lud"), [Uct(40), Uct(10, solver=False)]
    result = head_to_head(game, *agents, 6, seed=3, max_plies=200)
    ranks = [game.match(agents[::way], 6, 3, 200).seat_ranks for way in (1, -1)]
    assert result.outcomes.tolist() == [3 - 2 * ranks[n % 2][n, n % 2] for n in range(6)]
    assert 2.5 < result.fuel[0] / result.fuel[1] < 5.5


@pytest.mark.slow
def test_tuning_finds_that_corners_are_bad_when_they_lose():
    corners = "(count Sites in:(intersection (sites Corners) (sites Occupied by:{})))"
    scores = f"(byScore {{(score P1 {corners.format('P2')}) (score P2 {corners.format('P1')})}})"
    game = load(board="(rectangle 3 4)", end=f"(if (= (count Moves) 10) {scores})")
    weights = tune_advisors(game, fuel=150_000_000)
    assert weights.corners < 0
    assert weights == tune_advisors(game, fuel=150_000_000) != tune_advisors(game, 1, 150_000_000)
    assert head_to_head(game, AlphaBeta(12, weights), AlphaBeta(12), 60, 0).score > 0.65


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: AlphaBeta(0), "nodes must be"),
        (lambda: AlphaBeta(9, {"material": 1}), "advisors must be"),
        (lambda: Advisors(lines=float("nan")), "lines must be"),
        (lambda: load(players="3", end=LINE).match([AlphaBeta(9)] * 3, 1), "two players"),
        (lambda: load(players="1", end=LINE).match([PatternUct(9, ())], 1), "two players"),
        (lambda: tune_advisors(load(players="3")), "two players"),
        (lambda: tune_advisors(load(), fuel=0), "fuel must be"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()
