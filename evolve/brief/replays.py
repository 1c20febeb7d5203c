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
        self.states = [game.start(played.start)]
        self.moves: list[Move] = []
        for choice in played.transcript.choices.tolist():
            self.moves.append(self.states[-1].moves()[choice])
            self.states.append(self.states[-1].play(self.moves[-1]))

    @cached_property
    def _positions(self) -> list[tuple[Piece, ...]]:
        return [state.pieces() for state in self.states]

    def pieces_needed(self) -> Census:
        """The most of each kind that were ever in play at once, hands included."""
        most = Census()
        for position in self._positions:
            most |= census(position)
        return most

    def has_capture(self) -> bool:
        return bool(self.captures())

    def captures(self) -> list[int]:
        """The plies that left the other side with fewer pieces on the board."""
        armies = [Counter[int | None]() for _ in self._positions]
        for army, position in zip(armies, self._positions, strict=True):
            for side, piece in self._sided(position):
                army[side] += piece.count
        pairs = enumerate(zip(self.states, pairwise(armies), strict=False))
        return [
            ply for ply, (state, (before, after)) in pairs if after[3 - state.mover] < before[3 - state.mover]
        ]

    def has_stack(self) -> bool:
        """A heap of shared pieces, as in a pit, is no stack."""
        on_board = (piece for position in self._positions for piece in position if piece.site < self._sites)
        return any(piece.level or (piece.count > 1 and owner(piece.name)) for piece in on_board)

    def is_possible_in(self, other: Game) -> bool:
        """Whether other rules allow the same moves, with the same effects and the same result."""
        try:
            states = list(self.states_in(other))
        except PlayError:
            return False
        return len(states) == len(self.states) and states[-1].ranks == self.states[-1].ranks

    def states_in(self, other: Game) -> Iterator[State]:
        """The same positions under other rules, for as long as they allow the same moves with the same effects."""
        yield (state := other.start(self._seed))
        for move, position in zip(self.moves, self._positions[1:], strict=True):
            alike = (each for each in state.moves() if _ends(each) == _ends(move))
            if not (
                found := next((after for after in map(state.play, alike) if after.pieces() == position), None)
            ):
                return
            yield (state := found)

    def _sided(self, position: tuple[Piece, ...]) -> Iterator[tuple[int | None, Piece]]:
        return ((owner(piece.name), piece) for piece in position if piece.site < self._sites)


def _ends(move: Move) -> tuple[object, ...]:
    return move.source, move.target, move.is_pass, move.is_swap
