"""Marks that explain a position: where a piece may go, where it went, and what it took."""

from __future__ import annotations

import cmath

from engine.board.drawing import svg
from engine.drawing.slot_layout import SlotPlace

_CHOICE, _EVENT = "#0b6a8f", "#c8401e"


def dot(place: SlotPlace) -> str:
    return svg.circle(place.spot, 0.36 * place.radius, fill=_CHOICE, stroke="#fff", stroke_width=1.2)


def ring(place: SlotPlace) -> str:
    return svg.circle(place.spot, 1.16 * place.radius, fill="none", stroke=_EVENT, stroke_width=3)


def cross(place: SlotPlace) -> str:
    (x, y), reach = place.spot, 0.5 * place.radius
    strokes = (svg.through([(x - reach, y - way * reach), (x + reach, y + way * reach)]) for way in (1, -1))
    return svg.path("".join(strokes), stroke=_EVENT, stroke_width=3.5)


def arrow(source: SlotPlace, target: SlotPlace) -> str:
    start, end = complex(*source.spot), complex(*target.spot)
    way = cmath.rect(1, cmath.phase(end - start))
    tip = end - way * 0.4 * target.radius
    lines = [start, tip], [tip - way * (8 + 6j), tip, tip - way * (8 - 6j)]
    course = "".join(svg.through((each.real, each.imag) for each in line) for line in lines)
    return svg.path(course, fill="none", stroke=_EVENT, stroke_width=3)
