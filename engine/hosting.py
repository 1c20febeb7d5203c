"""What a host that plays a move at a time, such as a browser or a terminal, needs beyond the public API."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import Any

from engine.agents import Agent, one_move, seating
from engine.agents.agent_code import OUT_OF_MEMORY, module_of
from engine.drawing.page_parts import page_parts
from engine.game import Game
from engine.inspection import NAMED_FIELDS
from engine.machine import Field, memory_map, record
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.program import Program
from engine.match import Match
from engine.notation import slot_names
from engine.series import seed_of_game

__all__ = ["REMARKS", "export", "export_agent", "is_match", "recompiled", "search_module", "seed_of_game"]

REMARKS = "remarks"
"""The export of a game that was compiled for a host. It gives a bit for each remark that suits the position."""


def is_match(game: Game) -> bool:
    """Whether it is made of several games, which no single module can play."""
    return isinstance(game, Match)


def recompiled(game: Game, program: Program) -> Game:
    """Another program with the same equipment, which is drawn as this game is."""
    return Game(program, game._runner.appearance)


def export(game: Game) -> tuple[bytes, dict[str, Any], dict[str, Any]]:
    """A single game's module, where things lie in its memory, and the parts of its pictures."""
    program = game._program
    return program.binary, _memory_layout(game), page_parts(program.setup, game._runner.appearance())


def export_agent(game: Game, agent: Agent) -> tuple[str, bytes, int]:
    """What a host needs to do as `Agent.choose` does: the name of a `search_module`, a request, and an address.

    The host loads a position, puts the request on the heap and a 64-bit seed at the address, and calls the module's
    one function with that address.
    """
    request = one_move.request(game._program, agent, 0)
    name = " ".join(f"{search.__module__}:{search.__name__}" for search in request.searches)
    return name, request.data, request.at


def search_module(name: str) -> bytes:
    """It serves any game. The one with no name plays at random."""
    return module_of(seating.entry_for(one_move.advise, tuple(map(resolve_name, name.split()))))


def _memory_layout(game: Game) -> dict[str, Any]:
    """Addresses, the layout of a move's record, and where the fields that a player sees lie in a position."""
    program, layout = game._program, game._program.layout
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
        "slotNames": slot_names(program.setup),
        "players": program.setup.players,
        "blockSize": layout.block_size,
        "mostSize": layout.most_size,
        "growing": [[area.length_offset, area.entry_size] for area in layout.areas],
        "hasChance": program.has_chance,
        "moveLimit": MOVE_LIMIT,
        "dice": [{"slot": die.site, "faces": list(die.faces)} for die in program.setup.dice],
        "fields": {
            name: _place(program, field)
            for name, field in NAMED_FIELDS.items()
            if layout.offset(field) is not None
        },
        "moveNames": [
            {
                "words": name.words,
                "place": _place(program, name.field),
                "index": name.index,
                "value": name.value,
            }
            for name in game._runner.appearance().move_names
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
