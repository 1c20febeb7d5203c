"""Notes the actions that a trial carries out, so that they can be frozen into a move."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.machine.core import JOURNAL_END, CodeGen
from engine.wasm import Int, Value, choose


@dataclass(frozen=True)
class Journal:
    """Places in it hold good until the trial ends."""

    code: CodeGen
    start: Value

    def mark(self) -> Value:
        """The place that the actions have reached."""
        return self.code.let(self.code[JOURNAL_END].value)

    def rewrite(self, start: Value, end: Value) -> None:
        """Adds the actions between two places to the move that is being generated."""
        self.code.steps.rewrite(start, end)

    def actions_since(self, place: Value) -> Value:
        code = self.code
        cursor, count = code.variable(place), code.variable(0, low=0)
        with code.loop() as done:
            done.go_unless(cursor < code[JOURNAL_END].value)
            cursor.add(code.steps.size_at(cursor))
            count.add()
        return code.let(count)

    def move_back(self, place: Value, kept_ahead: Int = 0) -> None:
        """Puts the actions since a place ahead of all the earlier ones but the first few."""
        code = self.code
        cursor = code.variable(self.start)
        with code.range(kept_ahead):
            cursor.add(code.steps.size_at(cursor))
        size = code.let(self.mark() - place)
        with code.when(cursor < place), code.reserved(size) as spare:
            code.copy(spare, place, size)
            code.copy(cursor + size, cursor, place - cursor)
            code.copy(cursor, spare, size)


@contextmanager
def journalled_trial(code: CodeGen) -> Iterator[Journal]:
    """Like `code.trial()`. Moves that use the journal must be listed inside it, and offered on only after it."""
    with code.trial():
        end = code[JOURNAL_END]
        end.set(choose(end.value, end.value, code.steps.journal.start))
        yield Journal(code, code.let(end.value))
