"""A move that is played as soon as it is drawn, and so needs no record.

The operands of the steps that it always takes stay in variables, and their handlers are written in line. Steps that
are taken only sometimes, or repeatedly, go through the arena as usual.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from engine.machine.core import CodeGen
from engine.machine.core.steps import Handler
from engine.machine.play.moves import ChosenMove, MoveDraft, StoredMove, keeps_levels, storable, write_record
from engine.wasm import I16, Emit, Int, Value, Variable, as_value

_MOST_PLANS = 8
"""Each repeats the code of its handlers, which takes time to compile."""


@dataclass(frozen=True)
class _Step:
    key: Hashable
    first_operand: int
    operands: int
    handler: Handler = field(compare=False)


_Part = tuple[_Step, ...]


class UnboxedMove(ChosenMove):
    """Whichever of several moves the code has last held. All of it must be in one function."""

    def __init__(self, code: CodeGen) -> None:
        self._code = code
        self.source: Variable = code.unset_variable(I16.low, I16.high)
        self.target: Variable = code.unset_variable(I16.low, I16.high)
        self.flags: Variable = code.unset_variable()
        self._plan = code.unset_variable()
        self._levels = code.unset_variable() if keeps_levels(code) else None
        self.levels = as_value(0) if self._levels is None else self._levels
        self._operands: list[Variable] = []
        self._in_use = 0
        self._plans: dict[tuple[_Part, _Part], int] = {}
        """The steps of a move's actions and of its consequences. Moves with the same steps share a number."""

    def clear(self) -> None:
        """Keeps the last move's operands from taking up registers while the next is drawn."""
        for variable in self._operands:
            variable.set(0)

    def hold(self, draft: MoveDraft) -> None:
        code = self._code
        if len(self._plans) >= _MOST_PLANS:
            address = code.let(code.steps.top)
            write_record(code, draft)
            self.hold_record(StoredMove(code, address))
            return
        self._begin(storable(code, draft.source), storable(code, draft.target), draft.flags, draft.levels)
        actions = self._catch([draft.actions])
        with code.reads.after_the_move():
            self._settle(actions, self._catch(draft.thens))

    def hold_record(self, move: StoredMove) -> None:
        self._begin(move.source, move.target, move.flags, move.levels)
        self._settle((self._stretch(*move.actions),), (self._stretch(*move.thens),))

    def run_actions(self) -> None:
        self._run([actions for actions, _ in self._plans])

    def run_thens(self) -> None:
        self._run([thens for _, thens in self._plans])

    def _begin(self, source: Int, target: Int, flags: Int, levels: Int) -> None:
        self._in_use = 0
        self.source.set(source)
        self.target.set(target)
        self.flags.set(flags)
        if self._levels is not None:
            self._levels.set(levels)

    def _settle(self, actions: _Part, thens: _Part) -> None:
        self._plan.set(self._plans.setdefault((actions, thens), len(self._plans)))

    def _keep(self, key: Hashable, handler: Handler, operands: Sequence[Value]) -> _Step:
        step = _Step(key, self._in_use, len(operands), handler)
        for operand in operands:
            if self._in_use == len(self._operands):
                self._operands.append(self._code.unset_variable())
            self._operands[self._in_use].set(operand)
            self._in_use += 1
        return step

    def _stretch(self, start: Value, end: Value) -> _Step:
        return self._keep("stretch of the arena", self._code.steps.run, (start, end))

    def _catch(self, writers: Sequence[Emit]) -> _Part:
        code, steps = self._code, self._code.steps
        body, depth, caught = code.body, code.depth, list[_Step]()
        start, written = code.let(code.arena), (steps.allocations, code.calls_written)

        def close_stretch() -> None:
            nonlocal start, written
            if written != (steps.allocations, code.calls_written):
                end = code.let(code.arena)
                caught.append(self._stretch(start, end))
                start, written = end, (steps.allocations, code.calls_written)

        def catch(key: Hashable, handler: Handler, operands: list[Value]) -> bool:
            always_taken = code.body is body and code.depth == depth
            if always_taken:
                close_stretch()
                caught.append(self._keep(key, handler, operands))
            return always_taken

        steps.catcher = catch
        for write in writers:
            write()
        steps.catcher = None
        close_stretch()
        return tuple(caught)

    def _run(self, parts: list[_Part]) -> None:
        code = self._code

        def run(part: _Part) -> None:
            for step in part:
                operands = self._operands[step.first_operand :][: step.operands]
                step.handler(*(Value(operand.code, settled=True) for operand in operands))

        if len(parts) == 1:
            run(parts[0])
        else:
            code.switch(self._plan, {number: partial(run, part) for number, part in enumerate(parts) if part})
