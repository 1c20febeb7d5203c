"""Boards whose opposite sides are joined. Ludii has none."""

from __future__ import annotations

from engine.board import BoardError, SiteKind, wrapping
from engine.board.generators.lattice import Shape
from engine.board.plan import Plan
from engine.board.wrapping import Wrapping
from ludemes.catalogue.declaration import ludeme
from ludemes.catalogue.tags import BoardTag
from ludemes.english.narrator import Narrator
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.regular import Hex, Rectangle, Square, SquareShape


@ludeme("wrap", BoardTag.NEW_PATTERN, BoardTag.SAME_SITES)
class Wrap(Graph):
    """A square or hex board with opposite sides joined, so that play runs off one and on at the other."""

    surface: Wrapping
    graph: Graph

    weight = 0.4
    beyond_ludii = True
    outermost = True

    def design(self, use: SiteKind) -> Plan:
        flat = self.graph.plan(use)
        match self.graph:
            case Square(
                shape=None | SquareShape.Square | SquareShape.Limping, diagonals=None, pyramidal=None | False
            ):
                rows = self.graph.size.value_of()
                columns = rows + (self.graph.shape is SquareShape.Limping)
                return wrapping.squares(flat, rows, columns, self.surface, use)
            case Rectangle(rows=height, columns=width, diagonals=None):
                return wrapping.squares(
                    flat, height.value_of(), (width or height).value_of(), self.surface, use
                )
            case Hex(shape=Shape.Diamond, size=size):
                return wrapping.hex_diamond(flat, size.value_of(), self.surface, use)
            case Hex(shape=None | Shape.Hexagon, size=size, second=None):
                return wrapping.hex_hexagon(flat, size.value_of(), self.surface, use)
        raise BoardError(
            "the sides of this graph cannot be joined",
            "wrap (square n), (square Limping n) or (rectangle m n), without diagonals; (hex Diamond n); or (hex n)",
        )

    def in_english(self, say: Narrator) -> str:
        joins = {
            Wrapping.Cylinder: "one pair of opposite sides joined, as on a cylinder",
            Wrapping.Torus: "all its opposite sides joined, as on a torus",
        }.get(self.surface, "its opposite sides joined with a twist, as on a projective plane")
        return f"{say(self.graph)}, with {joins}, so that play runs off one side and on at the other"
