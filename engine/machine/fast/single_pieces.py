"""Flat sites that never hold more than one piece.

A change then knows what it finds and leaves, so the fields that follow the pieces need not look.
"""

from __future__ import annotations

from collections.abc import Mapping

from engine.machine import arrivals
from engine.machine.contents import NOTHING, Contents
from engine.machine.events import Event
from engine.machine.fields import WHAT, WHO
from engine.machine.flat_pieces import Flat
from engine.machine.layout import Field
from engine.machine.site_view import owner_of
from engine.wasm import TRUE, Value


class Single(Flat):
    def add(self, slot: Value, what: Value, count: Value, given: Mapping[Field, Value], level: Value) -> None:
        code = self.code
        with code.when(~code[WHAT][slot] & (what != 0)):
            self._change(slot, NOTHING, self._piece(what))
        self._give(slot, given)

    def remove(self, slot: Value, level: Value) -> None:
        code = self.code
        what = code.let(code[WHAT][slot])
        with code.when(what):
            self._change(slot, self._occupant(slot, what), NOTHING)
        for field in self.attributes:
            code[field][slot] = 0
        code.notify(Event.PIECES_REMOVED, slot, what, 1)

    def move(self, source: Value, target: Value, from_level: Value, to_level: Value, copy: bool) -> None:
        code = self.code
        what = code.let(code[WHAT][source])
        with code.when(what), arrivals.copying(code, source, target, copy):
            carried = {field: code.let(code[field][source]) for field in self.attributes}
            if not copy:
                self._change(source, self._occupant(source, what), NOTHING)
                for field in carried:
                    code[field][source] = 0
            self._change(target, Contents.of(code, target), self._piece(what))
            for field, amount in carried.items():
                code[field][target] = amount
            code.notify(Event.PIECES_MOVED, source, target, what, 1)

    def _piece(self, what: Value) -> Contents:
        return Contents(what, self.code.let(owner_of(self.code, what)), TRUE)

    def _occupant(self, slot: Value, what: Value) -> Contents:
        return Contents(what, self.code.let(self.code[WHO][slot]), TRUE)

    def _change(self, slot: Value, before: Contents, after: Contents) -> None:
        code = self.code
        with arrivals.noting(code, slot, arrives=after.filled):
            code[WHAT][slot], code[WHO][slot] = after.what, after.who
        code.notify(Event.SLOT_CHANGED, slot, before, after)
