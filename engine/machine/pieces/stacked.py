"""Sites that hold stacks."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from operator import and_

from engine.board import SiteKind
from engine.machine.core import CodeStage, owner_of, stacks
from engine.machine.core.stacks import POOLED, TOP
from engine.machine.pieces import level_bits, owned_list, stale_attributes
from engine.machine.pieces.storage import Storage
from engine.machine.state import COUNT, NEUTRAL, OFF, WHAT, Event, Field, Trait
from engine.machine.state.limits import TALLEST_STACK
from engine.wasm import I16, TRUE, Int, Value, as_value, choose, maximum


class Stacked(Storage):
    """A level of `OFF` is the top."""

    def add(self, slot: Value, what: Value, count: Value, given: Mapping[Field, Value], level: Value) -> None:
        with self.code.range(count):
            self._enter(what, slot, level, closing_gaps=False)
            bare = reduce(and_, (amount == OFF for amount in given.values()), level < 0)
            left = self._inherited(slot, bare)
            amounts = {
                field: choose(given[field] == OFF, left[field], given[field]) for field in self.attributes
            }
            if level.high < 0 and slot.constant is None:  # The usual drop is worth writing out in place.
                self._push(slot, self._make(what, amounts, in_place=True))
            else:
                self._put(slot, level, self._make(what, amounts))

    def remove(self, slot: Value, level: Value) -> None:
        self._strike(slot, level)
        self._leave_behind(slot, level)
        node = self._pull(slot, level)
        self.code.notify(Event.PIECES_REMOVED, slot, self._what(node), 1)
        stacks.release(self.code, node)

    def move(self, source: Value, target: Value, from_level: Value, to_level: Value, copy: bool) -> None:
        code = self.code
        if copy:
            self._copy(source, target)
            return
        with code.when(source != target):
            self._refuse_off_cells(target, (from_level >= 0) & (to_level >= 0))
            in_midst = (from_level >= 0) & to_level.indexes(code[COUNT][target])
            code.quirk_if(in_midst, "Ludii loses track of a stack's levels when one moves into its midst")
            # From an empty stack, or above its top, Ludii moves a piece that is nothing.
            what = self._what(self._find(source, from_level))
            code.quirk_if(what == 0, "Ludii stacks a blank in place of a piece that is not there")
            self._enter(what, target, choose(from_level < 0, OFF, to_level), closing_gaps=True)
            with code.when((from_level < 0) | (to_level < 0) | (owner_of(code, what) != NEUTRAL)):
                self._strike(source, from_level)
            self._leave_behind(source, from_level)
            node = self._pull(source, from_level)
            keeps = code.let((from_level >= 0) & (to_level < 0) & (what != 0))
            left = self._inherited(target, (from_level < 0) & (to_level < 0))
            amounts = {
                field: code.let(choose(keeps, code[POOLED[field]][node], left[field]))
                for field in self.attributes
            }
            stacks.release(code, node)
            self._put(target, to_level, self._make(what, amounts))
            code.notify(Event.PIECES_MOVED, source, target, what, 1)

    def _refuse_off_cells(self, target: Value, names_both_levels: Value) -> None:
        setup = self.code.setup
        if Trait.INSERTS in setup.traits and setup.slots.keys() != {SiteKind.Cell}:
            self.code.fail_if(
                names_both_levels & ~self._is_cell(target),
                "a move that names both its levels ends on a vertex or an edge, "
                "and Ludii would put the piece on the cell of that number",
            )

    def _is_cell(self, slot: Value) -> Value:
        return self.code.table([*(kind == SiteKind.Cell for kind, _ in self.code.setup.sites), 1])[slot] != 0

    def _copy(self, source: Value, target: Value) -> None:
        """Ludii moves the top piece and puts a new one back, which seldom gets the old one's attributes."""
        code = self.code
        level, what = code.let(code[COUNT][source] - 1), code.let(code[WHAT][source])
        with code.when(level >= 0):
            self.move(source, target, level, as_value(OFF), copy=False)
            owned_list.enter(code, what, source, level)
            self._put(source, level, self._make(what, self._inherited(source, code[COUNT][target] == level)))

    def move_several(self, source: Value, target: Value, count: Value) -> None:
        code = self.code
        lowest = code.let(code[COUNT][source] - count)
        with code.when((lowest >= 0) & (source != target)), code.range(count):
            self._strike(source, lowest)
            node = self._pull(source, lowest)
            owned_list.enter(code, self._what(node), target, code[COUNT][target])
            self._put(target, OFF, node)

    def move_whole(self, source: Value, target: Value, to_level: Value) -> None:
        """Put in at a level, as in Ludii, the pieces end upside down and lose their attributes."""
        code = self.code
        for field in self.attributes:
            stale_attributes.clear_stack(code, field, source)
        moved = code.let(code[COUNT][source])
        with code.range(moved):
            node = self._pull(source, 0)
            owned_list.strike(code, self._unless_neutral(self._what(node)), source)
            for field in self.attributes:
                code[POOLED[field]][node] *= to_level < 0
            self._put(target, to_level, node)
        if owned_list.is_kept(code):
            with code.range(code[COUNT][target], maximum(code[COUNT][target] - moved, 0)) as place:
                what = self._what(self._find(target, place))
                owned_list.enter(code, self._unless_neutral(what), target, place)

    def replace(self, slot: Value, what: Value) -> None:
        """A piece that stood alone stays in Ludii's list."""
        code = self.code
        if owned_list.is_kept(code):
            top = code.let(maximum(code[COUNT][slot] - 1, 0))
            owned_list.strike(code, self._unless_neutral(code[WHAT][slot]) * (top > 0), slot, top)
            owned_list.enter(code, self._unless_neutral(what), slot, top)
        stacks.release(self.code, self._pull(slot, OFF))
        self._put(slot, OFF, self._make(what, {}))

    def set_count(self, slot: Value, what: Value, count: Value) -> None:
        """A stack has no count: Ludii changes its top piece, or takes it off."""
        code = self.code
        with code.when(count > 0):
            self._change(slot, OFF, WHAT, what)
        with code.otherwise():
            owned_list.strike(code, code[WHAT][slot], slot)
            stacks.release(code, self._pull(slot, OFF))

    def set_attribute(self, slot: Value, level: Value, field: Field, amount: Value) -> None:
        self._change(slot, level, field, self.fitting(field, amount))

    def _enter(self, what: Value, slot: Value, level: Value, closing_gaps: bool) -> None:
        """Lists a piece that is about to be put in, after listing again those that it will lift."""
        code = self.code
        if not owned_list.is_kept(code):
            return
        height = code.let(code[COUNT][slot])
        level = code.let(choose(level < 0, height, level))
        with code.range(height - level) as depth:
            lifted = self._what(self._find(slot, height - 1 - depth))
            owned_list.strike(code, lifted, slot, height - 1 - depth, closing_gaps)
            owned_list.enter(code, lifted, slot, height - depth)
        owned_list.enter(code, what, slot, level)

    def _strike(self, slot: Value, level: Value) -> None:
        """For a piece that is about to leave. A level above the top takes the top, which stays in the list."""
        code = self.code
        if owned_list.is_kept(code):
            level = code.let(choose(level < 0, code[COUNT][slot] - 1, level))
            owned_list.strike(code, self._what(self._find(slot, level)), slot, level)

    def _unless_neutral(self, what: Value) -> Value:
        return what * (owner_of(self.code, what) != NEUTRAL)

    def _leave_behind(self, slot: Value, level: Value) -> None:
        code = self.code
        top = code.let(code[COUNT][slot] - 1)
        with code.when(level >= 0):
            for field in self.attributes:
                stale_attributes.leave(code, field, slot, top)

    def _inherited(self, slot: Value, bare: Value) -> dict[Field, Value]:
        """What a piece picks up, if it comes to the top with no attributes of its own."""
        code = self.code
        height, found = code.let(code[COUNT][slot]), {}
        for field in self.attributes:
            stale = stale_attributes.at(code, field, slot, height)
            found[field] = amount = code.let(choose(bare, stale, 0, lazily=True))
            code.quirk_if(amount != 0, f"a piece took on the {field.name} of one that had left its stack")
        return found

    def _change(self, slot: Value, level: Int, field: Field, amount: Value) -> None:
        node = self._find(slot, level)
        with self.code.when(node), self.changing(slot):
            self.code[POOLED[field]][node] = amount
            self._refresh(slot)

    def _what(self, node: Value) -> Value:
        return self.code.let(self.code[POOLED[WHAT]][node])

    def _find(self, slot: Value, level: Int) -> Value:
        level = self.code.let(level)
        if level.high < 0:
            return self.code.let(self.code[TOP][slot])
        return stacks.node_at(self.code, slot, choose(level < 0, self.code[COUNT][slot] - 1, level))

    def _make(self, what: Value, amounts: Mapping[Field, Value], in_place: bool = False) -> Value:
        code = self.code
        node = stacks.take_node(code) if in_place else stacks.new_node(code)
        code[POOLED[WHAT]][node] = what
        for field in self.attributes:
            code[POOLED[field]][node] = self.fitting(field, amounts[field]) if field in amounts else 0
        return node

    def _put(self, slot: Value, level: Int, node: Value) -> None:
        """A piece put in above the top is lost, as in Ludii."""
        code = self.code

        def insert(slot: Value, level: Value, node: Value) -> None:
            height = code.let(code[COUNT][slot])
            with code.when(level <= height), self.changing(slot):
                self._grow(slot, height)
                stacks.link(code, slot, code.let(choose(level < 0, height, level)), node)
                self._refresh(slot)
            with code.otherwise():
                stacks.release(code, node)

        if as_value(level).high < 0:
            code.outline("push on a stack", self._push, slot, node)
        else:
            code.outline("put in a stack", insert, slot, level, node)

    def _push(self, slot: Value, node: Value) -> None:
        code = self.code
        height = code.let(code[COUNT][slot])
        with self.changing(slot):
            self._grow(slot, height)
            stacks.push(code, slot, node)
            self._mirror(slot, node)
            level_bits.note_pushed(code, slot, height, code[WHAT][slot])

    def _grow(self, slot: Value, height: Value) -> None:
        code = self.code
        is_large = Trait.LARGE_STACKS in code.setup.traits
        with code.when(height >= (I16.high if is_large else TALLEST_STACK)):
            code.fail_if(height == I16.high, f"a stack grew beyond the limit of {I16.high:,} pieces")
            if not is_large:
                code.quirk_if(TRUE, f"Ludii fails on a stack of more than {TALLEST_STACK} pieces")
        for field in self.attributes:
            stale_attributes.clear(code, field, slot, height)

    def _pull(self, slot: Value, level: Int) -> Value:
        """The node, or 0 from an empty stack. A level above the top takes the top, as in Ludii."""
        code = self.code

        def body(slot: Value, level: Value) -> Value:
            height, node = code.let(code[COUNT][slot]), code.variable(0)
            with code.when(height), self.changing(slot):
                level = code.let(choose(level.indexes(height), level, height - 1))
                node.set(stacks.unlink(code, slot, level))
                self._refresh(slot)
            return node

        function = code.function("pull from a stack", body, 2, returns=True, stage=CodeStage.MACHINE)
        return code.result_of(function, slot, level, low=0, high=stacks.MOST_PIECES)

    def _refresh(self, slot: Value) -> None:
        self._mirror(slot, self.code.let(self.code[TOP][slot]))
        level_bits.note_changed(self.code, slot)

    def _mirror(self, slot: Value, top: Value) -> None:
        code = self.code
        self.show(slot, code[POOLED[WHAT]][top])
        for field in self.attributes:
            code[field][slot] = code[POOLED[field]][top]
