"""What stands on the sites of a position."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.appearance import Appearance
from engine.board import SiteKind
from engine.board.drawing.theme import Style
from engine.machine import NEUTRAL, Setup
from engine.machine.pieces.large_pieces import cells_under
from engine.machine.state.setup import NO_PIECE, PieceType


@dataclass(frozen=True)
class Piece:
    """What stands on a site. Get one from `State.pieces`.

    Attributes:
        kind: The kind of site.
        site: Its number. Hands are cells, numbered after the board.
        level: The place in a stack, from 0 at the bottom.
        name: The piece's name, with its owner's number: "Pawn1".
        count: How many of it there are.
        state: The number that the rules keep with it.

    Examples:
        >>> import ludemes
        >>> piece = ludemes.load("seeds/breakthrough.lud").start().pieces()[0]
        >>> piece.name, piece.site
        ('Pawn1', 0)
    """

    kind: SiteKind
    site: int
    level: int
    name: str
    count: int
    state: int


class Piles(dict[int, list[Piece]]):
    """The pieces in each slot that holds any, from the bottom up."""

    def __init__(self, setup: Setup, appearance: Appearance, pieces: Iterable[Piece]) -> None:
        self._setup, self._appearance = setup, appearance
        self._types = {piece.name: piece for piece in setup.pieces}
        for piece in sorted(pieces, key=lambda piece: piece.level):
            slots = setup.slots.get(piece.kind, ())
            self.setdefault(slots[piece.site] if piece.site < len(slots) else piece.site, []).append(piece)

    def type_of(self, piece: Piece) -> PieceType:
        return self._types.get(piece.name, NO_PIECE)

    def is_seed(self, piece: Piece) -> bool:
        return is_seed(self._setup, self._appearance, self.type_of(piece))

    def cells_under(self, slot: int) -> Sequence[int]:
        """What the top piece covers, if it is a large one on the board."""
        board, top = self._setup.board, self[slot][-1]
        walks = self.type_of(top).walks
        return cells_under(board, walks, slot, top.state) if walks and slot < len(board) else ()


def is_seed(setup: Setup, appearance: Appearance, piece: PieceType) -> bool:
    """Seeds are drawn as a heap. A count of no piece at all is one of seeds."""
    return not piece.name or (appearance.style is Style.PITS and not NEUTRAL < piece.owner < setup.shared)
