"""The parts of a game's pictures as plain data, for a page that puts positions together itself."""

from __future__ import annotations

from typing import Any

from engine.appearance import Appearance
from engine.board import Relation
from engine.board.drawing import overlays, svg
from engine.drawing import tokens
from engine.drawing.slot_layout import SlotPlace, levels
from engine.drawing.tabletop import Tabletop
from engine.drawing.tokens import Tokens
from engine.machine import Setup, Trait
from engine.machine.pieces.large_pieces import POSES_PER_SHAPE, cells_under
from engine.machine.state.setup import PieceType


def page_parts(setup: Setup, appearance: Appearance) -> dict[str, Any]:
    """Strings that are markup have all their text escaped. Names do not."""
    table = Tabletop(setup, appearance)
    places = table.layout.places
    tallest = {place.spread: place.shown for place in places.values()}
    return {
        "board": table.under(overlays.coordinates(table.scene)),
        "seats": {slot: _place(place, slot in setup.hand_sites) for slot, place in places.items()},
        "kinds": [[slots.start, len(slots)] for slots in setup.slots.values()],
        "pieces": [_piece(setup, table.tokens, piece) for piece in setup.pieces],
        "owners": [table.tokens.owner(owner) for owner in range(setup.shared + 1)],
        "stores": {store.sites[0]: store.owner for store in appearance.stores},
        "routes": appearance.routes,
        "handsFrame": [round(edge, 1) for edge in table.layout.hands_frame],
        "isBoardless": Trait.BOARDLESS in setup.traits,
        "turns": len(setup.board.supported(Relation.Adjacent)),
        "radius": tokens.RADIUS,
        "levels": {way: [levels(height, way) for height in range(most + 1)] for way, most in tallest.items()},
        "seeds": [tokens.seeds(count) for count in range(tokens.MOST_SEEDS + 1)],
        "dice": {pips: tokens.die(pips) for die in setup.dice for pips in die.faces},
        "badges": {kind: [tokens.badge(kind, "0" * n) for n in range(1, 7)] for kind in tokens.BADGES},
        "pointer": tokens.pointer(),
    }


def _place(place: SlotPlace, is_held: bool) -> dict[str, Any]:
    x, y, radius = (float(svg.number(value)) for value in (*place.spot, place.radius))
    extras = {"outline": place.outline, "course": place.course, "spread": place.spread, "held": is_held}
    extras["shown"] = place.spread and place.shown
    return {"name": place.name, "x": x, "y": y, "radius": radius} | {k: v for k, v in extras.items() if v}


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
