"""A board and its pieces at true size, on as many leaves of paper as they need."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from engine.board.drawing import overlays, svg
from engine.board.drawing.picture import STYLE
from engine.board.drawing.scene import PITCH
from engine.board.drawing.svg import Frame
from engine.board.drawing.theme import Style
from engine.drawing.tabletop import Tabletop
from engine.drawing.tokens import RADIUS

WIDTH, HEIGHT = 190, 240
"""In millimetres. With a heading, that fits on A4 and on Letter."""
_SMALLEST_CELL, _USUAL_CELL, _LARGEST_CELL = 18, 22, 35
_GAP = 2


class Leaf(NamedTuple):
    picture: str
    """An SVG document."""
    width: float
    height: float


def fitting_cell(table: Tabletop) -> int:
    """How far apart the sites are, in millimetres. The board goes on one leaf, unless that would be fiddly."""
    if table.scene.theme.style is Style.PITS:
        return _LARGEST_CELL
    left, top, right, bottom = table.frame
    cell = math.floor(PITCH * min(WIDTH / (right - left), HEIGHT / (bottom - top)))
    return min(cell, _LARGEST_CELL) if cell >= _SMALLEST_CELL else _USUAL_CELL


def board_grid(table: Tabletop, cell: float) -> tuple[int, int]:
    """The rows and columns of leaves."""
    (left, top, right, bottom), scale = table.frame, cell / PITCH
    return math.ceil((bottom - top) * scale / HEIGHT), math.ceil((right - left) * scale / WIDTH)


def board_leaves(table: Tabletop, cell: float) -> Iterator[Leaf]:
    """Row by row from the top left. They meet edge to edge."""
    (left, top, right, bottom), (rows, columns) = table.frame, board_grid(table, cell)
    across, down = (right - left) / columns, (bottom - top) / rows
    layers = [*table.fixed_layers(), overlays.coordinates(table.scene)]
    for row, column in product(range(rows), range(columns)):
        x, y = left + column * across, top + row * down
        edge = svg.element(
            "rect", x=x, y=y, width=across, height=down, fill="none", stroke="#999", stroke_width=0.5
        )
        yield _leaf((x, y, x + across, y + down), cell / PITCH, [*layers, edge])


def piece_leaves(table: Tabletop, cell: float, tokens: Sequence[str]) -> Iterator[Leaf]:
    """Each token is as large as a piece on that board."""
    size = cell / PITCH * table.layout.places[0].radius
    pitch = 2.4 * size + _GAP
    columns, rows = (max(int(room // pitch), 1) for room in (WIDTH, HEIGHT))
    for start in range(0, len(tokens), rows * columns):
        own = tokens[start : start + rows * columns]
        spots = (((at % columns + 0.5) * pitch, (at // columns + 0.5) * pitch) for at in range(len(own)))
        placed = [
            svg.group([token], transform=f"translate({svg.pair(spot)}) scale({size / RADIUS:.4g})")
            for token, spot in zip(own, spots, strict=True)
        ]
        yield _leaf((0, 0, columns * pitch, math.ceil(len(own) / columns) * pitch), 1, placed)


def _leaf(frame: Frame, scale: float, layers: Sequence[str]) -> Leaf:
    left, top, right, bottom = frame
    box = " ".join(map(svg.number, (left, top, right - left, bottom - top)))
    picture = svg.element("svg", *layers, viewBox=box, **STYLE)
    return Leaf(picture, round((right - left) * scale, 2), round((bottom - top) * scale, 2))
