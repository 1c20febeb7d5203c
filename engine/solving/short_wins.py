"""Wins that are forced within a few plies, with every way to get them."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from engine.errors import LudogenError, OutOfFuel
from engine.solving import scope
from engine.solving.prover import Prover, prover_for, seat_to_move
from engine.solving.values import outcome
from engine.state import State

WinningMoves: TypeAlias = dict[int, "WinningMoves"]
"""By place in `State.moves()`, with what follows each. A finished game has none."""


class ShortWin(NamedTuple):
    plies: int
    """The fewest that are enough against any defence."""
    moves: WinningMoves
    """The winner has each move that wins within those plies, and the loser one that holds out longest."""


class _Overgrown(LudogenError):
    """Too many moves win for all to be listed."""


def short_win(state: State, most_plies: int, fuel: int, most_moves: int) -> ShortWin | None:
    """For the seat to move. None if it has none, or the fuel or `most_moves` runs out before all is proved."""
    scope.refuse_unsolvable(state, None)
    with prover_for(state, fuel, None) as prover:
        finder = _Finder(prover, seat_to_move(state), most_moves)
        try:
            plies = finder.fewest_plies(state, most_plies)
            return ShortWin(plies, finder.moves(state, plies)) if plies else None
        except (_Overgrown, OutOfFuel):
            return None


class _Finder:
    def __init__(self, prover: Prover, winner: int, most_moves: int) -> None:
        self._prover, self._winner, self._moves_left = prover, winner, most_moves

    def fewest_plies(self, state: State, most: int) -> int | None:
        return next((plies for plies in range(most + 1) if self._wins(state, plies)), None)

    def moves(self, state: State, plies: int) -> WinningMoves:
        self._moves_left -= 1
        if self._moves_left < 0:
            raise _Overgrown
        afters = dict(enumerate(map(state.play, state.moves())))
        if seat_to_move(state) == self._winner:
            places = [place for place, after in afters.items() if self._wins(after, plies - 1)]
        else:
            places = sorted(afters, key=lambda place: -(self.fewest_plies(afters[place], plies - 1) or 0))[:1]
        return {place: self.moves(afters[place], plies - 1) for place in places}

    def _wins(self, state: State, plies: int) -> bool:
        if state.over:
            return outcome(state) == (1 if seat_to_move(state) == self._winner else -1)
        return plies > 0 and self._prover.wins_within(state, self._winner, plies)
