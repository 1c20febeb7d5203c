"""Which games have exact answers, and how Ludii's limits on a game's length bear on them."""

from __future__ import annotations

from numbers import Integral

from engine.errors import InvalidType, InvalidValue
from engine.machine.play.simultaneous import SEALED
from engine.machine.play.turn import MOVE_LIMIT, TURNS_EACH
from engine.machine.program import Program
from engine.machine.state.fields import EARLY_MOVES, MOVES, TURNS
from engine.match import MatchState
from engine.state import State


def program_of(state: State, purpose: str, progress: object) -> Program:
    """Refuses anything but a state of a single game."""
    if not isinstance(state, State):
        raise InvalidType(f"{purpose} needs a state, such as game.start(), not {type(state).__name__}")
    if isinstance(state, MatchState):
        raise InvalidValue(f"{purpose} is not implemented for a match of several games")
    if progress is not None and not callable(progress):
        raise InvalidType(f"expected a function for progress, not {type(progress).__name__}")
    return state._runner.program


def refuse_chance(program: Program, purpose: str) -> None:
    if program.has_chance:
        raise InvalidValue(f"{purpose} needs a game without chance, and {program.setup.name} has some")


def refuse_unsolvable(state: State, progress: object) -> None:
    program = program_of(state, "solving", progress)
    name, players = program.setup.name, program.setup.players
    if players > 2:
        raise InvalidValue(f"solving needs one or two players, and {name} has {players}")
    if program.layout.offset(SEALED) is not None:
        raise InvalidValue(f"solving needs players who take turns, and those of {name} choose at once")
    refuse_chance(program, "solving")


def amount(name: str, given: float) -> int:
    """A float such as 3e9 will do."""
    if not (isinstance(given, Integral) or (isinstance(given, float) and given.is_integer())):
        raise InvalidType(f"{name} must be a whole number, not {given!r}")
    number = int(given)
    if number < 0:
        raise InvalidValue(f"{name} cannot be negative, and {number} is")
    return number


def counters(program: Program, spare: int) -> list[int]:
    """The highest count of moves that the rules tell apart, and the address of the count of turns if none reads it.

    A search that holds the first down and keeps the second at 0 never meets the limits, so what it finds depends only
    on a position's key. `spare` is an address that it may write to instead.
    """
    return [_most_moves(program), spare if TURNS in program.live else program.layout.address(TURNS)]


def root_of(state: State) -> bytes:
    """Its position, with the count of moves held down."""
    program = state._runner.program
    return program.layout.written(state._data, MOVES, [min(state.plies, _most_moves(program))])


def _most_moves(program: Program) -> int:
    return MOVE_LIMIT if MOVES in program.live else program.setup.players * (EARLY_MOVES in program.live)


def plies_in_hand(state: State) -> int:
    """A win that takes no more than this is sure to come before the limits draw the game."""
    turns = TURNS_EACH * state._runner.program.setup.players - state._read(TURNS)[0] + 1
    return max(1, min(turns, MOVE_LIMIT - state.plies))
