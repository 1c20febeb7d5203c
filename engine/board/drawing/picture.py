"""Whole SVG documents."""

from __future__ import annotations

from collections.abc import Sequence

from engine.board.drawing import overlays, svg
from engine.board.drawing.background import background
from engine.board.drawing.scene import Scene
from engine.board.drawing.svg import Frame
from engine.board.drawing.theme import PAPER
from engine.board.topology import Topology

MAX_SHOWN = 900
"""A larger picture asks to be shown at this many pixels."""
STYLE = {
    "xmlns": "http://www.w3.org/2000/svg",
    "font_family": "sans-serif",
    "text_anchor": "middle",
    "stroke_linecap": "round",
    "stroke_linejoin": "round",
}
"""The attributes of any document's root."""


def draw_board(board: Topology, labels: bool, indices: bool, radials: int | None, direction: str) -> str:
    scene = Scene(board)
    layers = [background(scene), overlays.requested(scene, labels, indices, radials, direction)]
    return document(f"{board.wrap or 'Board'} of {len(board)} {board.kind} sites", scene.frame, layers)


def document(title: str, frame: Frame, layers: Sequence[str]) -> str:
    left, top, right, bottom = frame
    width, height = right - left, bottom - top
    shrink = min(1, MAX_SHOWN / max(width, height))
    return svg.element(
        "svg",
        svg.element("title", svg.words(title)),
        svg.element("rect", x=left, y=top, width=width, height=height, rx=6, fill=PAPER),
        *layers,
        viewBox=" ".join(map(svg.number, (left, top, width, height))),
        width=width * shrink,
        height=height * shrink,
        role="img",
        **STYLE,
    )
