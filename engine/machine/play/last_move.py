"""What rules can learn of the last move besides its two ends: kinds of site, levels, and all that it touched."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine.core import CodeGen, SiteView, action
from engine.machine.play.moves import ChosenMove, keeps_levels
from engine.machine.state import OFF, Event, Field, FieldShape, Liveness
from engine.wasm import I16, I32, U8, Int, Value, as_value, choose, maximum, minimum

SOURCE, TARGET = 0, 1
"""The ends of a move."""

KINDS = (None, *SiteKind)
KIND_AT, KIND_MASK = (6, 8), 3
"""Where a move's flags hold the kind of site, for each end."""
_LEVEL_BITS = 16
_TOO_HIGH = I16.high
"""No stack has this level, which stands for all above it."""


def kind_flags(source: SiteView, target: SiteView) -> Value:
    """The flags of a move between these kinds of site."""
    flags = as_value(0)
    for end, view in enumerate((source, target)):
        if view.kind is not source.code.setup.board.kind:
            flags |= KINDS.index(view.kind) << KIND_AT[end]
    return flags


def both_levels(code: CodeGen, from_level: Int, to_level: Int = 0) -> Value:
    """A move's levels in one word. Ludii reports a level that was not given as 0."""
    if not keeps_levels(code):
        return as_value(0)
    low, high = (minimum(maximum(given, 0), _TOO_HIGH) for given in (from_level, to_level))
    return low | high << _LEVEL_BITS


def _keep_flags(code: CodeGen, move: ChosenMove) -> None:
    code[_FLAGS].set(move.flags)


_FLAGS = Field(
    "last move's flags",
    lambda _: FieldShape(I32, [0]),
    {Event.ACTED: _keep_flags},
    liveness=Liveness.LAST_MOVE,
)


def _keep_levels(code: CodeGen, move: ChosenMove) -> None:
    code[_LEVELS].set(move.levels)


_LEVELS = Field(
    "last move's levels",
    lambda _: FieldShape(I32, [0]),
    {Event.ACTED: _keep_levels},
    liveness=Liveness.LAST_MOVE,
)


def level(code: CodeGen, end: int) -> Value:
    given = code.let(code[_LEVELS].value >> _LEVEL_BITS * end & _TOO_HIGH)
    code.fail_if(
        given == _TOO_HIGH, f"the last move names a level beyond the limit of {I16.high:,} pieces in a stack"
    )
    return given


def is_on(code: CodeGen, end: int, site: Value, kind: SiteKind) -> Value:
    """A site in a hand is a cell, and so is the end of a move that has none."""
    given = code[_FLAGS].value >> KIND_AT[end] & KIND_MASK
    usual = choose(SiteView(code).on_board(site), code.setup.board.kind is kind, kind is SiteKind.Cell)
    return choose(given, given == KINDS.index(kind), usual)


def _forget_actions(code: CodeGen, move: ChosenMove) -> None:
    for index in range(4):
        code[_RUNNING][index] = OFF


def _settle(code: CodeGen, move: ChosenMove | None = None) -> None:
    for index in range(4):
        code[_SETTLED][index] = code[_RUNNING][index]


_RUNNING = Field(
    "latest action",
    lambda _: FieldShape(I16, [OFF] * 4),
    {Event.MOVE_STARTS: _forget_actions},
    liveness=Liveness.NEVER,
)
"""Its two sites, then its two levels."""
_SETTLED = Field(
    "last move's last action",
    lambda _: FieldShape(I16, [OFF] * 4),
    {Event.SET_UP: _settle, Event.ACTED: _settle, Event.MOVE_ENDS: _settle},
    liveness=Liveness.LAST_MOVE,
)


def final_site(code: CodeGen, end: int) -> Value:
    """An end of the last action that has any. Consequences count only once they are all done."""
    code.need(_RUNNING)
    return code[_SETTLED][end]


def final_level(code: CodeGen, end: int) -> Value:
    code.need(_RUNNING)
    return code[_SETTLED][2 + end]


def _note_turn_start(code: CodeGen, move: ChosenMove) -> None:
    start = code[_TURN_START]
    with code.when(start[1] != code.mover):
        start[0] = move.source
        start[1] = code.mover


_TURN_START = Field("start of the turn", lambda _: FieldShape(I16, [OFF, 0]), {Event.ACTED: _note_turn_start})
"""Where the latest run of moves by one player began, and who that is."""


def turn_start(code: CodeGen) -> Value:
    return choose(code[_TURN_START][1] == code.mover, code[_TURN_START][0], OFF)


def _marks(name: str) -> Field:
    def clear(code: CodeGen, move: ChosenMove) -> None:
        with code.range(code.setup.nowhere) as site:
            code[field][site] = 0

    field = Field(name, lambda setup: FieldShape(U8, [0] * setup.wall, (0, 1)), {Event.MOVE_STARTS: clear})
    return field


TOUCHED = (_marks("sites that actions started from"), _marks("sites that actions ended on"))
PASSED = _marks("sites passed over")


def note_action(code: CodeGen, source: Value, target: Value, from_level: Int = 0, to_level: Int = 0) -> None:
    """For an action on these slots."""
    if not any(map(code.uses, (_RUNNING, *TOUCHED))):
        return
    numbers = code.table([*(site for _, site in code.setup.sites), OFF])
    for end, (slot, height) in enumerate(((source, from_level), (target, to_level))):
        with code.when(slot != code.setup.nowhere):
            if code.uses(_RUNNING):
                code[_RUNNING][end] = numbers[slot]
                code[_RUNNING][2 + end] = maximum(height, 0)
            if code.uses(TOUCHED[end]):
                code[TOUCHED[end]][numbers[slot]] = 1


@action
def touch(code: CodeGen, source: Value, target: Value, from_level: Value, to_level: Value) -> None:
    """Changes nothing, but counts as an action on these slots."""
    note_action(code, source, target, from_level, to_level)


@action
def note_passed(code: CodeGen, site: Value) -> None:
    if code.uses(PASSED):
        code[PASSED][site] = 1
