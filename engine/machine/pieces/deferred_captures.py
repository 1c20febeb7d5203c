"""Captured pieces that stay on the board until the turn ends."""

from __future__ import annotations

from engine.machine.core import JOURNAL_END, CodeGen, SiteView, action
from engine.machine.pieces import piece_order
from engine.machine.pieces.actions import storage
from engine.machine.play.journal import Journal
from engine.machine.play.last_move import note_action
from engine.machine.play.moves import ChosenMove, perform
from engine.machine.state import COUNT, MAX_SITE, OFF, Event, Field, FieldShape, growing, single
from engine.wasm import FALSE, I16, TRUE, U8, VECTOR_BYTES, Value, as_value, minimum, round_up


def _begin(code: CodeGen, move: ChosenMove) -> None:
    code[_GOES_ON].set(0)
    if code.steps.are_journalled:
        code[_JOURNAL_AT].set(code[JOURNAL_END].value)


def _clear(code: CodeGen, move: ChosenMove) -> None:
    """From a stack, Ludii takes the lowest pieces."""
    sites, may_be_gone = len(code.setup.board), _may_be_gone(code)
    with code.when(code[_ANY].value):
        with code.when(~code[_GOES_ON].value):
            code[_ANY].set(0)
            ordered = piece_order.are_kept(code)
            marked = code.entries(_MARKED).each() if ordered else code.range(sites)
            with marked as site, code.when(code[TO_CLEAR][site]):
                site = site.assume(0, sites - 1)
                if code.setup.stacks:
                    count = code.let(minimum(code[TO_CLEAR][site], code[COUNT][site]))
                    with code.range(count) as taken:
                        _take(code, site, count - 1 - taken)
                else:
                    with code.when(~code[_GONE][site] if may_be_gone else TRUE):
                        _take(code, site, as_value(OFF))
                code[TO_CLEAR][site] = 0
            if ordered:
                code.length(_MARKED).set(0)
        if may_be_gone:
            code.zero(code[_GONE].offset, round_up(sites, VECTOR_BYTES))
    code[_GOES_ON].set(0)


def _take(code: CodeGen, site: Value, level: Value) -> None:
    """Where a move is frozen, Ludii puts each such removal ahead of all that the move has done."""
    journalled = code.let(code[JOURNAL_END].value) if code.steps.are_journalled else FALSE
    with code.when(~journalled):
        _take_marked.change(code, site, level)
    if code.steps.are_journalled:
        with code.when(journalled):
            perform(code, lambda _: _take_marked(code, site, level))
            Journal(code, code.let(code[_JOURNAL_AT].value)).move_back(journalled)


@action
def _take_marked(code: CodeGen, site: Value, level: Value) -> None:
    code.notify(Event.REMOVING, site, level)
    storage(code).remove(site, level)
    if _may_be_gone(code):
        code[_GONE][site] = 1


def _may_be_gone(code: CodeGen) -> bool:
    return code.steps.are_journalled and not code.setup.stacks


_ANY = single("any site to clear", element=U8, span=(0, 1))
_GOES_ON: Field = Field(
    "the move named the next player",
    lambda _: FieldShape(U8, [0], (0, 1)),
    {Event.MOVE_STARTS: _begin, Event.NEXT_SET: lambda code: code[_GOES_ON].set(1), Event.MOVE_ENDS: _clear},
)
TO_CLEAR = Field("to clear", lambda setup: FieldShape(I16 if setup.stacks else U8, [0] * len(setup.board)))
"""How many times each site of the board has been marked. The count stops where no site could hold more."""
_MARKED = growing("sites to clear", MAX_SITE)
"""In the order of their marking, which is kept only if that of the pieces is."""
_GONE = Field(
    "cleared early", lambda setup: FieldShape(U8, [0] * round_up(len(setup.board), VECTOR_BYTES), (0, 1))
)
"""The flat sites that a frozen move has cleared, which its end leaves alone."""
_JOURNAL_AT = single("the move's place in the journal")


def remove_later(code: CodeGen, site: Value) -> None:
    """Adds the action to the move that is being generated."""
    code.need(_ANY, _GOES_ON, TO_CLEAR)
    mark_to_clear(code, site)


@action
def mark_to_clear(code: CodeGen, site: Value) -> None:
    with code.when(SiteView(code).on_board(site)):
        if piece_order.are_kept(code):
            with code.when(~code[TO_CLEAR][site]):
                code[_MARKED][code.lengthen(_MARKED)] = site
        code[TO_CLEAR][site] = minimum(code[TO_CLEAR][site] + 1, code[TO_CLEAR].high)
        code[_ANY].set(1)
    slot = code.let(SiteView(code).slot(site))
    note_action(code, slot, slot)
    code.notify(Event.REMOVING, slot, OFF)
