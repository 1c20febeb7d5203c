"""The parts of a game's pictures as plain data, for a page that puts positions together itself."""

from __future__ import annotations

from typing import Any

from engine.appearance import Appearance
from engine.board import Relation
from engine.board.drawing import overlays, svg
from engine.board.drawing.scene import Scene
from engine.drawing import tokens
from engine.drawing.pictures import document, table_top
from engine.drawing.slot_layout import SlotLayout, SlotPlace, levels
from engine.drawing.tokens import Tokens
from engine.machine import Setup, Trait
from engine.machine.pieces.large_pieces import POSES_PER_SHAPE, cells_under
from engine.machine.state.setup import PieceType


def page_parts(setup: Setup, look: Appearance) -> dict[str, Any]:
    """Strings that are markup have all their text escaped. Names do not."""
    scene, shapes = Scene(setup.board, look), Tokens(setup, look)
    seating = SlotLayout(scene, setup)
    layers, frame = table_top(scene, seating, setup)
    layers.append(overlays.rim(scene) or overlays.faint_names(scene))
    return {
        "board": document(setup.name, frame, layers),
        "seats": {slot: _seat(seat, slot in setup.hand_sites) for slot, seat in seating.seats.items()},
        "kinds": [[slots.start, len(slots)] for slots in setup.slots.values()],
        "pieces": [_piece(setup, shapes, piece) for piece in setup.pieces],
        "owners": [shapes.owner(owner) for owner in range(setup.shared + 1)],
        "handsFrame": [round(edge, 1) for edge in seating.hands_frame],
        "isBoardless": Trait.BOARDLESS in setup.traits,
        "turns": len(setup.board.supported(Relation.Adjacent)),
    } | _shapes(setup, seating)


def _shapes(setup: Setup, seating: SlotLayout) -> dict[str, Any]:
    tallest = {seat.spread: seat.shown for seat in seating.seats.values()}
    return {
        "radius": tokens.RADIUS,
        "levels": {way: [levels(height, way) for height in range(most + 1)] for way, most in tallest.items()},
        "seeds": [tokens.seeds(count) for count in range(tokens.MOST_SEEDS + 1)],
        "dice": {pips: tokens.die(pips) for die in setup.dice for pips in die.faces},
        "badges": {kind: [tokens.badge(kind, "0" * n) for n in range(1, 7)] for kind in tokens.BADGES},
        "pointer": tokens.pointer(),
    }


def _seat(seat: SlotPlace, is_held: bool) -> dict[str, Any]:
    x, y, radius = (float(svg.number(value)) for value in (*seat.spot, seat.radius))
    extras = {"outline": seat.outline, "course": seat.course, "spread": seat.spread, "held": is_held}
    extras["shown"] = seat.spread and seat.shown
    return {"name": seat.name, "x": x, "y": y, "radius": radius} | {k: v for k, v in extras.items() if v}


def _piece(setup: Setup, shapes: Tokens, piece: PieceType) -> dict[str, Any]:
    board = setup.board
    poses = len(piece.walks) * max(POSES_PER_SHAPE, len(board.supported(Relation.Orthogonal)))
    return {
        "kind": piece.kind,
        "owner": piece.owner,
        "isSeed": shapes.is_seed(piece),
        "isTile": bool(piece.face and piece.face.paths),
        "token": shapes.piece(piece),
        "sides": {state: shapes.piece(piece, state) for state in shapes.sides(piece)},
        "stroke": shapes.stroke(piece.owner),
        "cover": shapes.cover(piece.owner),
        "poses": [
            [cells_under(board, piece.walks, site, pose) for site in range(len(board))]
            for pose in range(poses)
        ],
    }
