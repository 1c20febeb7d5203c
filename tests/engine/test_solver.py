from functools import cache
from pathlib import Path

import numpy as np
import pytest

import ludemes
from engine import AlphaBeta, RandomAgent, Uct
from tests.playing import load

SEEDS = Path(__file__).parents[2] / "seeds"
LINE = "(if (is Line 3) (result Mover Win))"
STRIP = "(rectangle 2 3)"
PAIR = "(if (is Line 2 Orthogonal) (result Mover {}))"
TWICE = "(move Add (to (sites Empty)) (then (if (not (is Prev Mover)) (moveAgain))))"
SMALL_GAMES = {
    "a draw": {"board": STRIP, "end": LINE},
    "a win": {"board": STRIP, "end": PAIR.format("Win")},
    "misere": {"board": STRIP, "end": PAIR.format("Loss")},
    "two moves a turn": {"board": STRIP, "play": TWICE, "end": LINE},
    "two moves, misere": {"board": STRIP, "play": TWICE, "end": PAIR.format("Loss")},
    "swap": {"board": STRIP, "meta": "(swap)", "end": PAIR.format("Win")},
}


def minimax(limit):
    """The value of a state for the colour to move. After a swap, that colour is the other seat's."""

    @cache
    def value(state):
        return max(after(state, move) for move in state.moves())

    def after(state, move):
        following = state.play(move)
        if following.over:
            worth = 3 - 2 * following.ranks[state.mover - 1]
        elif following.plies >= limit:
            worth = 0
        else:
            worth = value(following) * (1 if following.mover == state.mover else -1)
        return -worth if move.is_swap else worth

    return value, after


@pytest.mark.slow
@pytest.mark.parametrize("solver", [Uct(100_000), AlphaBeta(100_000)], ids=["uct", "alphabeta"])
@pytest.mark.parametrize("limit", [2, 3, 20])
@pytest.mark.parametrize("name", SMALL_GAMES)
def test_proofs_and_choices_are_those_of_minimax(name, limit, solver):
    game, (value, after) = load(**SMALL_GAMES[name]), minimax(limit)
    checked = 0
    for agents in ([solver, RandomAgent()], [RandomAgent(), solver], [solver, solver]):
        for transcript in game.match(agents, 4, max_plies=limit, record=True).transcripts:
            state = game.start()
            for choice, rating in zip(transcript.choices, transcript.values, strict=True):
                move = state.moves()[choice]
                if not np.isnan(rating):
                    assert rating == value(state) == after(state, move)
                    checked += 1
                state = state.play(move)
    assert checked >= 16


def test_a_proof_ends_the_search():
    game = load(**SMALL_GAMES["a win"])
    small, large = (game.match([Uct(iterations)] * 2, 3).fuel for iterations in (5000, 50_000))
    assert large <= small < game.match([Uct(5000, solver=False)] * 2, 3).fuel / 10


def test_a_puzzle_is_solved():
    game = load(players="1", board="(square 3)", end=f"{LINE} (if (= (count Moves) 3) (result Mover Loss))")
    results = game.match([Uct(1000)], 5, record=True)
    assert (results.ranks == 1).all() and {t.values[0] for t in results.transcripts} == {1}


def test_an_untried_move_is_better_than_a_proven_loss():
    game = load(board="(rectangle 1 2)", end="(if (= (last To) 0) (result P1 Win)) (if True (result P2 Win))")
    assert (game.match([Uct(1), RandomAgent()], 20).ranks[:, 0] == 1).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    "make", [lambda: ludemes.load(SEEDS / "ur.lud"), lambda: load(players="3", board="(square 3)", end=LINE)]
)
def test_nothing_is_proven_under_chance_or_among_three(make):
    game = make()
    on, off = (game.match([Uct(20, solver)] * game.players, 2, record=True) for solver in (True, False))
    for first, second in zip(on.transcripts, off.transcripts, strict=True):
        np.testing.assert_array_equal(first.values, second.values)


def test_the_solver_wins_a_tactical_game():
    game, agents = ludemes.load(SEEDS / "squava.lud"), [Uct(200), Uct(200, solver=False)]
    wins = sum(
        (game.match(agents[::way], 50).seat_ranks[:, seat] == 1).sum() for seat, way in enumerate((1, -1))
    )
    assert wins > 65
