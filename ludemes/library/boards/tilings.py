"""Tilings beyond the three regular ones."""

from __future__ import annotations

from enum import auto
from typing import Annotated, TypeAlias

from engine.board import SiteKind
from engine.board.generators import brick, celtic, quadhex, semiregular
from engine.board.generators.semiregular import Tiling
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Fixed, Interest, Kept, Named, Symbol, Typical, Usual, ludeme
from ludemes.library.base import unread_arguments
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.polygons import Outline

Motifs: TypeAlias = Annotated[Dim, Typical(2, 4)]
Side: TypeAlias = Annotated[Dim, Typical(3, 7)]

_FITTED = (Tiling.T3464, Tiling.T3636, Tiling.T33344, Tiling.T488)
"""The tilings that take a second size, or any outline."""


@ludeme("tiling")
class SemiRegular(Graph):
    """A tiling by several regular polygons, `size` motifs to a side."""

    tiling: Tiling
    size: Motifs
    second: Kept[Motifs | None] = None

    weight = 5
    idioms = (
        "(tiling T3464 2)",
        "(tiling T488 5)",
        "(tiling T3636 3)",
        "(tiling T33434 3)",
        "(tiling T33344 4)",
        "(tiling T4612 2)",
    )
    english = "a tiling of {tiling:tiling}, {size}[ by {second}] motifs to a side"

    def design(self, use: SiteKind) -> Plan:
        second = self.second.value_of() if self.second else None
        return semiregular.sized(self.tiling, self.size.value_of(), second)

    def unread(self) -> list[str]:
        return [] if self.tiling in _FITTED else unread_arguments(self, ["second"], f"with {self.tiling}")


@ludeme("tiling")
class CustomSemiRegular(Graph):
    """A tiling by several regular polygons inside a polygon, or inside a path with sides of these lengths."""

    tiling: Fixed[Tiling]
    outline: Outline | tuple[Motifs, ...]

    english = "a tiling of {tiling:tiling} whose border is {outline:border}"

    def design(self, use: SiteKind) -> Plan:
        if isinstance(self.outline, Outline):
            return semiregular.clipped(self.tiling, self.outline.polygon())
        return semiregular.from_sides(self.tiling, [side.value_of() for side in self.outline])

    def unread(self) -> list[str]:
        if self.tiling in _FITTED or (self.tiling is Tiling.T33434 and isinstance(self.outline, Outline)):
            return []
        return unread_arguments(self, ["outline"], f"with {self.tiling}")


class BrickShape(Symbol):
    Square = auto()
    Rectangle = auto()
    Diamond = auto()
    Prism = auto()
    Spiral = auto()
    Limping = auto()


@ludeme("brick")
class Brick(Graph):
    """Bricks two units long. `trim:` halves those that stick out, but makes no difference to a spiral.

    Only squares and rectangles take a second size.
    """

    shape: Annotated[BrickShape | None, Interest(0.5), Usual("Diamond", "Spiral")] = None
    size: Side
    second: Kept[Side | None] = None
    trim: Named[Kept[bool | None]] = None

    weight = 0.7
    idioms = ("(brick 6 trim:True)", "(brick Spiral 5)")
    english = "a {shape:shape|wall} of bricks, of size {size}[ by {second}][{trim?}, with the ends trimmed]"

    def design(self, use: SiteKind) -> Plan:
        size, trim = self.size.value_of(), bool(self.trim)
        match self.shape:
            case BrickShape.Spiral:
                return brick.spiral(size)
            case BrickShape.Diamond | BrickShape.Prism:
                return brick.diamond(size, trim=trim)
            case BrickShape.Limping:
                return brick.wall(size, size + 1, trim=trim)
            case _:
                return brick.wall(size, (self.second or self.size).value_of(), trim=trim)

    def unread(self) -> list[str]:
        if self.shape in (None, BrickShape.Square, BrickShape.Rectangle):
            return []
        names = ["second", "trim"] if self.shape is BrickShape.Spiral else ["second"]
        return unread_arguments(self, names, f"as a {self.shape}")


@ludeme("celtic")
class Celtic(Graph):
    """The grid of a Celtic knot, with rows and columns of squares on their points."""

    rows: Side
    columns: Kept[Side | None] = None

    weight = 0.1
    english = "the grid of a Celtic knot, of size {rows}[ by {columns}]"

    def design(self, use: SiteKind) -> Plan:
        return celtic.rectangle(self.rows.value_of(), (self.columns or self.rows).value_of())


@ludeme("celtic")
class CustomCeltic(Graph):
    """The grid of a Celtic knot inside a polygon, or inside a path with sides of these lengths."""

    outline: Outline | tuple[Side, ...]

    english = "the grid of a Celtic knot whose border is {outline:border}"

    def design(self, use: SiteKind) -> Plan:
        if isinstance(self.outline, Outline):
            return celtic.clipped(self.outline.polygon())
        return celtic.from_sides([side.value_of() for side in self.outline])


@ludeme("quadhex")
class Quadhex(Graph):
    """A hexagon of four-sided cells, `layers` deep. `thirds:` parts it into three."""

    layers: Motifs
    thirds: Named[Fixed[bool | None]] = None

    weight = 0.7
    english = "a hexagon of four-sided cells, {layers} deep[{thirds?}, parted into thirds]"

    def design(self, use: SiteKind) -> Plan:
        return quadhex.quadhex(self.layers.value_of(), thirds=bool(self.thirds))
