"""Where pieces stood when the game began."""

from __future__ import annotations

from engine.machine import CodeGen, Event, Field, FieldShape, FixedSites, Sites
from engine.machine.state.fields import WHAT
from engine.wasm import Element
from ludemes.catalogue.declaration import Feature, Fixed, ludeme
from ludemes.library.base import Region
from ludemes.library.clauses import PieceChoice
from ludemes.library.code import Code


def _note_opening(code: CodeGen) -> None:
    with code.range(len(code.setup.board)) as site:
        code[_OPENING][site] = code[WHAT][site]


_OPENING: Field = Field(
    "opening pieces",
    lambda setup: FieldShape(Element.holding(0, len(setup.pieces)), [0] * len(setup.board)),
    {Event.SET_UP: _note_opening},
)


@ludeme("sites Start")
class SitesStart(Region):
    """The sites of the board on which this piece stood, or was on top, when the game began."""

    piece: Fixed[PieceChoice]

    wants = (Feature.PIECES,)
    uses = {"piece": ("pieces",)}
    weight = 0
    english = "@ where {piece} stood at the start"

    def sites(self, code: Code) -> Sites:
        if isinstance(self.piece.pieces, tuple):
            self.warn(code, "(sites Start ...) is empty for a list of pieces")
            return FixedSites(code, ())
        what, opening = code.let(self.piece.number(code)), code[_OPENING]
        if what.constant in range(1, len(code.setup.pieces)) and not isinstance(self.piece.pieces, str):
            self.warn(code, "Ludii cannot load (sites Start ...) of a fixed number: give the piece's name")
        board = FixedSites(code, range(len(code.setup.board)))
        return board.where(
            lambda site: (what > 0) & (opening[site.assume(0, len(code.setup.board) - 1)] == what)
        )
