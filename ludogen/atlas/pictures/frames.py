"""Two ways to give each game a line of its own, with its name at the end: rows for a few, a wheel for many.

A `slot` counts the lines. A `depth` runs along one, from 0 at the root to 1 at the names.
"""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Polygon

from ludogen.atlas.pictures.canvas import Canvas, Spot, short

MOST_ROWS = 50


class RowFrame(Canvas):
    scale = 1.0
    """How much larger than usual a caption must be, to be read when the whole picture is in view."""

    def __init__(self, games: int, span: float) -> None:
        super().__init__(span, games * min(max(520 / games, 15), 28))
        self._span = span
        self.axes.set(xlim=(0, 1), ylim=(games - 0.5, -0.5), xticks=[], yticks=[], frame_on=False)
        self.axes.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=11)

    def at(self, slot: float, depth: float) -> Spot:
        return depth, slot

    def across(self, start: float, end: float, depth: float) -> list[Spot]:
        return [self.at(start, depth), self.at(end, depth)]

    def bend(self, start: Spot, end: Spot) -> Spot:
        """The control point of a curve between two places, each a slot and a depth."""
        if start[1] == end[1]:
            bulge = min((36 + 20 * abs(start[0] - end[0])) / self._span, 2 * end[1])
            return self.at((start[0] + end[0]) / 2, end[1] - bulge)
        return self.at(end[0], 0.75 * start[1] + 0.25 * end[1])

    def rule(self, captions: Mapping[float, str]) -> None:
        """Draws a line across all slots at each depth, with its caption."""
        self.axes.set_xticks(list(captions), list(captions.values()))
        self.axes.grid(axis="x")

    def name(self, slot: int, name: str, colour: str) -> list[Artist]:
        (band,) = self.axes.plot(
            1 + 12 / self._span, slot, "|", color=colour, markersize=12, markeredgewidth=5
        )
        return [band, self.axes.text(1 + 20 / self._span, slot, short(name), va="center_baseline")]


class WheelFrame(Canvas):
    _GAP = math.radians(16)
    """Left open at the top, for captions."""

    def __init__(self, games: int) -> None:
        self._step = (math.tau - self._GAP) / (games - 1)
        self._radius = max(14 / self._step, 280)
        self.scale = max(self._radius / 300, 1)
        super().__init__(2 * self._radius, 2 * self._radius, "polar")
        self.axes.set(theta_zero_location="N", theta_direction=-1, rlabel_position=0, frame_on=False)
        self.axes.set(ylim=(0, 1), xticks=[], yticks=[])

    def at(self, slot: float, depth: float) -> Spot:
        return self._GAP / 2 + slot * self._step, depth

    def across(self, start: float, end: float, depth: float) -> list[Spot]:
        degrees = math.ceil(math.degrees((end - start) * self._step))
        return [self.at(slot, depth) for slot in np.linspace(start, end, degrees + 1)]

    def bend(self, start: Spot, end: Spot) -> Spot:
        turn = math.remainder((end[0] - start[0]) * self._step, math.tau)
        inward = 1 - abs(turn) / math.pi
        if start[1] == end[1]:
            return self.at(start[0] + turn / self._step / 2, (end[1] - 20 / self._radius) * inward)
        return self.at(start[0] + turn / self._step * 0.7, start[1] * inward)

    def rule(self, captions: Mapping[float, str]) -> None:
        self.axes.set_yticks(list(captions), list(captions.values()), ha="center", fontsize=11 * self.scale)

    def name(self, slot: int, name: str, colour: str) -> list[Artist]:
        inner, outer = 1 + 9 / self._radius, 1 + (9 + 7 * self.scale) / self._radius
        corners = (
            self.across(slot - 0.5, slot + 0.5, inner) + self.across(slot - 0.5, slot + 0.5, outer)[::-1]
        )
        band = self.axes.add_artist(Polygon(corners, color=colour, linewidth=0, in_layout=False))
        angle, depth = self.at(slot, outer + 6 / self._radius)
        # On the left half, a name is turned so as not to be upside down.
        turn, side = (90, "left") if angle < math.pi else (270, "right")
        text = self.axes.text(
            angle, depth, short(name), ha=side, va="center_baseline", rotation_mode="anchor"
        )
        text.set_rotation(turn - math.degrees(angle))
        return [band, text]


def frame_for(games: int, span: float = 640) -> RowFrame | WheelFrame:
    return RowFrame(games, span) if games <= MOST_ROWS else WheelFrame(games)
