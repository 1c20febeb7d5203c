"""The body of one function: variables, branches and loops."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

from engine.wasm import encoding as op
from engine.wasm.module import Module
from engine.wasm.value import FALSE, HIGHEST, LOWEST, TRUE, Int, Value, as_value, choose, constant
from engine.wasm.wide import W, Wide

Thunk = Callable[[], Int]
Emit = Callable[[], None]

_IF = op.IF + op.NO_RESULT
_SHORT_FORMULA = 40
"""Bytes of code that cost less to work out than a mispredicted branch around them."""


class Variable(Value):
    """A value that can be set. The range is the caller's promise."""

    __slots__ = ("_control", "_setter")

    def __init__(self, control: Control, getter: bytes, setter: bytes, low: int, high: int) -> None:
        super().__init__(getter, low, high)
        self._control, self._setter = control, setter

    def set(self, value: Int) -> None:
        self._control.emit(as_value(value).code + self._setter)

    def add(self, amount: Int = 1) -> None:
        self.set(Value(self.code) + amount)


class Label:
    """Where a branch goes: the end of a `block`, or the start of a `loop`."""

    def __init__(self, control: Control) -> None:
        self._control, self._depth, self._cleanups = control, control.depth, len(control.cleanups)

    def go(self) -> None:
        control = self._control
        for cleanup in reversed(control.cleanups[self._cleanups :]):
            cleanup()
        control.emit(op.BR + op.unsigned(control.depth - self._depth))

    def go_if(self, condition: Value) -> None:
        control = self._control
        if condition.constant is None and len(control.cleanups) == self._cleanups:
            control.emit(condition.code + op.BR_IF + op.unsigned(control.depth - self._depth))
        else:
            with control.when(condition):
                self.go()

    def go_unless(self, condition: Value) -> None:
        self.go_if(~condition)


