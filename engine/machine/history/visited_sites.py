"""The sites that the moves of this turn have started from or ended on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.machine.core import CodeGen
from engine.machine.play.moves import ChosenMove
from engine.machine.state import Event, Field, FieldShape, Setup
from engine.machine.state.fields import LAST_FROM, LAST_TO
from engine.wasm import I32, Value


def _shape(setup: Setup) -> FieldShape:
    return FieldShape(I32, [0] * (setup.nowhere // 32 + 1))


def _mark(code: CodeGen, site: Value, visited: bool) -> None:
    site, words = code.let(site), code[VISITED]
    with code.when(site.indexes(code.setup.nowhere)):
        (words.set_bit if visited else words.clear_bit)(site)


def _pass_turn(code: CodeGen, move: ChosenMove) -> None:
    with code.when(code.next == code.mover):
        _mark(code, move.source, True)
        _mark(code, move.target, True)
    with code.otherwise(), code.range(len(_shape(code.setup).initial)) as index:
        code[VISITED][index] = 0


VISITED = Field("visited", _shape, {Event.TURN_PASSES: _pass_turn})
"""A game that asks about visits asks for it before any rule is written."""


def is_visited(code: CodeGen, site: Value) -> Value:
    return code[VISITED].has_bit(site, code.setup.nowhere)


@contextmanager
def counting_last_move(code: CodeGen) -> Iterator[None]:
    """Its ends are visited for the body. As in Ludii, they are unvisited afterwards, whatever they were."""
    ends = [code[field].value for field in (LAST_FROM, LAST_TO)] if code.uses(VISITED) else []
    for site in ends:
        _mark(code, site, True)
    yield
    for site in ends:
        _mark(code, site, False)
