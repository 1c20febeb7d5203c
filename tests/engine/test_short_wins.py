from functools import cache
from random import Random

import pytest

from engine.inspection import field_of
from engine.solving.short_wins import short_win
from tests.playing import load

ENDS = "(if (is Line 4) (result Mover Win)) (if (is Line 3) (result Mover Loss))"


def seat(state, player):
    return field_of(state, "seats")[player]


@cache
def wins(state, winner, plies):
    """By plain minimax."""
    if state.over:
        return [seat(state, player) for player in (1, 2) if state.ranks[player - 1] == 1] == [winner]
    outcomes = (wins(state.play(move), winner, plies - 1) for move in state.moves())
    return plies > 0 and (any if seat(state, state.mover) == winner else all)(outcomes)


def check(state, winner, plies, moves):
    afters = list(map(state.play, state.moves()))
    if state.over:
        assert not moves
    elif seat(state, state.mover) == winner:
        assert set(moves) == {place for place, after in enumerate(afters) if wins(after, winner, plies - 1)}
    else:
        assert len(moves) == 1
    for place, rest in moves.items():
        check(afters[place], winner, plies - 1, rest)


@pytest.mark.slow
def test_short_wins_are_those_of_minimax():
    game, chance, lengths = load(board="(square 4)", end=ENDS, meta="(swap)"), Random(0), set()
    for _ in range(60):
        state = game.start()
        while state.plies < 9 and not state.over:
            state = state.play(chance.choice(state.moves()))
        if not state.over:
            winner, found = seat(state, state.mover), short_win(state, 5, 10**9, 10**4)
            fewest = next((plies for plies in range(6) if wins(state, winner, plies)), None)
            assert (found and found.plies) == fewest
            lengths.add(fewest)
            if found:
                check(state, winner, found.plies, found.moves)
    assert None in lengths and len(lengths) > 3


def test_nothing_is_claimed_without_the_fuel_or_the_room():
    start = load(board="(square 4)", end="(if (is Line 3) (result Mover Win))").start()
    assert short_win(start, 5, 10**9, 1000).plies == 5
    assert [short_win(start, 5, fuel, 1000) for fuel in (0, 1000, 100_000)] == [None] * 3
    assert short_win(start, 5, 10**9, 3) is None
