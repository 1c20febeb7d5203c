"""Outlines written as lists of corners."""

from __future__ import annotations

from engine.board.polygon import Polygon
from ludemes.catalogue.declaration import Ludeme, Named, ludeme
from ludemes.errors import LudemeError
from ludemes.library.boards.reals import Real


class Outline(Ludeme):
    """A closed path in the plane."""

    def polygon(self) -> Polygon:
        raise NotImplementedError


@ludeme("poly")
class Poly(Outline):
    """A polygon through `{x y}` corners, repeated `rotns:` times around the origin."""

    corners: tuple[tuple[Real, ...], ...]
    rotns: Named[int | None] = None

    def polygon(self) -> Polygon:
        if any(len(corner) != 2 for corner in self.corners):
            raise LudemeError("a polygon's corner needs two numbers", self.place, "write each as {x y}")
        corners = [(x.value_of(), y.value_of(), 0.0) for x, y in self.corners]
        return Polygon(corners).repeated(self.rotns or 1)
