"""Moves that are joined into one, or made one after another: append, allCombinations, seq and while."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.machine import Sink
from engine.machine.play.journal import journalled_trial
from engine.machine.play.turn import execute
from engine.wasm import TRUE
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets, under
from ludemes.library.base import Condition, Effect, Moves, Then
from ludemes.library.code import Code

_MOST_ROUNDS = 10_000


@ludeme("append")
class Append(Effect):
    """One move that carries out all of these, each with its own consequences, and has the ends of the first."""

    moves: Effect
    then: Then | None = None

    weight = 0

    def lower(self, code: Code) -> ir.Moves:
        return ir.Joined(self.moves.lowered(code))

    def in_english(self, say: Narrator) -> str:
        return under("as one move", say.effect(self.moves))


@ludeme("allCombinations")
class AllCombinations(Effect):
    """Each of the first moves joined with each of the second, all worked out on the position before them."""

    first: Moves
    second: Moves
    then: Then | None = None

    weight = 0

    def lower(self, code: Code) -> ir.Moves:
        return ir.Product(self.first.lowered(code), self.second.lowered(code))

    def in_english(self, say: Narrator) -> str:
        return bullets("do both of these, as one move", [say(self.first), say(self.second)])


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
                    with part.listed(code) as moves, moves.each() as move:
                        start = journal.mark()
                        execute(code, move)
                        done = partial(journal.rewrite, start, journal.mark())
                        keep(move.draft.remade(done))

        ir.offer_afterwards(code, rehearse, sink)

    def in_english(self, say: Narrator) -> str:
        return bullets("do these one after another", map(say, self.moves))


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
                    with self.moves.listed(code) as moves, moves.each() as move:
                        move.run()
                        keep(move.draft)
                code.fail_if(TRUE, f"(while ...) is still going after {_MOST_ROUNDS:,} rounds")

        ir.offer_afterwards(code, rehearse, sink)

    def in_english(self, say: Narrator) -> str:
        return under(f"for as long as {say(self.condition)}", say.effect(self.moves))
