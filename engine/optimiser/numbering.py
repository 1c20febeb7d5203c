"""Numbering the ways to try for a move, so that a playout can draw one without listing them all.

This has the nodes that hold other moves. Each `numbered_` module adds a family.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, singledispatch

from engine import ir
from engine.ir import Compiler
from engine.machine import Candidates, MoveDraft, Sink, StoredMove
from engine.machine.play.moves import exists, write_record
from engine.optimiser.masks import MaskCache
from engine.optimiser.shapes import descendants, is_direct, most_moves
from engine.wasm import TRUE, Label, Value, as_value

NO_CANDIDATES = Candidates(as_value(0), lambda index, sink: None)


@dataclass(frozen=True)
class Numbering:
    code: Compiler
    at_each_try: bool = False
    """Whether the numbers are worked out again at every try, so that this must be cheap."""
    masks: MaskCache | None = None
    """What has been read off the board for all the tries."""
    may_be_over: bool = False
    """Whether the game may be over, or the mover be Neutral, as never happens in a playout."""
    give_up: Label | None = None
    """Where to go in a position that has moves which cannot be numbered."""

    def __call__(self, moves: ir.Moves) -> Candidates | None:
        """Unless it gives None, which spoils the code that it has written."""
        code, registers = self.code, self.code.registers
        if most_moves(moves) == 1:
            found: Candidates | None = Candidates(as_value(1), lambda _, sink: moves(code, sink))
        else:
            moves = moves.improved(code)
            found = ir.Primitive(f"number {moves.label}", number)(code, moves, self)
        if found is None:
            return None

        def offer(index: Value, sink: Sink) -> None:
            with code.with_registers(registers):
                found.offer(index, sink)

        return Candidates(found.count, offer)

    def width(self, moves: ir.Moves) -> int | None:
        """How many numbers it could need."""
        if most_moves(moves) == 1:
            return 1
        with self.code.rehearsal():
            found = self(moves)
        return None if found is None else found.count.high

    def try_number(self, moves: ir.Moves, index: Value, sink: Sink) -> None:
        """For moves that have a `width`, and an index below it."""
        found = self(moves)
        assert found is not None
        with self.code.when(index < found.count):
            found.offer(index, sink)


@singledispatch
def number(moves: ir.Moves, numbering: Numbering) -> Candidates | None:
    return None


def by_position(code: Compiler, moves: ir.Moves, most: int) -> Candidates:
    """Each try goes through the moves until it comes to the one with its number."""

    def offer(index: Value, sink: Sink) -> None:
        passed = code.variable(0)
        with code.block() as done:

            def if_wanted(draft: MoveDraft) -> None:
                with code.when(passed == index):
                    sink(draft)
                    done.go()
                passed.add()

            moves(code, if_wanted)

    return Candidates(as_value(most), offer)


def concatenated(code: Compiler, found: Sequence[Candidates]) -> Candidates:
    if len(found) == 1:
        return found[0]
    counts = [code.let(candidates.count) for candidates in found]

    def offer(index: Value, sink: Sink) -> None:
        for candidates, count in zip(found, counts, strict=True):
            with code.when(index.indexes(count)):
                candidates.offer(index.assume(0, count.high - 1), sink)
            index = code.let(index - count)

    return Candidates(sum(counts, as_value(0)), offer)


def amended(found: Candidates, wrap: ir.Wrap) -> Candidates:
    otherwise = found.otherwise
    last_resort = None if otherwise is None else lambda sink: otherwise(wrap(sink))
    return Candidates(found.count, lambda index, sink: found.offer(index, wrap(sink)), last_resort)


class _OneOf:
    """Numbers whichever of some moves the code comes to."""

    def __init__(self, numbering: Numbering) -> None:
        self._numbering, self._found = numbering, list[Candidates | None]()
        self._count, self._chosen = numbering.code.variable(0, low=0), numbering.code.variable(0, low=0)

    def add(self, moves: ir.Moves) -> None:
        numbering = self._numbering
        found = numbering.code.attempted(partial(numbering, moves))
        if found is None and numbering.give_up is not None:
            numbering.give_up.go()
            found = NO_CANDIDATES
        self._count.set(0 if found is None else found.count)
        self._chosen.set(len(self._found))
        self._found.append(found)

    def candidates(self) -> Candidates | None:
        ready = list(filter(None, self._found))
        if len(ready) < len(self._found):
            return None

        def offer(index: Value, sink: Sink) -> None:
            cases = {at: partial(each.offer, index, sink) for at, each in enumerate(ready)}
            self._numbering.code.switch(self._chosen if ready[1:] else as_value(0), cases)

        return Candidates(self._count.assume(0, max((each.count.high for each in ready), default=0)), offer)


@number.register
def _generated(moves: ir.Generate, numbering: Numbering) -> Candidates | None:
    return None if moves.most is None else by_position(numbering.code, moves, moves.most)


@number.register
def _concat(moves: ir.Concat, numbering: Numbering) -> Candidates | None:
    found = []
    for part in moves.moves:
        if (candidates := numbering(part)) is None:
            return None
        found.append(candidates)
    return concatenated(numbering.code, found)


@number.register
def _amend(moves: ir.Amend, numbering: Numbering) -> Candidates | None:
    found = numbering(moves.body)
    return None if found is None else amended(found, moves.wrap)


@number.register
def _scope(moves: ir.Scope, numbering: Numbering) -> Candidates | None:
    entered = _OneOf(numbering)
    with moves.enter(numbering.code):
        entered.add(moves.body)
    return entered.candidates()


@number.register
def _branch(moves: ir.Branch, numbering: Numbering) -> Candidates | None:
    taken = _OneOf(numbering)
    moves.fork(numbering.code, moves.test(numbering.code), taken.add)
    return taken.candidates()


@number.register
def _first(moves: ir.First, numbering: Numbering) -> Candidates | None:
    taken = _OneOf(numbering)
    with_first_possible(numbering.code, moves, taken.add)
    return taken.candidates()


def with_first_possible(code: Compiler, first: ir.First, emit: Callable[[ir.Moves], None]) -> None:
    with code.block() as done:
        for at, part in enumerate(first.moves, 1):
            with code.when(TRUE if at == len(first.moves) else exists(code, partial(ir.Some(part), code))):
                emit(part)
                done.go()


@number.register
def _allowed(allowed: ir.Allowed, numbering: Numbering) -> Candidates | None:
    """Only the move that is drawn is tried."""
    code, registers, found = numbering.code, numbering.code.registers, numbering(allowed.body)
    if found is None:
        return None

    def offer(index: Value, sink: Sink) -> None:
        def try_draft(draft: MoveDraft) -> None:
            address = code.let(code.steps.top)
            write_record(code, draft)
            with code.with_registers(registers):
                passes = allowed.allows(code, StoredMove(code, address))
            code.steps.top.set(address)
            with code.when(passes):
                sink(draft)

        # Moves that are offered in just one place can be tried there, which spares copying them.
        if is_direct(allowed.body) and sum(not part.inner() for part in descendants(allowed.body)) == 1:
            found.offer(index, try_draft)
        else:
            allowed.offer_allowed(code, partial(found.offer, index), sink)

    return Candidates(found.count, offer)
