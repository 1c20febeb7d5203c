"""What happened in a game that was played: the pieces that it took, and the mechanisms that it used."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from engine import Game, Move, Piece, PlayError, State
from evolve.brief.equipment import Census, census, owner
from evolve.judge.evidence import Played


class Replay:
    def __init__(self, game: Game, played: Played) -> None:
        assert played.transcript is not None
        self._sites, self._seed = len(game.board), played.start
        self._states = [game.start(played.start)]
        self._moves: list[Move] = []
        for choice in played.transcript.choices.tolist():
            self._moves.append(self._states[-1].moves()[choice])
            self._states.append(self._states[-1].play(self._moves[-1]))

    @cached_property
    def _positions(self) -> list[tuple[Piece, ...]]:
        return [state.pieces() for state in self._states]

    def pieces_needed(self) -> Census:
        """The most of each kind that were ever in play at once, hands included."""
        most = Census()
        for position in self._positions:
            most |= census(position)
        return most

    def has_capture(self) -> bool:
        """Whether some move left the other side with fewer pieces on the board."""
        armies = [Counter[int | None]() for _ in self._positions]
        for army, position in zip(armies, self._positions, strict=True):
            for side, piece in self._sided(position):
                army[side] += piece.count
        pairs = zip(self._states, pairwise(armies), strict=False)
        return any(after[3 - state.mover] < before[3 - state.mover] for state, (before, after) in pairs)

    def has_stack(self) -> bool:
        """A heap of shared pieces, as in a pit, is no stack."""
        on_board = (piece for position in self._positions for piece in position if piece.site < self._sites)
        return any(piece.level or (piece.count > 1 and owner(piece.name)) for piece in on_board)

    def is_possible_in(self, other: Game) -> bool:
        """Whether other rules allow the same moves, with the same effects and the same result."""
        try:
            state: State | None = other.start(self._seed)
            for move, position in zip(self._moves, self._positions[1:], strict=True):
                assert state is not None
                alike = (each for each in state.moves() if _ends(each) == _ends(move))
                state = next((after for after in map(state.play, alike) if after.pieces() == position), None)
                if state is None:
                    return False
        except PlayError:
            return False
        return state is not None and state.ranks == self._states[-1].ranks

    def _sided(self, position: tuple[Piece, ...]) -> Iterator[tuple[int | None, Piece]]:
        return ((owner(piece.name), piece) for piece in position if piece.site < self._sites)


def _ends(move: Move) -> tuple[object, ...]:
    return move.source, move.target, move.is_pass, move.is_swap
