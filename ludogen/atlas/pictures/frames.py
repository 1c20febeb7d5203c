"""Two ways to give each game a line of its own, with its name at the end: rows for a few, a wheel for many.

A `slot` counts the lines. A `depth` runs along one, from 0 at the root to 1 at the names.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from engine.drawing import svg
from ludogen.atlas.pictures.canvas import FONT, MUTED, short, width_of

MOST_ROWS = 50
_MARGIN = 16


class Rows:
    scale = 1.0

    def __init__(self, names: Sequence[str], span: float) -> None:
        self.last = len(names) - 1
        self._pitch, self._span = min(max(520 / len(names), 15), 34), span
        self.width = 3 * _MARGIN + self._span + 20 + max(width_of(short(name)) for name in names)
        self.height = 2 * _MARGIN + 30 + self._pitch * self.last

    def at(self, slot: float, depth: float) -> svg.Spot:
        return 2 * _MARGIN + depth * self._span, _MARGIN + 24 + slot * self._pitch

    def across(self, start: float, end: float, depth: float) -> str:
        return svg.through([self.at(start, depth), self.at(end, depth)])

    def bend(self, start: tuple[float, float], end: tuple[float, float]) -> svg.Spot:
        """The control point of a curve between two places, each a slot and a depth."""
        if start[1] == end[1]:
            return self.at(
                (start[0] + end[0]) / 2,
                end[1] - min((36 + 20 * abs(start[0] - end[0])) / self._span, 2 * end[1]),
            )
        return self.at(end[0], 0.75 * start[1] + 0.25 * end[1])

    def name(self, slot: int, name: str, colour: str) -> str:
        x, y = self.at(slot, 1)
        band = svg.element("rect", x=x + 9, y=y - 6, width=5, height=12, rx=1.5, fill=colour)
        return band + svg.text(short(name), (x + 20, y), FONT)

    def caption(self, words: str, depth: float) -> str:
        return svg.text(words, (self.at(0, depth)[0], _MARGIN), 11, text_anchor="middle", fill=MUTED)


class Wheel:
    _GAP = math.radians(16)
    """Left open at the top, for captions."""

    def __init__(self, names: Sequence[str]) -> None:
        self.last = len(names) - 1
        self._step = (math.tau - self._GAP) / self.last
        self._radius = max(14 / self._step, 280)
        self.scale = max(self._radius / 300, 1)
        self._rim = self._radius + 9 + 7 * self.scale
        self._centre = self._rim + 6 + max(width_of(short(name)) for name in names) + _MARGIN
        self.width = self.height = 2 * self._centre

    def at(self, slot: float, depth: float) -> svg.Spot:
        angle, radius = self._angle(slot), depth * self._radius
        return self._centre + radius * math.cos(angle), self._centre + radius * math.sin(angle)

    def across(self, start: float, end: float, depth: float) -> str:
        radius, is_long = depth * self._radius, (end - start) * self._step > math.pi
        ends = [svg.pair(self.at(slot, depth)) for slot in (start, end)]
        return f"M{ends[0]}A{svg.pair((radius, radius))} 0 {is_long:d} 1 {ends[1]}"

    def bend(self, start: tuple[float, float], end: tuple[float, float]) -> svg.Spot:
        """The control point of a curve between two places, each a slot and a depth."""
        turn = math.remainder((end[0] - start[0]) * self._step, math.tau)
        if start[1] == end[1]:
            return self.at(
                start[0] + turn / self._step / 2, (end[1] - 20 / self._radius) * (1 - abs(turn) / math.pi)
            )
        return self.at(start[0] + turn / self._step * 0.7, start[1] * (1 - abs(turn) / math.pi))

    def name(self, slot: int, name: str, colour: str) -> str:
        degrees, thickness = math.degrees(self._angle(slot)), 7 * self.scale
        pitch = self._step * self._rim
        band = svg.element(
            "rect", x=self._rim - thickness, y=-pitch / 2, width=thickness, height=pitch, fill=colour
        )
        if degrees < 90:
            text = svg.text(short(name), (self._rim + 6, 0), FONT)
        else:
            text = svg.text(
                short(name), (-self._rim - 6, 0), FONT, text_anchor="end", transform="rotate(180)"
            )
        centre = svg.pair((self._centre, self._centre))
        return svg.group([band, text], transform=f"translate({centre}) rotate({degrees:.3f})")

    def caption(self, words: str, depth: float) -> str:
        spot = self._centre, self._centre - depth * self._radius
        return svg.text(words, spot, 11 * self.scale, text_anchor="middle", fill=MUTED)

    def _angle(self, slot: float) -> float:
        return (self._GAP - math.pi) / 2 + slot * self._step


def frame_for(names: Sequence[str], span: float = 640) -> Rows | Wheel:
    return Rows(names, span) if len(names) <= MOST_ROWS else Wheel(names)