class Control:
    """Emits statements. The body of each `with` runs once, now, to write code that may run later."""

    module: Module

    def begin(self, parameters: int) -> list[Value]:
        self.body = bytearray()
        self.local_types: list[bytes] = []
        self.depth = 0
        self.cleanups: list[Emit] = []
        self._parameters = parameters
        self.last_branch: tuple[int, int | None] = (-1, None)
        return [Value(op.LOCAL_GET + op.unsigned(index), settled=True) for index in range(parameters)]

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Lets the body write other functions."""
        unfinished = self.body, self.local_types, self.depth, self.cleanups, self._parameters
        yield
        self.body, self.local_types, self.depth, self.cleanups, self._parameters = unfinished

    def emit(self, instructions: bytes) -> None:
        self.body += instructions

    def new_local(self, kind: bytes = op.TYPE_I32) -> bytes:
        self.local_types.append(kind)
        return op.unsigned(self._parameters + len(self.local_types) - 1)

    def let(self, formula: Int) -> Value:
        """Works a formula out here, once."""
        if not isinstance(formula, Value):
            return constant(formula)
        if formula.settled:
            return formula
        local = self.new_local()
        self.body += formula.code + op.LOCAL_SET + local
        return Value(op.LOCAL_GET + local, formula.low, formula.high, settled=True)

    def let_wide(self, formula: W) -> W:
        local = self.new_local(formula.TYPE)
        self.emit(formula.code + op.LOCAL_SET + local)
        return type(formula)(op.LOCAL_GET + local)

    def set_wide(self, local: W, formula: W) -> None:
        """Sets again what `let_wide` returned."""
        self.emit(formula.code + op.LOCAL_SET + local.code.removeprefix(op.LOCAL_GET))

    def store_wide(self, address: Int, offset: int, formula: Wide) -> None:
        self.emit(as_value(address).code + formula.code + op.access(formula.STORE, offset))

    def variable(self, initial: Int = 0, low: int = LOWEST, high: int = HIGHEST) -> Variable:
        variable = self.unset_variable(low, high)
        variable.set(initial)
        return variable

    def unset_variable(self, low: int = LOWEST, high: int = HIGHEST) -> Variable:
        local = self.new_local()
        return Variable(self, op.LOCAL_GET + local, op.LOCAL_SET + local, low, max(high, low + 1))

    def flag(self, initial: Int = 0) -> Variable:
        return self.variable(initial, 0, 1)

    def when(self, condition: Value) -> AbstractContextManager[None]:
        return _Scope(self, condition.constant, condition.code + _IF)

    def otherwise(self) -> AbstractContextManager[None]:
        """Comes straight after a `when`."""
        end, known = self.last_branch
        assert end == len(self.body), "`otherwise` must follow `when`"
        if known is None:
            del self.body[-1]
        return _Scope(self, None if known is None else not known, op.ELSE)

    @contextmanager
    def block(self) -> Iterator[Label]:
        """Gives a label that skips the rest of the body."""
        with _Scope(self, None, op.BLOCK + op.NO_RESULT):
            yield Label(self)

    @contextmanager
    def loop(self) -> Iterator[Label]:
        """Repeats the body, and gives the label that leaves it."""
        with self.block() as done, _Scope(self, None, op.LOOP + op.NO_RESULT):
            again = Label(self)
            yield done
            again.go()

    @contextmanager
    def range(self, stop: Int, start: Int = 0) -> Iterator[Value]:
        """Counts from `start` up to just before `stop`."""
        stop, start = self.let(stop), self.let(start)
        with self.when(start < stop):
            if stop.high - start.low <= 1:
                yield start
                return
            index = self.variable(start)
            with _Scope(self, None, op.LOOP + op.NO_RESULT):
                again = Label(self)
                yield Value(index.code, settled=True).assume(start.low, stop.high - 1)
                index.add()
                again.go_if(index < stop)

    @contextmanager
    def finally_(self, cleanup: Emit) -> Iterator[None]:
        """Emits `cleanup` after the body, and before any branch out of it."""
        self.cleanups.append(cleanup)
        yield
        self.cleanups.pop()
        cleanup()

    @contextmanager
    def aside(self) -> Iterator[bytearray]:
        """Gathers the body's code instead of emitting it."""
        outer, self.body = self.body, bytearray()
        try:
            yield self.body
        finally:
            self.body = outer

    def pick(self, condition: Value, chosen: Thunk, otherwise: Thunk) -> Value:
        """One of two values, running only the statements of that one."""
        condition = self.let(condition)
        (a_code, a), (b_code, b) = self._nested(chosen), self._nested(otherwise)
        if not a_code and not b_code:
            return choose(condition, a, b, lazily=True)
        known = condition.constant
        if known is not None:
            self.emit(op.BLOCK + op.NO_RESULT + (a_code if known else b_code) + op.END)
            return a if known else b
        result = self.let(Value(condition.code + op.either(a_code + a.code, b_code + b.code)))
        return result.assume(min(a.low, b.low), max(a.high, b.high))

    def all_of(self, conditions: Iterable[Thunk]) -> Value:
        """Stops at the first that is false. One that emits no statement must be safe to work out anyway."""
        return self._short_circuit(conditions, decisive=False)

    def any_of(self, conditions: Iterable[Thunk]) -> Value:
        """Stops at the first that is true, with the same proviso as `all_of`."""
        return self._short_circuit(conditions, decisive=True)

    def total(self, loop: AbstractContextManager[Value], amount: Callable[[Value], Int]) -> Value:
        """The sum over what a loop gives. It must not be negative."""
        total = self.variable(0, low=0)
        with loop as item:
            total.add(amount(item))
        return self.let(total)

    def switch(self, selector: Value, cases: Mapping[int, Emit]) -> None:
        """Runs the case that has the selector as its key, if any. Keys are small and not negative."""
        selector = self.let(selector)
        if len(cases) <= 2 or selector.constant is not None:
            with self.block() as done:
                for key, case in cases.items():
                    with self.when(selector == key):
                        case()
                        done.go()
            return
        position = {key: at for at, key in enumerate(cases)}
        targets = [op.unsigned(position.get(key, len(cases))) for key in range(max(cases) + 1)]
        with self.block() as done:
            self.emit((op.BLOCK + op.NO_RESULT) * len(cases))
            self.depth += len(cases)
            self.emit(selector.code + op.BR_TABLE + op.vector(targets) + op.unsigned(len(cases)))
            for case in cases.values():
                self.emit(op.END)
                self.depth -= 1
                case()
                done.go()

    def _short_circuit(self, conditions: Iterable[Thunk], decisive: bool) -> Value:
        result = FALSE if decisive else TRUE
        for condition in conditions:
            statements, value = self._nested(condition)
            undecided = ~result if decisive else result
            if undecided.constant == 0:
                continue
            if statements:
                either = op.either(statements + value.code, as_value(decisive).code)
                result = self.let(Value(undecided.code + either, 0, 1))
            elif len(value.code) <= _SHORT_FORMULA:
                result = result | value if decisive else result & value
            else:
                result = choose(undecided, value, decisive, lazily=True)
        return result

    def _nested(self, thunk: Thunk) -> tuple[bytes, Value]:
        """The statements and result of a thunk, made to sit one block deeper."""
        self.depth += 1
        with self.aside() as statements:
            value = as_value(thunk())
        self.depth -= 1
        return bytes(statements), value


class _Scope:
    """Wraps a body in a block, or keeps or drops it if its condition is known.

    A game has hundreds, and a class is several times quicker than `contextmanager`.
    """

    __slots__ = ("_control", "_known", "_opening", "_outer")

    def __init__(self, control: Control, known: int | None, opening: bytes) -> None:
        self._control, self._known, self._opening = control, known, opening

    def __enter__(self) -> None:
        control = self._control
        if self._known is None:
            control.body += self._opening
            control.depth += 1
        elif not self._known:
            self._outer, control.body = control.body, bytearray()

    def __exit__(self, *_: object) -> None:
        control = self._control
        if self._known is None:
            control.depth -= 1
            control.body += op.END
        elif not self._known:
            control.body = self._outer
        if self._opening.endswith(_IF):
            control.last_branch = (len(control.body), self._known)
