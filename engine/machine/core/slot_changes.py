"""What a slot holds, for the fields that are kept up as it changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.machine.core.codegen import CodeGen
from engine.machine.core.site_view import count_in
from engine.machine.state import WHAT, WHO, Event
from engine.wasm import FALSE, Value


@dataclass(frozen=True, eq=False)
class SlotContents:
    """Of a stack, its top. As in Ludii, `who` need not own `what`, and a `filled` slot need not have one."""

    what: Value
    who: Value
    filled: Value

    @staticmethod
    def of(code: CodeGen, slot: Value) -> SlotContents:
        parts = code[WHAT][slot], code[WHO][slot], count_in(code, slot) != 0
        return SlotContents(*map(code.let, parts))


NOTHING = SlotContents(FALSE, FALSE, FALSE)


@contextmanager
def watching(code: CodeGen, slot: Value) -> Iterator[None]:
    """Goes round any change to a slot."""
    if not code.layout.handlers(Event.SLOT_CHANGED):
        yield
        return
    before = SlotContents.of(code, slot)
    yield
    code.notify(Event.SLOT_CHANGED, slot, before, SlotContents.of(code, slot))
