"""Whole pictures, put together from their layers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from engine.appearance import Appearance
from engine.board import Board, Direction
from engine.board.drawing import overlays, svg
from engine.board.drawing.background import ground
from engine.board.drawing.scene import Scene
from engine.board.drawing.theme import PAPER
from engine.drawing.pieces import Pieces
from engine.drawing.routes import routes
from engine.drawing.slot_layout import SlotLayout
from engine.drawing.zones import Zones
from engine.machine import Setup
from engine.pieces import Piece, Piles

Frame: TypeAlias = tuple[float, float, float, float]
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
    lines = "" if radials is None else overlays.radials(scene, radials, direction)
    title = f"{board.wrap or 'Board'} of {len(board)} {board.kind} sites"
    return document(title, scene.frame, [ground(scene), lines, overlays.names(scene, labels, indices)])


def draw_position(
    setup: Setup,
    pieces: Sequence[Piece],
    look: Appearance | None = None,
    pips: Sequence[int] = (),
    *,
    labels: bool = False,
    indices: bool = False,
    radials: int | None = None,
    direction: str = Direction.Adjacent,
) -> str:
    """A game's board and hands with pieces on them, and its dice showing `pips`."""
    look = look or Appearance()
    scene = Scene(setup.board, look)
    seating = SlotLayout(scene, setup)
    layer = Pieces(seating, setup, look)
    occupied = [piece.site for piece in pieces if piece.kind is setup.board.kind]
    layers, frame = table_top(scene, seating, setup)
    layers += [
        overlays.rim(scene),
        *layer.dice(pips),
        *layer.draw(Piles(setup, look, pieces)),
        "" if radials is None else overlays.radials(scene, radials, direction),
        overlays.names(scene, labels, indices, occupied),
    ]
    return document(setup.name, frame, layers)


def table_top(scene: Scene, seating: SlotLayout, setup: Setup) -> tuple[list[str], Frame]:
    """The layers that no move changes, and the frame round them."""
    zones = Zones(scene, seating, setup)
    return [ground(scene), zones.layer, routes(scene), seating.hands], zones.frame


def document(title: str, frame: Frame, layers: Sequence[str]) -> str:
    left, top, right, bottom = frame
    width, height = right - left, bottom - top
    shrink = min(1, MAX_SHOWN / max(width, height))
    return svg.element(
        "svg",
        svg.element("title", svg.words(title)),
        svg.element("rect", x=left, y=top, width=width, height=height, rx=6, fill=PAPER),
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
