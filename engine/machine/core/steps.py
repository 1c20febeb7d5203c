"""Steps: changes to the state that are decided now and made later.

A step in the arena is a word that says which handler runs, then a word for each operand that was not known when
the game compiled. An action is a step whose operands were frozen at generation; a consequence is a step that
evaluates its rule when its turn comes.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from engine.machine.core.builder import OUT_OF_WORKING_MEMORY, CodeStage, StateBuilder
from engine.machine.core.reads import ANY_CONSEQUENCE
from engine.machine.state import Field, memory_map, single
from engine.wasm import Emit, Int, Value, Variable, as_value

WORD = 4
_JOURNAL_MEGABYTES = 16
JOURNAL_END = single("end of the journal")
"""0 while nothing is noted. It is in the state so that what a nested trial notes is undone with the rest."""


Handler = Callable[..., object]
Catcher = Callable[[Hashable, Handler, list[Value]], bool]
"""Is shown each step before it is written, and tells whether it has taken charge of it."""


class Steps:
    def __init__(self, code: StateBuilder) -> None:
        self._code = code
        self.catcher: Catcher | None = None
        self.allocations = 0
        """Grows whenever code is written that adds to the arena."""
        self._handlers: dict[Hashable, tuple[int, int, Handler]] = {}
        self._consequences: set[Hashable] = set()
        self._lent: Mapping[str, Value] = {}

    @property
    def top(self) -> Variable:
        """Where the next word goes. Whoever asks expects to find steps there, so no more are caught."""
        self.catcher = None
        self.allocations += 1
        return self._code.arena

    def allocate(self, size: Int) -> Value:
        code = self._code
        self.allocations += 1
        address = code.let(code.arena)
        end = code.let(address + size)
        code.fail_if(end > code.stack, f"a position has too many moves: {OUT_OF_WORKING_MEMORY}")
        code.arena.set(end)
        return address

    def write(self, key: Hashable, handler: Handler, operands: list[Value]) -> None:
        if self.catcher is not None and self.catcher(key, handler, operands):
            return
        number, _, _ = self._handlers.setdefault(key, (len(self._handlers), len(operands), handler))
        words = self._code.at(self.allocate(WORD * (1 + len(operands))))
        for at, word in enumerate((as_value(number), *operands)):
            words[at] = word

    def write_consequence(self, key: Hashable, rule: Emit) -> None:
        code, names = self._code, tuple(self._lent)
        key = ("then", key, names)

        def body(*values: Value) -> None:
            with code.with_registers(dict(zip(names, values, strict=True))), self.lending_registers():
                rule()

        function = code.function(key, body, len(names))
        code.reads.add_consequence(function.index)

        def run(*values: Value) -> None:
            with code.reads.after_the_move():  # What it reads counts where it is written instead.
                code.call(function, *values)

        self.write(key, run, list(self._lent.values()))
        self._consequences.add(key)

    @contextmanager
    def lending_registers(self) -> Iterator[None]:
        """The consequences that the body writes see the registers as they are now. Others see none."""
        outer, self._lent = self._lent, self._code.registers
        yield
        self._lent = outer

    def rewrite(self, start: Value, end: Value) -> None:
        """Writes again the steps that lie between two addresses."""
        code = self._code
        start, size = code.let(start), code.let(end - start)
        self._copy_words(self.allocate(size), start, size // WORD)

    def size_at(self, address: Value) -> Value:
        """The bytes of a step."""
        code = self._code

        def body(address: Value) -> Value:
            sizes = code.table([*(WORD * (1 + count) for _, count, _ in self._handlers.values()), WORD])
            return sizes[code.at(address).value]

        function = code.function("size of a step", body, 1, returns=True, stage=CodeStage.FINAL)
        return code.result_of(function, address)

    def keep(self, field: Field, start: Value, end: Value) -> None:
        """Adds the steps between two addresses to a growing field."""
        code = self._code
        start, size = code.let(start), code.let(end - start)
        code.reads.noted.add(ANY_CONSEQUENCE)
        code.copy(code.lengthen(field, size // WORD) * WORD + code[field].offset, start, size)

    def kept(self, field: Field) -> tuple[Value, Value]:
        """The addresses between which its steps lie."""
        start = as_value(self._code[field].offset)
        return start, self._code.let(start + self._code.length(field).value * WORD)

    def _copy_words(self, target: Value, source: Value, count: Int) -> None:
        with self._code.range(count) as index:
            self._code.at(target)[index] = self._code.at(source)[index]

    @property
    def journal(self) -> range:
        """The addresses at which a trial's actions are noted."""
        size = _JOURNAL_MEGABYTES * memory_map.MEGABYTE
        start = self._code.module.reserve("journal", size)
        return range(start, start + size)

    @property
    def are_journalled(self) -> bool:
        """Whether any rule has a trial's actions noted. Only code that is written after all the rules may ask."""
        return self._code.uses(JOURNAL_END)

    def _note_in_journal(self, step: Value, words: int) -> None:
        code = self._code
        end = code.let(code[JOURNAL_END].value)
        with code.when(end):
            code.fail_if(
                end > self.journal.stop - WORD * words,
                f"the actions of one move are beyond the limit of {_JOURNAL_MEGABYTES} MB",
            )
            self._copy_words(end, step, words)
            code[JOURNAL_END].set(end + WORD * words)

    def run(self, start: Value, end: Value) -> None:
        code = self._code
        with code.when(start < end):
            code.outline("run steps", self._dispatch, start, end, stage=CodeStage.STEPS)

    def _dispatch(self, start: Value, end: Value) -> None:
        code = self._code
        cursor = code.variable(start)

        def case(key: Hashable, count: int, handler: Handler) -> None:
            if key not in self._consequences and self.are_journalled:
                self._note_in_journal(cursor, 1 + count)
            operands = [code.let(code.at(cursor)[1 + at]) for at in range(count)]
            cursor.add(WORD * (1 + count))
            handler(*operands)

        cases = {
            number: partial(case, key, count, handler)
            for key, (number, count, handler) in self._handlers.items()
        }
        with code.loop() as done:
            code.switch(code.at(cursor).value, cases)
            done.go_unless(cursor < end)
