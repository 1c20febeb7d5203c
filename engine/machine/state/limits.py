"""The largest numbers that Ludii can keep on a site. It sizes its storage when a game loads, and fails beyond."""

from __future__ import annotations

from dataclasses import dataclass

from engine.board import Board, Relation, SiteKind
from engine.machine.state.fields import COUNT, PIECE_STATE, ROTATION
from engine.machine.state.layout import Field
from engine.machine.state.setup import Setup, Trait
from engine.wasm import I16

TALLEST_STACK = 31
_USUAL_VALUE = 1024
_USUAL_STATE = 2


def rotations(board: Board) -> int:
    return max(len(board.view(kind).supported(Relation.All)) for kind in (SiteKind.Cell, SiteKind.Vertex))


@dataclass
class Limits:
    """What the description asks room for. The rules fill it in, before any action is written."""

    pieces_placed: int = 0
    starting_state: int = 0
    """The highest that a piece starts in, or that a die or a large piece can take."""
    max_count: int = 0
    max_state: int = 0
    max_value: int = 0

    def most(self, setup: Setup, field: Field) -> int:
        if Trait.LARGE_STACKS in setup.traits:
            return I16.high
        if field is COUNT:
            most = max(self.max_count, self.pieces_placed, len(setup.board) + len(setup.hand_sites))
        elif field is PIECE_STATE:
            needed = max([self.starting_state, *(len(die.faces) for die in setup.dice)])
            most = max(self.max_state, needed if needed > _USUAL_STATE else setup.shared)
            most += 0 if setup.stacks else 2
        elif field is ROTATION:
            most = rotations(setup.board)
        else:
            most = max(_USUAL_VALUE, 0 if setup.stacks else self.max_value)
        return min(most, I16.high)
