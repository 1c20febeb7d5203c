"""What a slot holds, for the fields that are kept up as it changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.machine.code import Code
from engine.machine.events import Event
from engine.machine.fields import WHAT, WHO
from engine.machine.site_view import count_in
from engine.wasm import FALSE, Value


@dataclass(frozen=True, eq=False)
class Contents:
    """Of a stack, its top. As in Ludii, `who` need not own `what`, and a `filled` slot need not have one."""

    what: Value
    who: Value
    filled: Value

    @staticmethod
    def of(code: Code, slot: Value) -> Contents:
        parts = code[WHAT][slot], code[WHO][slot], count_in(code, slot) != 0
        return Contents(*map(code.let, parts))


NOTHING = Contents(FALSE, FALSE, FALSE)


@contextmanager
def watching(code: Code, slot: Value) -> Iterator[None]:
    """Goes round any change to a slot."""
    if not code.layout.handlers(Event.SLOT_CHANGED):
        yield
        return
    before = Contents.of(code, slot)
    yield
    code.notify(Event.SLOT_CHANGED, slot, before, Contents.of(code, slot))
