"""What a host that plays a move at a time, such as a browser or a terminal, needs beyond the public API."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from engine.agents.table import OUT_OF_MEMORY
from engine.appearance import Deed
from engine.game import Game
from engine.machine import dice, fields, memory_map, record, stacks
from engine.machine.layout import Field
from engine.machine.program import Program
from engine.machine.turn import MOVE_LIMIT
from engine.state import Move, State

_SHOWN = {
    "plies": fields.MOVES,
    "ending": fields.ENDING,
    "mover": fields.MOVER,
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


def program_of(subject: Game | State) -> Program:
    return subject._runner.program


def field_of(state: State, name: str) -> Sequence[int]:
    """By its name in the manual."""
    return state._read(_SHOWN[name])


def deeds_between(before: State, after: State) -> list[str]:
    def is_done(deed: Deed) -> bool:
        old, new = (state._read(deed.field)[deed.index] for state in (before, after))
        return new > old if deed.value is None else new == deed.value

    return [deed.words for deed in program_of(before).look().deeds if is_done(deed)]


def advise(state: State, iterations: int, horizon: int, seed: int) -> Move:
    """UCT's move, with playouts that stop `horizon` plies ahead. With no iterations it is a random one."""
    moves = state.moves()
    if not iterations or len(moves) == 1:
        return moves[(seed >> 32) * len(moves) >> 32]
    limit = min(field_of(state, "plies")[0] + horizon, MOVE_LIMIT)
    starts = list(accumulate((len(move._record) for move in moves), initial=0))
    return moves[starts.index(state._runner.advise(state._data, iterations, limit, seed))]


def manual(program: Program) -> dict[str, Any]:
    """Addresses, the layout of a move's record, and where the fields that a player sees lie in a position."""
    layout = program.layout
    return {
        "addresses": {
            "fault": memory_map.FAULT,
            "movesEnd": memory_map.MOVES_END,
            "random": memory_map.RANDOM,
            "arena": memory_map.ARENA,
            "heap": program.heap,
        },
        "record": {
            "size": record.SIZE,
            "source": record.SOURCE,
            "target": record.TARGET,
            "flags": record.FLAGS,
            "pass": record.PASS,
            "swap": record.SWAP,
            "undecided": record.UNDECIDED,
        },
        "players": program.setup.players,
        "blockSize": layout.block_size,
        "mostSize": layout.most_size,
        "growing": [[area.length_offset, area.entry_size] for area in layout.areas],
        "hasChance": program.has_chance,
        "moveLimit": MOVE_LIMIT,
        "dice": [{"slot": die.site, "faces": list(die.faces)} for die in program.setup.dice],
        "fields": {name: _place(program, f) for name, f in _SHOWN.items() if layout.offset(f) is not None},
        "deeds": [
            {
                "words": deed.words,
                "place": _place(program, deed.field),
                "index": deed.index,
                "value": deed.value,
            }
            for deed in program.look().deeds
        ],
        "faults": {**dict(enumerate(program.faults)), OUT_OF_MEMORY: "the search ran out of memory"},
    }


def _place(program: Program, field: Field) -> list[object]:
    """The offset, the `struct` letter of an element, and the number of elements.

    A growing field has no offset, and its place among those that grow in place of a number.
    """
    offset, shape = program.layout.place(field)
    if field.growth:
        return [None, shape.element.format, [area.field for area in program.layout.areas].index(field)]
    return [offset, shape.element.format, len(shape.initial)]
