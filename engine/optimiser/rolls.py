"""Showing the rules the roll that is to come, without a trial that copies the whole position."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine import ir
from engine.ir import Compiler
from engine.machine import Trait
from engine.machine.pieces import dice
from engine.wasm import TRUE


class AfterRoll(ir.After):
    rolls: ir.Expr | None

    @contextmanager
    def made_first(self, code: Compiler) -> Iterator[ir.Wrap]:
        rolls = code.let(TRUE if self.rolls is None else self.rolls(code))

        def roll() -> None:
            with code.when(rolls):
                dice.write_roll(code)

        with dice.foreseen(code, rolls):
            yield lambda sink: lambda draft: sink(draft.preceded_by(roll))


def foresee_roll(code: Compiler, after: ir.After) -> AfterRoll | None:
    """Where the moves that follow a roll are found in line, and look at nothing else that a roll changes."""
    test, first = (
        (after.first.test, after.first.body) if isinstance(after.first, ir.When) else (None, after.first)
    )
    if not isinstance(first, ir.Roll) or Trait.TWINS in code.setup.traits:
        return None
    key = foresee_roll, after.body, tuple(code.registers)
    if key not in code.notes:
        calls = code.calls_written
        with code.rehearsal(), code.noting_fields() as involved:
            after.body(code, lambda draft: draft.actions())
        code.notes[key] = code.calls_written == calls and not involved & dice.UNFORESEEN
    return after.recast(AfterRoll, rolls=test) if code.notes[key] else None
