"""Notes the actions that a trial carries out, so that they can be frozen into a move."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.machine.code import Code
from engine.machine.steps import JOURNAL_END
from engine.wasm import Value, choose


@dataclass(frozen=True)
class Journal:
    """Places in it hold good until the trial ends."""

    code: Code
    start: Value

    def mark(self) -> Value:
        """The place that the actions have reached."""
        return self.code.let(self.code[JOURNAL_END].value)

    def rewrite(self, start: Value, end: Value) -> None:
        """Adds the actions between two places to the move that is being generated."""
        self.code.steps.rewrite(start, end)


@contextmanager
def journalled_trial(code: Code) -> Iterator[Journal]:
    """Like `code.trial()`. Moves that use the journal must be listed inside it, and offered on only after it."""
    with code.trial():
        end = code[JOURNAL_END]
        end.set(choose(end.value, end.value, code.steps.journal.start))
        yield Journal(code, code.let(end.value))
