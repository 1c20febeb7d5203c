"""Moves that are joined into one, or made one after another."""

from __future__ import annotations

from functools import partial

from engine.machine import record
from engine.machine.journal import journalled_trial
from engine.machine.moves import Draft, Generator, Sink, StoredMove, inline, set_aside
from engine.machine.turn import execute
from engine.wasm import TRUE, as_value
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Condition, Effect, Moves
from ludemes.library.moves.clauses import Then

_MOST_ROUNDS = 10_000


@ludeme("append")
class Append(Effect):
    """One move that carries out all of these, each with its own consequences, and has the ends of the first."""

    moves: Effect
    then: Then | None = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with set_aside(code, partial(self.moves.generate, code)) as moves, code.when(moves.count != 0):

            def carry_out() -> None:
                with moves.each() as move:
                    inline(move.draft)

            first = moves[as_value(0)]
            sink(Draft(carry_out, first.source, first.target, first.flags & ~record.UNDECIDED))


@ludeme("allCombinations")
class AllCombinations(Effect):
    """Each of the first moves joined with each of the second, all worked out on the position before them."""

    first: Moves
    second: Moves
    then: Then | None = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        def carry_out(*moves: StoredMove) -> None:
            for move in moves:
                inline(move.draft)

        with (
            set_aside(code, partial(self.first.generate, code)) as firsts,
            set_aside(code, partial(self.second.generate, code)) as seconds,
            firsts.each() as first,
            seconds.each() as second,
        ):
            sink(Draft(partial(carry_out, first, second), first.source, first.target, first.flags))


@ludeme("seq")
class Seq(Effect):
    """The moves of each part, worked out once those before it have been made, each as the last move."""

    moves: tuple[Moves, ...]
    then: Fixed[Then | None] = None

    drops_then = True
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        def rehearse(keep: Sink) -> None:
            with journalled_trial(code) as journal:
                for part in self.moves:
                    with set_aside(code, partial(part.generate, code)) as moves, moves.each() as move:
                        start = journal.mark()
                        execute(code, move)
                        done = partial(journal.rewrite, start, journal.mark())
                        keep(Draft(done, move.source, move.target, move.flags))

        _offer_afterwards(code, rehearse, sink)


@ludeme("while")
class While(Effect):
    """The moves, worked out again once they have been made, for as long as the condition holds."""

    condition: Condition
    moves: Moves
    then: Then | None = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        def rehearse(keep: Sink) -> None:
            with code.trial(), code.block() as done:
                with code.range(_MOST_ROUNDS + 1):
                    done.go_unless(self.condition.emit(code))
                    with set_aside(code, partial(self.moves.generate, code)) as moves, moves.each() as move:
                        move.run()
                        keep(move.draft)
                code.fail_if(TRUE, f"(while ...) is still going after {_MOST_ROUNDS:,} rounds")

        _offer_afterwards(code, rehearse, sink)


def _offer_afterwards(code: Code, rehearse: Generator, sink: Sink) -> None:
    with set_aside(code, rehearse) as moves, moves.each() as move:
        sink(move.draft)
