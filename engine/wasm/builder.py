"""Builds a module: functions made on demand, globals, tables and raw memory."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Hashable, Iterable

from engine.wasm import encoding as op
from engine.wasm.arrays import I32, Array, ConstantArray, Element, Packed, Real
from engine.wasm.control import Control, Variable
from engine.wasm.module import Function, Module
from engine.wasm.value import HIGHEST, LOWEST, Int, Value, as_value, maximum

Body = Callable[..., Int | None]

_UNROLLED_BYTES = 1024
"""Beyond this, a loop or the runtime's own copy beats a row of vector instructions."""


class Builder(Control):
    """Function bodies are written by `assemble`, lowest stage first, so late ones know what early ones used."""

    def __init__(self, data_start: int | None) -> None:
        self.module = Module(data_start)
        self._functions: dict[Hashable, Function] = {}
        self._unwritten: list[tuple[int, int, Body]] = []
        self.calls_written = 0

    def function(
        self, key: Hashable, body: Body, parameters: int = 0, returns: bool = False, stage: int = 0
    ) -> Function:
        """The one function with this key. `body` gets its parameters, and no value of any other function."""
        if key not in self._functions:
            self._functions[key] = self.module.declare(parameters, returns)
            heapq.heappush(self._unwritten, (stage, self._functions[key].index, body))
        return self._functions[key]

    def key_of(self, function: Function) -> Hashable:
        return next(key for key, known in self._functions.items() if known is function)

    def call(self, function: Function, *arguments: Int) -> None:
        assert not function.returns
        self.note_call(function)
        self.emit(_invocation(function, arguments))

    def result_of(self, function: Function, *arguments: Int, low: int = LOWEST, high: int = HIGHEST) -> Value:
        assert function.returns
        self.note_call(function)
        return self.let(Value(_invocation(function, arguments))).assume(low, high)

    def note_call(self, function: Function) -> None:
        self.calls_written += 1

    def write_all(self) -> None:
        while self._unwritten:
            self._write_next()

    def assemble(self) -> bytes:
        self.write_all()
        return self.module.assemble()

    def catch_up(self, stage: int) -> None:
        """Writes the functions of earlier stages now, so that the rest of this one belongs to `stage`."""
        with self.suspended():
            while self._unwritten and self._unwritten[0][0] < stage:
                self._write_next()

    def _write_next(self) -> None:
        _, index, body = heapq.heappop(self._unwritten)
        function = self.module.functions[index]
        self.write_body(function, body, self.begin(function.parameters))
        function.define(self.local_types, bytes(self.body))

    def write_body(self, function: Function, body: Body, parameters: list[Value]) -> None:
        result = body(*parameters)
        if result is not None:
            self.emit(as_value(result).code)

    def new_global(self, initial: int = 0) -> Variable:
        index = op.unsigned(len(self.module.globals))
        self.module.globals.append(initial)
        return Variable(self, op.GLOBAL_GET + index, op.GLOBAL_SET + index, LOWEST, HIGHEST)

    def table(self, numbers: Packed | Iterable[int]) -> ConstantArray:
        return ConstantArray(self, numbers if isinstance(numbers, Packed) else Packed(numbers))

    def at(self, address: Int, offset: int = 0, element: Element = I32) -> Array:
        return Array(self, element, offset, address)

    def real(self, address: Int, offset: int = 0) -> Real:
        return Real(self, address, offset)

    def copy(self, target: Int, source: Int, size: Int) -> None:
        """Copies bytes. The places may overlap only if the size is not a constant."""
        target, source, size = self.let(target), self.let(source), as_value(size)
        if size.constant is None or size.constant > _UNROLLED_BYTES or size.constant % op.VECTOR_BYTES:
            self.emit(target.code + source.code + size.code + op.MEMORY_COPY)
            return
        for offset in range(0, size.constant, op.VECTOR_BYTES):
            load = source.code + op.access(op.LOAD_VECTOR, offset)
            self.emit(target.code + load + op.access(op.STORE_VECTOR, offset))

    def zero(self, target: Int, size: int) -> None:
        """Clears a whole number of vectors."""
        target = self.let(target)
        if size > _UNROLLED_BYTES:
            with self.range(size // op.VECTOR_BYTES) as index:
                self.zero(target + index * op.VECTOR_BYTES, op.VECTOR_BYTES)
            return
        for offset in range(0, size, op.VECTOR_BYTES):
            self.emit(target.code + op.ZERO_VECTOR + op.access(op.STORE_VECTOR, offset))

    def grow_memory_to(self, end: Value) -> Value:
        """Makes the addresses below `end` exist, and tells whether it could."""
        missing = self.let((end >> 16) + 1 - Value(op.MEMORY_SIZE))
        return self.let(Value(maximum(missing, 0).code + op.MEMORY_GROW)) >= 0

    def trap(self) -> None:
        self.emit(op.UNREACHABLE)


def _invocation(function: Function, arguments: tuple[Int, ...]) -> bytes:
    assert len(arguments) == function.parameters
    return b"".join(as_value(argument).code for argument in arguments) + op.CALL + op.unsigned(function.index)
