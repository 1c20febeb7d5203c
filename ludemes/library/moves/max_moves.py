"""`max Captures` and `max Moves`: only the moves that take most, or go on longest."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.machine import (
    CodeGen,
    Event,
    Field,
    FieldShape,
    Landing,
    StoredMove,
    Trait,
)
from engine.machine.core import stacks
from engine.machine.play.legal import list_legal
from engine.machine.play.turn import execute, play_function
from engine.machine.state import Liveness
from engine.machine.state.fields import PIECE_VALUE
from engine.machine.state.layout import growing
from engine.wasm import FALSE, I32, TRUE, U8, Value, as_value, choose, maximum
from ludemes.catalogue import children, walk
from ludemes.catalogue.declaration import Feature, Fixed, Ludeme, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets
from ludemes.library.arguments import involves_chance, lowered_or
from ludemes.library.base import Condition, Effect, Moves, Then
from ludemes.library.code import Code
from ludemes.library.quirks.landing import landing_of
from ludemes.library.quirks.piece_order import order_of_changes_shows, removes_later

_MOST_MOVES_AHEAD = 1000
_HANDING_ON = ("play", "if", "or", "and", "priority", "forEach Piece")
"""They give the moves of their parts as they are."""


def _count_removal(code: CodeGen, slot: Value, level: Value) -> None:
    code[_TAKEN].set(code[_TAKEN].value + 1)


def _log_removal(code: CodeGen, slot: Value, level: Value) -> None:
    with code.when(code[_LOGGING].value):
        entry = code[_REMOVALS].shifted(code.lengthen(_REMOVALS) * 2)
        entry[0], entry[1] = slot, maximum(level, 0)


_TAKEN = Field(
    "removals", lambda _: FieldShape(I32, [0]), {Event.REMOVING: _count_removal}, liveness=Liveness.NEVER
)
_LOGGING = Field("logging removals", lambda _: FieldShape(U8, [0]), {Event.REMOVING: _log_removal})
_REMOVALS = growing("removals of one move", 100_000, width=2, undone=False)
"""The slot and level of each."""


def _value_taken(code: Code, move: StoredMove, by_level: Value) -> Value:
    """Ludii looks the values up before the move: at the top of a stack, or `by_level` where each removal says."""
    log, total = code[_REMOVALS], code.variable(0)
    first = code.let(code.length(_REMOVALS).value)
    with code.trial():
        code[_LOGGING].set(1)
        execute(code, move)
        last = code.let(code.length(_REMOVALS).value)
    with code.range(last, first) as index:
        slot = code.let(log[2 * index])
        value = code[PIECE_VALUE][slot]
        if code.setup.stacks:
            node = stacks.node_at(code, slot, log[2 * index + 1])
            value = choose(by_level, code[stacks.POOLED[PIECE_VALUE]][node], value)
        total.add(value)
    return total


class MaxFilter(Effect):
    """Keeps those of its moves that measure most."""

    with_value: Condition | None
    moves: Moves

    drops_then = True
    wants = (Feature.CAPTURES,)

    def measure(self, code: Code, move: StoredMove, by_value: Value) -> Value:
        raise NotImplementedError

    def lower(self, code: Code) -> ir.Moves:
        return self.greatest(code, self.moves.lowered(code))

    def greatest(self, code: Code, moves: ir.Moves) -> ir.Moves:
        return ir.Greatest(moves, lowered_or(code, self.with_value, False), partial(self.measure, code))


@ludeme("max Captures")
class MaxCaptures(MaxFilter):
    """The moves that remove most pieces with their consequences; or most value, `withValue`."""

    with_value: Named[Fixed[Condition | None]] = None
    moves: Moves
    then: Fixed[Then | None] = None

    weight = 0.1

    def measure(self, code: Code, move: StoredMove, by_value: Value) -> Value:
        def removals() -> Value:
            with code.trial():
                code[_TAKEN].set(0)
                execute(code, move)
                return code.let(code[_TAKEN].value)

        if self.with_value is None:
            return removals()
        return code.pick(by_value, partial(_value_taken, code, move, FALSE), removals)

    def in_english(self, say: Narrator) -> str:
        most = say.flagged(self.with_value, "the greatest value of pieces") or "the most pieces"
        return bullets(f"of the following moves, make one that captures {most}", [say(self.moves)])


@ludeme("max Moves")
class MaxMoves(MaxFilter):
    """The moves that can lead to the longest turn; or, `withValue`, to the one that removes most value.

    As in Ludii, their consequences are worked out as they are tried, and the pieces that they take at the end of the
    turn go before the rest of the move.
    """

    with_value: Named[Fixed[Condition | None]] = None
    moves: Moves
    then: Fixed[Then | None] = None

    weight = 0

    def lower(self, code: Code) -> ir.Moves:
        moves = ir.Lending(self.moves.lowered(code))
        if any(map(involves_chance, code.symbols.of_type(Then))):
            return self.greatest(code, ir.Frozen(moves, shows=True, stirs_chance=True))
        shows = Trait.TWINS in code.setup.traits or code.analysis(_early_clearing_shows)
        return ir.Frozen(self.greatest(code, moves), shows)

    def measure(self, code: Code, move: StoredMove, by_value: Value, is_first: Value = TRUE) -> Value:
        body = partial(self._best_turn, code)
        function = code.function(("best turn", self.with_value is None), body, 3, returns=True)
        return code.result_of(function, move.address, by_value, is_first)

    def _best_turn(self, code: Code, address: Value, by_value: Value, is_first: Value) -> Value:
        depth, best = code.passing("moves ahead in this turn"), code.variable(0)
        depth.add()
        fault = f"(max Moves ...) finds a turn beyond the limit of {_MOST_MOVES_AHEAD:,} moves"
        code.fail_if(depth > _MOST_MOVES_AHEAD, fault)
        own = as_value(1)
        if self.with_value is not None:
            taken = partial(_value_taken, code, StoredMove(code, address), is_first)
            own = code.let(code.pick(by_value, taken, lambda: 1))
        with code.trial():
            code.call(play_function(code, code.rules), address, 0, 0)
            with code.when((code.prev == code.mover) & ~code.over):
                further = list_legal(code, code.rules)
                with further.each() as move:
                    best.set(maximum(best, self.measure(code, move, by_value, FALSE)))
                code.steps.top.set(further.address)
        depth.add(-1)
        return best + own

    def in_english(self, say: Narrator) -> str:
        most = say.flagged(self.with_value, "capture the greatest value") or "make the most moves"
        lead = f"of the following moves, make one that lets you {most} in this turn"
        return bullets(lead, [say(self.moves)])


def _early_clearing_shows(code: Code) -> bool:
    """Whether it can matter that a frozen move takes its marked pieces first. In plain draughts it cannot."""
    if not code.has_any(removes_later):
        return False
    if code.setup.stacks or order_of_changes_shows(code):
        return True
    for node in code.symbols.ludemes:
        if node.form == "pin" or (isinstance(node, MaxMoves) and not all(map(_only_hops, walk(node.moves)))):
            return True
        hands_on = node.form in _HANDING_ON and getattr(node, "then", None) is None
        if not hands_on and any(_gives_longest(child) for child in children(node)):
            return True
    return False


def _gives_longest(node: Ludeme) -> bool:
    return isinstance(node, Moves) and (isinstance(node, MaxMoves) or any(map(_gives_longest, node.parts())))


def _only_hops(part: Ludeme) -> bool:
    """Whether a part of a rule leaves the marked sites as they are."""
    if not isinstance(part, Moves) or part.form == "moveAgain" or removes_later(part):
        return True
    given = vars(part)
    if part.form in ("move Hop", "hop"):
        return landing_of(given["to"]) is Landing.EMPTY
    if part.form == "promote":
        return getattr(given["site"], "form", None) == "last To"
    return part.form in _HANDING_ON and bool(part.parts())
