"""What the two ways of holding pieces, flat and stacked, have in common."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.machine.core import CodeGen, owner_of, watching
from engine.machine.pieces import piece_order
from engine.machine.state import ATTRIBUTES, WHAT, WHO, Field
from engine.wasm import FALSE, I16, TRUE, Int, Value


class Storage:
    """Each subclass has a method for each of the `actions`, which writes the change."""

    def __init__(self, code: CodeGen) -> None:
        self.code = code
        self.attributes = [field for field in ATTRIBUTES if code.uses(field)]

    @contextmanager
    def changing(self, slot: Value, arrives: Value = FALSE) -> Iterator[None]:
        with watching(self.code, slot), piece_order.noting(self.code, slot, arrives):
            yield

    def show(self, slot: Value, what: Int) -> None:
        what = self.code.let(what)
        self.code[WHAT][slot] = what
        self.code[WHO][slot] = owner_of(self.code, what)

    def fitting(self, field: Field, amount: Value) -> Value:
        code = self.code
        most = code.limits.most(code.setup, field)
        with code.when(~amount.indexes(most + 1)):
            too_large = (amount < I16.low) | (amount > I16.high)
            code.fail_if(too_large, f"a site's {field.name} went beyond {I16.high:,}")
            code.quirk_if(TRUE, f"Ludii fails when a site's {field.name} is not from 0 to {most:,}")
        return amount
