"""A builder that knows a game's state, registers, scratch space and faults."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from enum import IntEnum

from engine.machine.core.reads import Reads
from engine.machine.state import COUNT, OFF, WHAT, WHO, Event, Field, Setup, Trait, memory_map
from engine.machine.state.fields import AGENT_FIELDS
from engine.machine.state.layout import Area, Layout
from engine.wasm import FALSE, U8, Array, Builder, Element, Function, Int, Row, Value, Variable, as_value
from engine.wasm import encoding as op
from engine.wasm.builder import Body

OUT_OF_WORKING_MEMORY = f"that takes more than the limit of {memory_map.WORKING_MEGABYTES} MB"


class CodeStage(IntEnum):
    """The order in which a game's functions are written."""

    RULES = 0
    MACHINE = 1
    """Knows which fields the rules use."""
    STEPS = 2
    """Knows every kind of step."""
    FINAL = 3
    """Knows the size of the state."""


class StateBuilder(Builder):
    """All of `CodeGen` that knows nothing of moves."""

    def __init__(self, setup: Setup, optimise: bool = True) -> None:
        super().__init__(memory_map.DATA)
        self.setup, self.optimise = setup, optimise
        self.layout = Layout(setup, self.module.reserve)
        for field, (offset, _) in AGENT_FIELDS.items():
            placed, _ = self.layout.place(field)
            assert placed == offset
        self.need(WHAT, WHO, *[COUNT] * (Trait.COUNTS in setup.traits))
        self._arrays: dict[Field, Array] = {}
        self._involved: list[set[Field]] = []
        self.reads = Reads()
        self.registers: Mapping[str, Value] = {}
        self.faults: list[str] = []
        self.quirks: list[str] = []
        self.regions: set[tuple[int, ...]] = set()
        self.warnings: list[str] = []
        self._frame = b""
        self._frame_size = 0
        self._overflow_top: Variable | None = None
        self._globals: dict[Hashable, tuple[Variable, int]] = {}
        self.stack = self.passing("stack", memory_map.STACK)
        self.arena = self.passing("arena", memory_map.ARENA)

    # The state

    def __getitem__(self, field: Field) -> Array:
        for fields in self._involved:
            fields.add(field)
        self.reads.noted.add(field)
        self.reads.anywhere.add(field)
        return self.bookkeeping(field)

    def bookkeeping(self, field: Field) -> Array:
        """A field, for a use that does not count as a rule's reading it."""
        if field not in self._arrays:
            offset, shape = self.layout.place(field)
            self._arrays[field] = Array(self, shape.element, memory_map.STATE + offset, span=shape.span)
        return self._arrays[field]

    def need(self, *fields: Field) -> None:
        """Brings fields into the game before the code that reads or changes them is written."""
        for field in fields:
            self.layout.place(field)

    def length(self, field: Field) -> Array:
        """The cell that counts a growing field's entries."""
        assert field.growth
        return self[field.growth.length]

    def entries(self, field: Field) -> Row:
        """Those of a growing field. They hold good until the state changes."""
        return Row(self[field], self.length(field).value)

    def lengthen(self, field: Field, by: Int = 1) -> Value:
        """Adds entries to a growing field, and gives the index of the first. The caller must fill them."""
        assert field.growth
        first, most = self.let(self.length(field).value), field.growth.most
        self.fail_if(first > most - by, f"the {field.name} grew beyond the limit of {most:,}")
        self.length(field).set(first + by)
        return first

    def size_of(self, area: Area) -> Value:
        """The bytes that are in use."""
        return self.length(area.field).value * area.entry_size

    @contextmanager
    def noting_fields(self) -> Iterator[set[Field]]:
        """Gathers the parts of the state that the code written in the body involves."""
        self._involved.append(set())
        try:
            yield self._involved[-1]
        finally:
            self._involved.pop()

    def uses(self, field: Field) -> bool:
        return self.layout.uses(field)

    def notify(self, event: Event, *arguments: object) -> None:
        """Writes the upkeep of the fields in use. Only code that is written after all the rules may call it."""
        for handler in self.layout.handlers(event):
            handler(self, *(as_value(given) if isinstance(given, int) else given for given in arguments))

    def outline(self, key: Hashable, body: Body, *arguments: Int, stage: int = CodeStage.MACHINE) -> None:
        """Calls the one function with this key, which `body` writes later, instead of writing it in line."""
        self.call(self.function(key, body, len(arguments), stage=stage), *arguments)

    # Registers are scoped as the code is written, so they cost nothing when it runs.

    def register(self, name: str) -> Value:
        return self.registers.get(name, as_value(OFF))

    def bind(self, **values: Int) -> AbstractContextManager[None]:
        """Sets registers for the body. `from_` names the register "from"."""
        bound = {name.rstrip("_"): self.let(value) for name, value in values.items()}
        return self.with_registers({**self.registers, **bound})

    @contextmanager
    def with_registers(self, registers: Mapping[str, Value]) -> Iterator[None]:
        outer, self.registers = self.registers, registers
        yield
        self.registers = outer

    # Scratch space

    def scratch(self, element: Element, length: int, span: tuple[int, int] | None = None) -> Array:
        """An array that lasts until the function returns. It starts with whatever was there."""
        if not self._frame:
            self._frame = self.new_local()
        offset = self._frame_size
        self._frame_size += op.round_up(element.size * length, op.VECTOR_BYTES)
        return Array(self, element, offset, Value(op.LOCAL_GET + self._frame, settled=True), span)

    def zeroed(self, element: Element, length: int, span: tuple[int, int] | None = None) -> Array:
        array = self.scratch(element, length, span)
        self.zero(array.address, self._frame_size - array.offset)
        return array

    @contextmanager
    def reserved(self, size: Int) -> Iterator[Value]:
        """The address of `size` bytes that last for the body."""
        size = self.let(size)
        address = self.push(size)
        with self.finally_(lambda: self.stack.set(address + size)):
            yield address

    def overflow(self, size: int) -> tuple[Variable, int]:
        """The top and the end of an area for buffers. What this function takes from it is freed as it returns."""
        start = self.module.reserve("overflow", size)
        self._overflow_top = self.passing("overflow", start)
        return self._overflow_top, start + size

    def passing(self, key: Hashable, initial: int = 0) -> Variable:
        """A variable outside the state that all functions share. It is back at `initial` between calls."""
        if key not in self._globals:
            self._globals[key] = self.new_global(initial), initial
        return self._globals[key][0]

    def reset_passing(self) -> None:
        for variable, initial in self._globals.values():
            variable.set(initial)

    def push(self, size: Int) -> Value:
        """Takes room on the stack, which the caller must give back."""
        address = self.let(self.stack - size)
        self.stack.set(address)
        self.fail_if(address < self.arena, f"the rules look too far ahead: {OUT_OF_WORKING_MEMORY}")
        return address

    def note_call(self, function: Function) -> None:
        super().note_call(function)
        self.reads.noted.add(function.index)

    def write_body(self, function: Function, body: Body, parameters: list[Value]) -> None:
        outer = self.registers, self._frame, self._frame_size, self._overflow_top
        self.registers, self._frame, self._frame_size, self._overflow_top = {}, b"", 0, None
        with self.aside() as statements, self.reads.function(function.index):
            result = body(*parameters)
            answer = None if result is None else self.let(result)
        overflow_before = FALSE if self._overflow_top is None else self.let(self._overflow_top)
        if self._frame:
            with self.reserved(self._frame_size) as frame:
                self.emit(frame.code + op.LOCAL_SET + self._frame + statements)
        else:
            self.emit(bytes(statements))
        if self._overflow_top is not None:
            self._overflow_top.set(overflow_before)
        if answer is not None:
            self.emit(answer.code)
        self.registers, self._frame, self._frame_size, self._overflow_top = outer

    # Things that go wrong

    def fail_if(self, condition: Value, message: str) -> None:
        """Stops the game with a `RuleFault`."""
        with self.when(condition):
            self.at(memory_map.FAULT).set(number_of(self.faults, message))
            self.trap()

    def checked(self, index: Int, length: int, message: str) -> Value:
        """An index into something of this length, or else a fault."""
        index = self.let(index)
        self.fail_if(~index.indexes(length), message)
        return index.assume(0, length - 1)

    def warn(self, message: str) -> None:
        number_of(self.warnings, message)

    def quirk_if(self, condition: Value, message: str) -> None:
        """Records that play has met an accident of Ludii's, which is reproduced but should not be relied on."""
        number = number_of(self.quirks, message)
        assert number < memory_map.MAX_QUIRKS
        with self.when(condition):
            self.at(memory_map.QUIRKS, element=U8)[number] = 1


def number_of(messages: list[str], message: str) -> int:
    if message not in messages:
        messages.append(message)
    return messages.index(message)
