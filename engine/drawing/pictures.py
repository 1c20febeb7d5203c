"""Whole pictures, put together from their layers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.board import Board, Direction, SiteKind
from engine.drawing import notes, svg
from engine.drawing.ground import ground
from engine.drawing.pieces import Pieces
from engine.drawing.scene import PITCH, Scene
from engine.machine.setup import Setup

if TYPE_CHECKING:
    from engine.state import Piece

MAX_SHOWN = 900
"""A larger picture asks to be shown at this many pixels."""


def draw_board(
    board: Board,
    *,
    labels: bool = False,
    indices: bool = False,
    radials: int | None = None,
    direction: str = Direction.Adjacent,
) -> str:
    """An empty board. `radials` is the site whose radials in `direction` are shown."""
    scene = Scene(board)
    lines = "" if radials is None else notes.radials(scene, radials, direction)
    title = f"{board.wrap or 'Board'} of {len(board)} {board.kind} sites"
    return _document(title, _frame(scene), [ground(scene), lines, notes.names(scene, labels, indices)])


def draw_position(
    setup: Setup,
    pieces: Sequence[Piece],
    *,
    labels: bool = False,
    indices: bool = False,
    radials: int | None = None,
    direction: str = Direction.Adjacent,
) -> str:
    """A game's board and hands with pieces on them."""
    scene = Scene(setup.board)
    left, top, right, bottom = _frame(scene)
    layer = Pieces(scene, setup, bottom)
    occupied = [piece.site for piece in pieces if piece.kind is setup.board.kind]
    layers = [
        ground(scene),
        *layer.hands(),
        *layer.draw(pieces),
        "" if radials is None else notes.radials(scene, radials, direction),
        notes.names(scene, labels, indices, occupied),
    ]
    return _document(setup.name, (left, top, max(right, layer.corner[0]), layer.corner[1]), layers)


def _frame(scene: Scene) -> tuple[float, float, float, float]:
    """The board with room round it for pieces on its rim, the marks of joins and the names of layers."""
    left, top, right, bottom = scene.bounds
    margin = PITCH * (0.9 if scene.board.wrap else 0.4 if scene.board.kind is SiteKind.Cell else 0.6)
    if len(scene.heights) > 1:
        margin = 1.1 * PITCH
    return left - margin, top - margin, right + margin, bottom + margin


def _document(title: str, frame: tuple[float, float, float, float], layers: Sequence[str]) -> str:
    left, top, right, bottom = frame
    width, height = right - left, bottom - top
    shrink = min(1, MAX_SHOWN / max(width, height))
    return svg.element(
        "svg",
        svg.element("title", svg.words(title)),
        svg.element("rect", x=left, y=top, width=width, height=height, rx=6, fill="#fffdf8"),
        *layers,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(svg.number, (left, top, width, height))),
        width=width * shrink,
        height=height * shrink,
        role="img",
        font_family="sans-serif",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
