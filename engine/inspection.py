"""What tools that show, compare and check games need beyond the public API."""

from __future__ import annotations

from collections.abc import Sequence

from engine.appearance import Appearance
from engine.game import Game
from engine.machine import Setup, Trait
from engine.machine.core import stacks
from engine.machine.core.chance import CHANCE
from engine.machine.pieces import dice
from engine.machine.state import fields
from engine.notation import piles_of
from engine.state import State
from engine.unknowns import is_rolled, with_chance
from engine.wasm.runtime import PULSE_LENGTH, keep_pulse_in

__all__ = [
    "PULSE_LENGTH",
    "Setup",
    "Trait",
    "after_listing",
    "appearance_of",
    "field_of",
    "has_chance",
    "is_rolled",
    "keep_pulse_in",
    "piles_of",
    "proved_symmetries",
    "setup_of",
    "with_chance",
]

NAMED_FIELDS = {
    "plies": fields.MOVES,
    "ending": fields.ENDING,
    "mover": fields.MOVER,
    "next": fields.NEXT,
    "ranks": fields.RANK,
    "seats": fields.SEAT,
    "scores": fields.SCORE,
    "amounts": fields.AMOUNT,
    "what": fields.WHAT,
    "count": fields.COUNT,
    "state": fields.PIECE_STATE,
    "rotation": fields.ROTATION,
    "value": fields.PIECE_VALUE,
    "top": stacks.TOP,
    "below": stacks.BELOW,
    "stackedWhat": stacks.POOLED[fields.WHAT],
    "stackedState": stacks.POOLED[fields.PIECE_STATE],
    "stackedRotation": stacks.POOLED[fields.ROTATION],
    "stackedValue": stacks.POOLED[fields.PIECE_VALUE],
    "pendingFaces": dice.PENDING_FACES,
    "usablePips": dice.USABLE,
}
"""The parts of a position that a player can see, by the names that a host knows them by."""


def setup_of(state: State) -> Setup:
    """In a match, that of the present game."""
    return state._runner.program.setup


def appearance_of(state: State) -> Appearance:
    return state._runner.appearance()


def proved_symmetries(game: Game) -> Sequence[tuple[int, ...]]:
    """See `Program.symmetries`."""
    return game._program.symmetries()


def field_of(state: State, name: str) -> Sequence[int]:
    """One of the `NAMED_FIELDS`."""
    return state._read(NAMED_FIELDS[name])


def has_chance(state: State) -> bool:
    return bool(state._runner.program.has_chance)


def after_listing(state: State) -> State:
    """What the machine holds once it has listed the moves. Searches and playouts go on from there."""
    runner = state._runner
    data = runner.after_listing(state._data)
    if has_chance(state):  # Listing may draw numbers.
        data = runner.program.layout.written(data, CHANCE, state._read(CHANCE))
    return state._with(data)
