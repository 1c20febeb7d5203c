"""Large stacks.

Ludii keeps a height for each site, and separate lists of its pieces and of each attribute, which fall out of step.
A level shows that entry of each list, or 0, and the top shows the last entries. In a game whose pieces have attributes
or land at a named level, each action is made both on the stack, as the rules mean it, and on such lists. The lists then
overrule the stack, and any difference is a quirk. What cannot be followed in this way is a fault.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial, reduce
from operator import or_

from engine.board import SiteKind
from engine.machine.core import CodeGen, owner_of, stacks
from engine.machine.core.stacks import BELOW, POOLED, TOP, Chain
from engine.machine.pieces import level_bits
from engine.machine.pieces.stacked import Stacked
from engine.machine.state import COUNT, OFF, WHAT, Field, per_slot
from engine.machine.state.fields import PIECE_VALUE
from engine.wasm import FALSE, I32, Int, Value, as_value, choose, maximum, minimum

_CHAINS = {
    field: Chain(per_slot(f"last listed {field.name}", I32), per_slot(f"listed {field.name} entries", I32))
    for field in POOLED
}

_TAKES_FROM_EDGE = (
    "a level is taken from a large stack on a cell, in a game with vertices or edges, "
    "and Ludii would take it from the edge of that number too"
)

_Piece = Mapping[Field, Int]


class _List:
    """One slot's list of one field. Its entries are nodes of the stacks' pool."""

    def __init__(self, code: CodeGen, field: Field, slot: Value) -> None:
        self._code, self._field, self._slot, self._chain = code, field, slot, _CHAINS[field]
        self.length = code[self._chain.length][slot]
        self.last = code[POOLED[field]][code[self._chain.top][slot]]

    def node(self, index: Int) -> Value:
        return stacks.node_at(self._code, self._slot, index, self._chain)

    def __getitem__(self, index: Int) -> Value:
        """0 beyond its ends."""
        return self._code.let(self._code[POOLED[self._field]][self.node(index)])

    def append(self, amount: Int) -> None:
        self.insert(self.length, amount)

    def insert(self, index: Int, amount: Int) -> None:
        code = self._code

        def body(slot: Value, index: Value, amount: Value) -> None:
            node = stacks.new_node(code)
            code[POOLED[self._field]][node] = amount
            stacks.link(code, slot, index, node, self._chain)

        code.outline(("list", self._field), body, self._slot, index, amount)

    def drop(self, index: Int) -> None:
        """The last entry for `OFF`, and none beyond the end."""
        code = self._code

        def body(slot: Value, index: Value) -> None:
            length = code.let(code[self._chain.length][slot])
            index = code.let(choose(index < 0, length - 1, index))
            with code.when(index.indexes(length)):
                stacks.release(code, stacks.unlink(code, slot, index, self._chain))

        code.outline(("unlist", self._field), body, self._slot, index)


class LargeStacked(Stacked):
    """Keeps no lists, and stops play where they would show."""

    def remove(self, slot: Value, level: Value) -> None:
        self._check_taking(slot, level)
        if level.high >= 0 and self.code.setup.slots.keys() != {SiteKind.Cell}:
            self.code.fail_if((level >= 0) & self._is_board_cell(slot), _TAKES_FROM_EDGE)
        super().remove(slot, level)

    def move(self, source: Value, target: Value, from_level: Value, to_level: Value, copy: bool) -> None:
        if not copy:
            with self.code.when(source != target):
                self._check_taking(source, from_level)
                self._spare_edge(source, from_level)
        super().move(source, target, from_level, to_level, copy)

    def _check_taking(self, slot: Value, level: Value) -> None:
        height = self.code[COUNT][slot]
        if level.high > 0:
            self.code.fail_if(
                (level >= height) & (height != 0),
                "a piece is taken from above the top of a large stack, which Ludii would leave muddled",
            )

    def _spare_edge(self, slot: Value, level: Value) -> None:
        code, slots = self.code, self.code.setup.slots
        if SiteKind.Cell in slots and SiteKind.Edge in slots:
            with code.when((level >= 0) & self._is_board_cell(slot)):
                edge = slot - slots[SiteKind.Cell].start + slots[SiteKind.Edge].start
                code.fail_if(code[COUNT][edge] != 0, _TAKES_FROM_EDGE)

    def _is_board_cell(self, slot: Value) -> Value:
        cells = self.code.setup.slots.get(SiteKind.Cell, range(0))
        return (slot >= cells.start) & (slot < cells.stop)


class ListedStacked(LargeStacked):
    def add(self, slot: Value, what: Value, count: Value, given: Mapping[Field, Value], level: Value) -> None:
        """A piece with no attributes gets no entries for them, and those that it is given are listed twice."""
        code = self.code
        piece = {WHAT: what, **{field: maximum(given[field], 0) for field in self.attributes}}
        with code.range(count):
            with code.when(level >= 0):
                self._insert(slot, level, piece, code[COUNT][slot])
            with code.otherwise():
                self._list(WHAT, slot).append(what)
                with code.when(reduce(or_, (amount != OFF for amount in given.values()))):
                    for field in self.attributes:
                        with code.range(1 + (given[field] != OFF)):
                            self._list(field, slot).append(piece[field])
            super().add(slot, what, as_value(1), given, level)
        self._overrule(slot)

    def remove(self, slot: Value, level: Value) -> None:
        self._take(slot, level)
        super().remove(slot, level)
        self._overrule(slot)

    def move(self, source: Value, target: Value, from_level: Value, to_level: Value, copy: bool) -> None:
        code = self.code
        if copy:
            self._copy(source, target)
            return
        with code.when(source != target):
            piece = self._take(source, from_level)
            with code.when(to_level >= 0):
                self._insert(target, to_level, self._blank(piece[WHAT]), code[COUNT][target])
            with code.otherwise():
                self._list(WHAT, target).append(piece[WHAT])
                with code.when(from_level >= 0):
                    self._append(target, {field: piece[field] for field in self.attributes})
            super().move(source, target, from_level, to_level, copy=False)
            self._overrule(source, target)

    def _copy(self, source: Value, target: Value) -> None:
        code = self.code
        level = code.let(code[COUNT][source] - 1)
        with code.when(level >= 0):
            super()._copy(source, target)
            what = code.let(self._list(WHAT, target).last)
            with code.when(code[COUNT][target] == level):
                self._list(WHAT, source).append(what)
            with code.otherwise():
                self._insert(source, level, self._blank(what), code[COUNT][source] - 1)
            self._overrule(source)

    def move_several(self, source: Value, target: Value, count: Value) -> None:
        code, aside = self.code, as_value(self.code.setup.wall)
        with code.when((count <= code[COUNT][source]) & (code[WHAT][source] != 0)):
            for giver, taker in ((source, aside), (aside, target)):
                with code.range(count):
                    self._append(taker, self._take(giver, as_value(OFF)))
            super().move_several(source, target, count)
            self._overrule(source, target)

    def move_whole(self, source: Value, target: Value, to_level: Value) -> None:
        code = self.code
        with code.range(code[COUNT][source]) as level:
            piece = self._read(source, level)
            with code.when(to_level >= 0):
                self._insert(target, to_level, self._blank(piece[WHAT]), code[COUNT][target] + level)
            with code.otherwise():
                self._append(target, piece)
        for field in self._fields:
            entries = self._list(field, source)
            with code.range(code.let(entries.length)):
                entries.drop(OFF)
        super().move_whole(source, target, to_level)
        self._overrule(source, target)

    def replace(self, slot: Value, what: Value) -> None:
        self._take(slot, as_value(OFF))
        self._list(WHAT, slot).append(what)
        super().replace(slot, what)
        self._overrule(slot)

    def set_count(self, slot: Value, what: Value, count: Value) -> None:
        with self.code.when(count > 0):
            self._list(WHAT, slot).append(what)
        with self.code.otherwise():
            self._take(slot, as_value(OFF))
        super().set_count(slot, what, count)
        self._overrule(slot)

    def set_attribute(self, slot: Value, level: Value, field: Field, amount: Value) -> None:
        """With no level it makes one more entry. With one, the piece is taken out and put in again."""
        code = self.code
        height = code.let(code[COUNT][slot])
        super().set_attribute(slot, level, field, amount)
        with code.when((level < 0) & (height > 0)):
            # No rule sees the earlier faces of a die, which would only pile up.
            with code.when(reduce(or_, (slot == die.site for die in code.setup.dice), FALSE)):
                self._list(field, slot).drop(OFF)
            self._list(field, slot).append(amount)
        with code.when(level.indexes(height)):
            piece = {**self._read(slot, level), field: amount}
            if field is PIECE_VALUE:
                self._lift_for_value(slot, level, height)
            else:
                self._spare_edge(slot, level)
                self._take(slot, level)
            self._insert(slot, level, piece, code[COUNT][slot] - 1)
        self._overrule(slot)

    def _check_taking(self, slot: Value, level: Value) -> None:
        """The lists follow Ludii above the top too."""

    def _lift_for_value(self, slot: Value, level: Value, height: Value) -> None:
        """On a cell the lists close up but get no shorter, and gain a blank piece. Elsewhere nothing leaves."""
        code = self.code
        with code.when(self._is_cell(slot)):
            for field in self._fields:
                entries = self._list(field, slot)
                with code.when(level < entries.length):
                    entries.insert(minimum(entries.length, height), entries[height - 1])
                    entries.drop(level)
            self._list(WHAT, slot).append(0)
        with code.otherwise():
            self._put(slot, OFF, self._make(as_value(0), {}))

    @property
    def _fields(self) -> list[Field]:
        return [WHAT, *self.attributes]

    def _list(self, field: Field, slot: Value) -> _List:
        return _List(self.code, field, slot)

    def _blank(self, what: Int) -> _Piece:
        return {WHAT: what, **dict.fromkeys(self.attributes, 0)}

    def _read(self, slot: Value, level: Value) -> _Piece:
        code = self.code
        shown = code.let(choose(level < code[COUNT][slot], level, OFF))
        lists = {field: self._list(field, slot) for field in self._fields}
        return {field: own[choose(level < 0, own.length - 1, shown)] for field, own in lists.items()}

    def _take(self, slot: Value, level: Value) -> _Piece:
        piece = self._read(slot, level)
        for field in self._fields:
            self._list(field, slot).drop(level)
        return piece

    def _append(self, slot: Value, piece: _Piece) -> None:
        for field, amount in piece.items():
            self._list(field, slot).append(amount)

    def _insert(self, slot: Value, level: Value, piece: _Piece, height: Value) -> None:
        """Below the top, the lists get no longer, and so each loses an entry."""
        code = self.code
        height = code.let(height)
        for field, amount in piece.items():
            entries = self._list(field, slot)
            with code.when(level == height):
                if field is PIECE_VALUE:
                    self._insert_value_on_top(slot, as_value(amount), height)
                else:
                    entries.append(amount)
            with code.when(level < minimum(height, entries.length)):
                entries.drop(minimum(entries.length - 1, height))
                entries.insert(level, amount)

    def _insert_value_on_top(self, slot: Value, amount: Value, height: Value) -> None:
        """Off the cells, Ludii takes the value for a level, and clears that."""
        code, entries = self.code, self._list(PIECE_VALUE, slot)
        with code.when(self._is_cell(slot)):
            entries.append(amount)
        with code.otherwise(), code.when(amount <= height):
            code[POOLED[PIECE_VALUE]][entries.node(amount)] = 0

    def _overrule(self, *slots: Value) -> None:
        for slot in slots:
            self.code.outline("show a large stack's lists", self._show_lists, slot)

    def _show_lists(self, slot: Value) -> None:
        code = self.code
        height = code.let(code[COUNT][slot])
        with code.when(height), self.changing(slot):
            pieces = self._list(WHAT, slot)
            code.fail_if(
                pieces.length < height,
                "a large stack has had its top piece pushed out, and Ludii would read its owner from stale memory",
            )
            code.fail_if(
                owner_of(code, pieces[height - 1]) != owner_of(code, pieces.last),
                "a large stack lists more pieces than it holds, and Ludii would give its top piece another's owner",
            )
            for field in self._fields:
                self._show_list(slot, field, height)
            level_bits.note_changed(code, slot)

    def _show_list(self, slot: Value, field: Field, height: Value) -> None:
        code, entries, pooled = self.code, self._list(field, slot), self.code[POOLED[field]]
        part = "pieces" if field is WHAT else f"{field.name}s"
        quirk_if = partial(code.quirk_if, message=f"Ludii muddles the {part} in a large stack")
        length, node = code.let(entries.length), code.variable(code[TOP][slot])
        entry = code.variable(entries.node(minimum(length, height) - 1))
        quirk_if(pooled[node] != entries.last)
        with code.range(height) as depth:
            is_listed = code.let(height - depth <= length)
            amount = code.let(choose(is_listed, pooled[entry], 0))
            quirk_if(pooled[node] != amount)
            pooled[node] = amount
            node.set(code[BELOW][node])
            entry.set(choose(is_listed, code[BELOW][entry], entry))
        if field is WHAT:
            self.show(slot, entries.last)
        else:
            code[field][slot] = entries.last
