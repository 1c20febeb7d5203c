"""Outlines written as lists of corners."""

from __future__ import annotations

from collections.abc import Sequence

from engine.board import BoardError
from engine.board.polygon import Polygon
from ludemes.catalogue.declaration import Named, ludeme
from ludemes.english.narrator import Narrator, Worded
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.reals import Real


class Outline(Worded):
    """A closed path in the plane."""

    corners: Sequence[Sequence[Dim | Real]]
    rotns: int | None

    unspoken = ("corners", "rotns")

    def polygon(self) -> Polygon:
        if any(len(corner) != 2 for corner in self.corners):
            raise BoardError("a polygon's corner needs two numbers", "write each as {x y}")
        return Polygon([(x.value_of(), y.value_of(), 0.0) for x, y in self.corners]).repeated(self.rotns or 1)

    def in_english(self, say: Narrator) -> str:
        return "an outline that the picture shows"


@ludeme("poly")
class WholePoly(Outline):
    """A polygon whose corners are all whole numbers, so that division in them rounds towards zero."""

    corners: tuple[tuple[Dim, ...], ...]
    rotns: Named[int | None] = None


@ludeme("poly")
class Poly(Outline):
    """A polygon through `{x y}` corners, repeated `rotns:` times around the origin."""

    corners: tuple[tuple[Real, ...], ...]
    rotns: Named[int | None] = None
