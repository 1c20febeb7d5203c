"""The three regular tilings: squares, hexagons and triangles."""

from __future__ import annotations

from enum import auto
from typing import Annotated, TypeAlias

from engine.board import SiteKind
from engine.board.generators import hexagonal, square, triangular
from engine.board.generators.lattice import Shape
from engine.board.generators.square import Diagonals
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Fixed, Interest, Kept, Named, Symbol, Typical, Usual, ludeme
from ludemes.catalogue.tags import BoardTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted
from ludemes.errors import LudemeError
from ludemes.library.base import unread_arguments
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.polygons import Outline

SquareSide: TypeAlias = Annotated[Dim, Typical(3, 10)]
LatticeSide: TypeAlias = Annotated[Dim, Typical(3, 7)]


class SquareShape(Symbol):
    Square = auto()
    Diamond = auto()
    Limping = auto()


@ludeme("square", BoardTag.PLAIN_SHAPE)
class Square(Graph):
    """Squares, `size` to a side. A limping board has one more column than rows."""

    shape: Annotated[SquareShape | None, Interest(0.2), Usual("Diamond")] = None
    size: SquareSide
    diagonals: Named[Fixed[Diagonals | None]] = None
    pyramidal: Named[Fixed[bool | None]] = None

    exclusive = (("diagonals", "pyramidal"),)
    weight = 2

    def design(self, use: SiteKind) -> Plan:
        rows = self.size.value_of()
        if self.shape is SquareShape.Diamond:
            if self.pyramidal:
                raise LudemeError("a diamond cannot be pyramidal", self.place, "drop one of the two")
            return square.diamond(rows, self.diagonals)
        columns = rows + 1 if self.shape is SquareShape.Limping else rows
        if self.pyramidal:
            return square.pyramid(rows, columns, use)
        return square.rectangle(rows, columns, use, self.diagonals)

    def in_english(self, say: Narrator) -> str:
        size = self.size.value_of()
        grid = f"a grid of {size} by {size + (self.shape is SquareShape.Limping)} {say.noun}s"
        if self.shape is SquareShape.Diamond:
            grid = f"a diamond of squares, {size} to a side"
        return grid + say.fill(
            self, "[, with {diagonals} diagonal lines][{pyramidal?}, as the base of a pyramid]"
        )


@ludeme("square", BoardTag.PLAIN_SHAPE)
class CustomSquare(Graph):
    """Squares inside a polygon, or inside a path with sides of these lengths."""

    outline: Outline | tuple[SquareSide, ...]
    diagonals: Named[Diagonals | None] = None

    english = "a grid of squares whose border is {outline:border}[, with {diagonals} diagonal lines]"

    def design(self, use: SiteKind) -> Plan:
        if isinstance(self.outline, Outline):
            return square.clipped(self.outline.polygon(), self.diagonals)
        return square.clipped(square.from_sides([side.value_of() for side in self.outline]), self.diagonals)


@ludeme("rectangle", BoardTag.PLAIN_SHAPE)
class Rectangle(Graph):
    """Squares in rows and columns."""

    rows: SquareSide
    columns: Kept[SquareSide | None] = None
    diagonals: Named[Fixed[Diagonals | None]] = None

    weight = 1
    idioms = ("(rectangle 6 8)", "(rectangle 8 6)")

    def design(self, use: SiteKind) -> Plan:
        columns = self.columns or self.rows
        return square.rectangle(self.rows.value_of(), columns.value_of(), use, self.diagonals)

    def in_english(self, say: Narrator) -> str:
        grid = f"a grid of {counted(say(self.rows), 'row')} and {counted(say(self.columns or self.rows), 'column')}"
        return grid + say.fill(self, "[, with {diagonals} diagonal lines]")


@ludeme("hex", BoardTag.PLAIN_SHAPE)
class Hex(Graph):
    """Hexagons, `size` to a side. Hexagons, prisms and rectangles take a second size."""

    shape: Annotated[Shape | None, Interest(0.7), Usual("Diamond", "Triangle", "Limping")] = None
    size: LatticeSide
    second: Kept[LatticeSide | None] = None

    weight = 3
    english = "a {shape:shape|hexagon} made of hexagons, {size}[ by {second}] to a side"

    def design(self, use: SiteKind) -> Plan:
        second = self.second.value_of() if self.second else None
        return hexagonal.shaped(self.shape or Shape.Hexagon, self.size.value_of(), second)

    def unread(self) -> list[str]:
        if self.shape in (None, Shape.Hexagon, Shape.Prism, Shape.Rectangle):
            return []
        return unread_arguments(self, ["second"], f"as a {self.shape}")


@ludeme("hex", BoardTag.PLAIN_SHAPE)
class CustomHex(Graph):
    """Hexagons inside a polygon, or inside a path with sides of these lengths."""

    outline: Outline | tuple[LatticeSide, ...]

    english = "a field of hexagons whose border is {outline:border}"

    def design(self, use: SiteKind) -> Plan:
        if isinstance(self.outline, Outline):
            return hexagonal.clipped(self.outline.polygon())
        return hexagonal.from_sides([side.value_of() for side in self.outline])


@ludeme("tri", BoardTag.PLAIN_SHAPE)
class Tri(Graph):
    """Triangles, `size` to a side. Prisms and rectangles take a second size."""

    shape: Kept[Shape | None] = None
    size: LatticeSide
    second: Kept[LatticeSide | None] = None

    weight = 0.7
    idioms = ("(tri Hexagon 3)",)
    english = "a {shape:shape|triangle} made of triangles, {size}[ by {second}] to a side"

    def design(self, use: SiteKind) -> Plan:
        second = self.second.value_of() if self.second else None
        return triangular.shaped(self.shape or Shape.Triangle, self.size.value_of(), second, use)

    def unread(self) -> list[str]:
        if self.shape in (Shape.Prism, Shape.Rectangle):
            return []
        return unread_arguments(self, ["second"], f"as a {self.shape or Shape.Triangle}")


@ludeme("tri", BoardTag.PLAIN_SHAPE)
class CustomTri(Graph):
    """Triangles inside a polygon, or inside a path with sides of these lengths."""

    outline: Outline | tuple[LatticeSide, ...]

    english = "a field of triangles whose border is {outline:border}"

    def design(self, use: SiteKind) -> Plan:
        if isinstance(self.outline, Outline):
            return triangular.clipped(self.outline.polygon())
        return triangular.from_sides([side.value_of() for side in self.outline])
