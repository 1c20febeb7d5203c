"""Sites that hold one kind of piece, and in some games several of it."""

from __future__ import annotations

from collections.abc import Mapping

from engine.machine.core import SlotContents, count_in, owner_of
from engine.machine.core.slot_changes import NOTHING
from engine.machine.pieces import owned_list, piece_order
from engine.machine.pieces.storage import Storage
from engine.machine.state import COUNT, NEUTRAL, OFF, WHAT, WHO, Event, Field, Trait
from engine.wasm import FALSE, TRUE, Int, Value, choose, maximum


class Flat(Storage):
    """Levels mean nothing here."""

    def add(self, slot: Value, what: Value, count: Value, given: Mapping[Field, Value], level: Value) -> None:
        code = self.code
        with self.changing(slot):
            present = code.let(code[WHAT][slot])
            self._set_count(slot, choose(present, count_in(code, slot) + count, count))
            with code.when(~present):
                self.show(slot, what)
        self._give(slot, given)

    def remove(self, slot: Value, level: Value) -> None:
        what = self.code.let(self.code[WHAT][slot])
        with self.changing(slot):
            self._clear(slot)
        self.code.notify(Event.PIECES_REMOVED, slot, what, 1)

    def move(self, source: Value, target: Value, from_level: Value, to_level: Value, copy: bool) -> None:
        code = self.code
        with code.when(count_in(code, source)), piece_order.copying(code, source, target, copy):
            what = code.let(code[WHAT][source])
            carried = {field: code.let(code[field][source]) for field in self.attributes}
            if not copy:
                self._take(source, 1)
            in_place = code.let(source == target if copy else FALSE)  # Such a copy adds nothing.
            arrives = in_place & (count_in(code, source) == 1) if self._counts else TRUE
            with self.changing(target, arrives):
                is_like = (code[WHAT][target] == what) & (count_in(code, target) != 0)
                joins = code.let(is_like if self._counts else FALSE)
                self._set_count(target, choose(joins, count_in(code, target) + ~in_place, 1))
                with code.when(~joins):
                    self.show(target, what)
                for field, amount in carried.items():
                    code[field][target] = amount
            code.notify(Event.PIECES_MOVED, source, target, what, 1)

    def move_several(self, source: Value, target: Value, count: Value) -> None:
        code = self.code
        what = code.let(code[WHAT][source])
        self._take(source, count)
        with self.changing(target):
            present = code.let(count_in(code, target))
            with code.when(~present):
                self.show(target, what)
            if owned_list.is_kept(code):
                # Ludii lists them there even if it has already, or if they are lost.
                owned_list.enter(code, what * ((present != 0) & (owner_of(code, what) != NEUTRAL)), target, 0)
            with code.when(code[WHAT][target] == what):
                self._set_count(target, present + count)
        code.notify(Event.PIECES_MOVED, source, target, what, count)

    def replace(self, slot: Value, what: Value) -> None:
        code = self.code
        with self.changing(slot, arrives=TRUE):
            had_piece = code.let(code[WHAT][slot] != 0)
            self._clear(slot)
            self.show(slot, what)
            self._set_count(slot, 1)
            code[WHO][slot] *= had_piece

    def set_count(self, slot: Value, what: Value, count: Value) -> None:
        with self.code.when(count > 0), self.changing(slot):
            present = self.code[WHAT][slot]
            self.code.fail_if(
                (present != 0) & (present != what),
                "(set Count ...) replaces a piece of another kind, which Ludii would go on finding there",
            )
            self.code[WHAT][slot] = what
            self._set_count(slot, count)
        with self.code.otherwise():
            self.remove(slot, count)

    def set_attribute(self, slot: Value, level: Value, field: Field, amount: Value) -> None:
        self.code[field][slot] = self.fitting(field, amount)

    @property
    def _counts(self) -> bool:
        return Trait.COUNTS in self.code.setup.traits

    def _give(self, slot: Value, given: Mapping[Field, Value]) -> None:
        for field in self.attributes:
            with self.code.when(given[field] != OFF):
                self.code[field][slot] = self.fitting(field, given[field])

    def _set_count(self, slot: Value, count: Int) -> None:
        if self._counts:
            self.code[COUNT][slot] = self.fitting(COUNT, self.code.let(maximum(self.code.let(count), 0)))

    def _clear(self, slot: Value) -> None:
        for field in (WHAT, WHO, *[COUNT] * self._counts, *self.attributes):
            self.code[field][slot] = 0

    def _take(self, slot: Value, count: Int) -> None:
        code = self.code
        with code.when(slot != code.setup.nowhere), self.changing(slot):
            left = code.let(count_in(code, slot) - count)
            with code.when(left <= 0):
                self._clear(slot)
            with code.otherwise():
                self._set_count(slot, left)


class Single(Flat):
    """Never holds more than one piece. A change then knows what it finds and leaves, and need not look."""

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
