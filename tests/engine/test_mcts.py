"""Mcts: its tactics, what it learns, and its limits. tests/engine/test_seating.py has what all agents share."""

from pathlib import Path

import numpy as np
import pytest

import ludemes
from engine import Mcts, OutOfFuel, RandomAgent, Uct
from engine.agents.mcts import brain
from engine.head_to_head import head_to_head
from tests.playing import load

SEEDS = Path(__file__).parents[2] / "seeds"
THREE = "(if (is Line 3) (result Mover Win))"
CAPTURE = "(move Step (to if:(not (is Friend (who at:(to)))) (apply (remove (to)))))"
ARMIES = {"equipment": f'(piece "Disc" Each {CAPTURE})', "Disc1": "A1 B1 C1 D1 E1", "Disc2": "A5 B5 C5 D5 E5"}


def chosen(game, agent, seeds=range(5)):
    return {game.board.label(agent.choose(game.start(), seed).target) for seed in seeds}


def test_it_takes_a_win_among_more_moves_than_it_has_iterations():
    assert chosen(load(board="(square 12)", end=THREE, Disc1="A1 B1", Disc2="E5 F5"), Mcts(1)) == {"C1"}


def test_it_blocks_a_loss():
    assert chosen(load(board="(square 6)", end=THREE, Disc2="A1 B1"), Mcts(150)) == {"C1"}


def test_it_never_makes_a_move_that_loses_at_once():
    game = load(board="(rectangle 1 7)", end=THREE.replace("Win", "Loss"), Disc1="B1 C1 E1", Disc2="G1")
    assert chosen(game, Mcts(1)) == {"F1"}


def test_it_proves_a_double_threat_and_stops():
    results = load(board="(square 4)", end=THREE, Disc1="B2").match([Mcts(1_000_000)] * 2, 3, record=True)
    assert [played.values.tolist() for played in results.transcripts] == [[1, -1, 1]] * 3
    assert results.fuel < 100_000_000


def test_it_proves_tic_tac_toe_drawn():
    results = load(board="(square 3)", end=THREE).match([Mcts(100_000)] * 2, 2, record=True)
    assert (results.ranks == 1.5).all()
    assert all(
        abs(played.values[0]) < 0.1 and (played.values[1:8] == 0).all() for played in results.transcripts
    )


@pytest.mark.parametrize("name", ["hex", "breakthrough", "kalah", pytest.param("ur", marks=pytest.mark.slow)])
def test_its_values_are_for_the_mover(name):
    results = ludemes.load(SEEDS / f"{name}.lud").match([Mcts(12)] * 2, 8, record=True)
    lasts = []
    for played, ranks in zip(results.transcripts, results.seat_ranks, strict=True):
        assert np.nanmax(abs(played.values)) <= 1
        agreement = played.values * (3 - 2 * ranks[played.seats - 1])
        lasts += agreement[played.options > 1][-6:].tolist()
    assert np.mean(lasts) > 0.3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "own", "other"),
    [("gomoku", 50, 90), ("knightthrough", 40, 110), ("kalah", 40, 80), ("ur", 3, 12)],
)
def test_it_beats_uct_with_less_fuel(name, own, other):
    result = head_to_head(ludemes.load(SEEDS / f"{name}.lud"), Mcts(own), Uct(other), 20, 0)
    assert result.score >= 0.75 and result.fuel[0] < result.fuel[1]


def test_it_wins_material_when_no_playout_ends():
    game, left = load("(forEach Piece)", **ARMIES), []
    for played in game.match([Mcts(3), RandomAgent()], 4, max_plies=60, record=True).transcripts:
        state = game.start()
        for choice in played.choices:
            state = state.play(state.moves()[choice])
        assert not state.over
        left += [piece.name for piece in state.pieces()]
    assert left.count("Disc1") >= 12 and left.count("Disc2") <= 4


@pytest.mark.slow
def test_it_learns_that_pieces_are_a_burden():
    end = "(if (>= (count Moves) 40) (byScore {(score P1 (count Pieces P2)) (score P2 (count Pieces P1))}))"
    assert (
        head_to_head(load("(forEach Piece)", end=end, **ARMIES), Mcts(30), RandomAgent(), 20, 0).score >= 0.85
    )


@pytest.mark.parametrize("seat", range(3))
def test_it_wins_among_three(seat):
    agents = [Mcts(60) if place == seat else RandomAgent() for place in range(3)]
    game = load(players="3", board="(square 6)", end="(if (is Line 4) (result Mover Win))")
    assert (game.match(agents, 10).seat_ranks[:, seat] == 1).sum() >= 9


def test_it_solves_a_puzzle():
    end = "(if (is Line 4) (result P1 Win)) (if (>= (count Moves) 4) (result P1 Loss))"
    assert (load(players="1", board="(square 4)", end=end).match([Mcts(1000)], 5).ranks == 1).all()


def test_a_lucky_win_does_not_outweigh_better_odds():
    def wins(site, odds):
        return f"(if (and (= (last To) {site}) (< (value Random (range 0 9)) {odds})) (result P1 Win))"

    end = " ".join([*(wins(site, 9 if site == 2 else 3) for site in range(4)), "(if True (result P2 Win))"])
    assert chosen(load(board="(rectangle 1 4)", end=end), Mcts(200), range(12)) == {"C1"}


def test_a_game_depends_only_on_the_seed_and_its_number():
    game, agents = ludemes.load(SEEDS / "breakthrough.lud"), [Mcts(10), Mcts(20)]
    first = game.match(agents, 3, 5, record=True)
    game.match(agents[::-1], 2, 6)
    again = game.match(agents, 3, 5, record=True)
    assert first.fuel == again.fuel
    assert first.transcripts[2].values.tobytes() == again.transcripts[2].values.tobytes()


def test_a_weak_seat_does_not_profit_from_a_strong_one():
    game = load(board="(square 4)", end="(if (is Line 4) (result Mover Win))")
    played = game.match([Mcts(300), Mcts(1)], 10, record=True).transcripts
    # One playout of its own can only end in a win, a draw or a loss.
    assert {one.values[1] for one in played} <= {-1, 0, 1}


def test_fuel_bounds_it():
    with pytest.raises(OutOfFuel):
        load(board="(square 9)", end=THREE.replace("3", "5")).match([Mcts(10_000_000)] * 2, 1, fuel=5_000_000)


@pytest.mark.parametrize("name", ["connect-four", "breakthrough"])
def test_it_plays_on_when_its_tree_is_full(monkeypatch, name):
    monkeypatch.setattr(brain, "_MOST_ROOM", 60_000)
    assert head_to_head(ludemes.load(SEEDS / f"{name}.lud"), Mcts(120), RandomAgent(), 6, 0).score == 1


def test_its_budget_is_checked():
    with pytest.raises(ValueError, match="iterations must be a whole number from 1"):
        Mcts(0)
