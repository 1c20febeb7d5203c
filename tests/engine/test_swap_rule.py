"""The strong players open evenly and swap when it pays."""

from pathlib import Path

import numpy as np
import pytest

import ludemes
from engine import AlphaBeta, Mcts, Pattern, PatternUct, Uct
from engine.agents import seating
from engine.agents.mcts.swap_rule import SwapRule
from tests.playing import PLACE, load

STRONG = [Mcts(300), AlphaBeta(2400), PatternUct(300, (Pattern("F=friend", 1),))]
LATER = "(move Add (to (intersection (sites Empty) (sites Top))))"
each = pytest.mark.parametrize("agent", STRONG, ids=lambda agent: type(agent).__name__)


def decided_by_the_opening(play, **parts):
    """The first colour wins with a piece on A1 or B1, draws with one on C1, and otherwise loses."""

    def holds(site):
        return f"(= (who at:{site}) 1)"

    results = f"(if (or {holds(0)} {holds(1)}) (result P1 Win)) (if {holds(2)} (result P1 Draw))"
    end = f"(if (>= (count Turns) 4) {{ {results} }} (result P2 Win))"
    return load(play, board="(rectangle 2 5)", end=end, **parts)


@pytest.fixture(scope="module")
def pie():
    return decided_by_the_opening(
        f"(if (= (count Moves) 0) (move Add (to (sites Bottom))) {LATER})", meta="(swap)"
    )


def after(state, site):
    return state.play(next(move for move in state.moves() if move.target == site))


@each
def test_the_opener_makes_the_even_move(pie, agent):
    assert {agent.choose(pie.start(), seed).target for seed in range(4)} == {2}


@each
def test_the_second_seat_swaps_just_when_the_opening_is_strong(pie, agent):
    assert [agent.choose(after(pie.start(), site)).is_swap for site in (0, 1, 3, 4)] == [
        True,
        True,
        False,
        False,
    ]


def test_a_swap_that_the_rules_offer_after_a_turn_of_two_moves_is_found():
    first = "(move Add (to (intersection (sites Empty) (sites Bottom))) (then (if (= (count Moves) 1) (moveAgain))))"
    play = f"(if (< (count Moves) 2) {first} (or {LATER} (if (= (count Moves) 2) (move Swap Players P1 P2))))"
    results = decided_by_the_opening(play).match([Mcts(300)] * 2, 6, record=True)
    assert all(played.seats[:3].tolist() == [1, 1, 2] for played in results.transcripts)
    assert (results.ranks == 1.5).all()


def test_the_position_after_a_swap_is_weighed_apart():
    """The second colour wins on a site next to the last move, and so loses after a swap, which has no site."""
    near = "(intersection (sites Empty) (sites Around (last To)))"
    play = f"(priority (move Add (to {near})) (move Pass))"
    end = "(if (= (count Pieces P2) 1) (result P2 Win)) (if (= (count Moves) 3) (result P2 Loss))"
    (played,) = (
        load(f"(if (= (count Moves) 0) {PLACE} {play})", end=end, meta="(swap)")
        .match([Mcts(50)] * 2, 1, record=True)
        .transcripts
    )
    assert played.values[:2].tolist() == [-1, 1]


def test_only_a_strong_player_in_a_game_with_a_swap_pays_for_it(pie):
    def searches(game, agent):
        return seating.request(game._program, [agent] * 2, 0, 9).searches

    assert SwapRule in searches(pie, AlphaBeta(9))
    assert SwapRule not in searches(pie, Uct(9)) + searches(load(), Mcts(9))


@pytest.mark.slow
def test_hex_is_opened_away_from_the_centre_and_swapped_about_half_the_time():
    game = ludemes.load(Path(__file__).parents[2] / "seeds" / "hex.lud")
    played = game.match([Mcts(400)] * 2, 40, max_plies=60, record=True).transcripts
    assert 0.25 < np.mean([one.choices[1] == one.options[1] - 1 for one in played]) < 0.75
    assert np.mean([one.targets[0] in game.board.region("Outer") for one in played]) > 0.6
