"""Playing on a bare table."""

from __future__ import annotations

from enum import auto

from engine.board import SiteKind
from engine.board.plan import Plan
from engine.machine import Trait
from ludemes.catalogue.declaration import Fixed, Named, Symbol, ludeme
from ludemes.library.boards.dims import Dim, DimLiteral
from ludemes.library.boards.kinds import BoardItem
from ludemes.library.boards.regular import Hex, Square, Tri


class TableTiling(Symbol):
    Square = auto()
    Hexagonal = auto()
    Triangular = auto()


_GRAPHS: dict[TableTiling, type[Square | Hex | Tri]] = {
    TableTiling.Square: Square,
    TableTiling.Hexagonal: Hex,
    TableTiling.Triangular: Tri,
}


@ludeme("boardless")
class Boardless(BoardItem):
    """A table to lay tiles on. It is a board all the same: 41 cells a side by default, or 21 for hexagons."""

    tiling: Fixed[TableTiling]
    size: Fixed[Dim | None] = None
    large_stack: Named[Fixed[bool | None]] = None

    weight = 0
    english = "there is no board: pieces are laid on a table, on a {tiling} grid[ of size {size}]"
    unspoken = ("large_stack",)

    def traits(self) -> Trait:
        return super().traits() | Trait.BOARDLESS

    def played_on(self) -> SiteKind:
        return SiteKind.Cell

    def plan(self) -> Plan:
        usual = DimLiteral(value=21 if self.tiling is TableTiling.Hexagonal else 41)
        size = usual if self.size is None else self.size
        return _GRAPHS[self.tiling](size=size, place=self.place).plan(SiteKind.Cell)
