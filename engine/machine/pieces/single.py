"""Flat sites that never hold more than one piece.

A change then knows what it finds and leaves, so the fields that follow the pieces need not look.
"""

from __future__ import annotations

from collections.abc import Mapping

from engine.machine.core import owner_of
from engine.machine.core.slot_changes import NOTHING, SlotContents
from engine.machine.pieces import piece_order
from engine.machine.pieces.flat import Flat
from engine.machine.state import WHAT, WHO, Event, Field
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
        with code.when(what), piece_order.copying(code, source, target, copy):
            carried = {field: code.let(code[field][source]) for field in self.attributes}
            if not copy:
                self._change(source, self._occupant(source, what), NOTHING)
                for field in carried:
                    code[field][source] = 0
            self._change(target, SlotContents.of(code, target), self._piece(what))
            for field, amount in carried.items():
                code[field][target] = amount
            code.notify(Event.PIECES_MOVED, source, target, what, 1)

    def _piece(self, what: Value) -> SlotContents:
        return SlotContents(what, self.code.let(owner_of(self.code, what)), TRUE)

    def _occupant(self, slot: Value, what: Value) -> SlotContents:
        return SlotContents(what, self.code.let(self.code[WHO][slot]), TRUE)

    def _change(self, slot: Value, before: SlotContents, after: SlotContents) -> None:
        code = self.code
        with piece_order.noting(code, slot, arrives=after.filled):
            code[WHAT][slot], code[WHO][slot] = after.what, after.who
        code.notify(Event.SLOT_CHANGED, slot, before, after)
