"""Outlines that cut a board out of an endless tiling."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from engine.board.errors import MAX_SIDE, BoardError, require_room
from engine.board.plane import Point, as_array, encloses, heading, turned, turns_left

MAX_CORNERS = 500
MARGIN = 0.1


class Polygon:
    """A closed path in the plane. Written clockwise, it takes in the points on its border."""

    def __init__(self, corners: Sequence[Point]) -> None:
        if not corners:
            raise BoardError("this polygon has no corners", "give it 3 or more")
        require_room(len(corners), MAX_CORNERS, "corners in a polygon")
        self.corners = tuple(corners)

    def repeated(self, times: int) -> Polygon:
        """These corners, then copies turned evenly about the origin. A negative count runs backwards."""
        require_room(len(self.corners) * abs(times), MAX_CORNERS, "corners in a polygon")
        motif = self.corners[::-1] if times < 0 else self.corners
        corners = list(motif)
        for copy in range(1, abs(times)):
            corners += [turned(corner, math.tau / times * copy) for corner in motif]
        return Polygon(corners)

    def inflated(self) -> Polygon:
        """Nudges each corner to the left of the path, which is outward if the path runs clockwise."""
        ring = self.corners
        nudged = []
        for before, corner, after in zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True):
            push = -MARGIN if turns_left(before, corner, after) else MARGIN
            (ax, ay, _), (bx, by, _) = heading(before, corner), heading(after, corner)
            nudged.append(
                (corner[0] + (ax * push + bx * push) / 2, corner[1] + (ay * push + by * push) / 2, 0.0)
            )
        return Polygon(nudged)

    def window(self, margin: int) -> tuple[range, range]:
        """The rows and columns that Ludii searches for a tiling's places: those around the bounds."""

        def span(axis: int) -> tuple[int, int]:
            values = [corner[axis] for corner in self.corners]
            return int(min(values)) - margin, int(max(values)) + margin + 1

        (bottom, top), (left, right) = span(1), span(0)
        require_room(max(top - bottom, right - left), MAX_SIDE, "units across a polygon")
        return range(bottom, top), range(left, right)

    def select(self, place: Callable[[int, int], Point], margin: int) -> list[Point]:
        """The places of a tiling, given by row and column, that lie inside."""
        rows, columns = self.window(margin)
        points = [place(row, column) for row in rows for column in columns]
        return [points[index] for index in self.inside(points)]

    def inside(self, points: Sequence[Point]) -> list[int]:
        """The places in a list of the points that lie inside."""
        return [int(index) for index in encloses(self.corners, as_array(points)).nonzero()[0]]
