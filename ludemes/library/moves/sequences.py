"""Moves that are joined into one, or made one after another: append, allCombinations, seq and while."""

from __future__ import annotations

from functools import partial

from engine.machine import Candidates, Generator, MoveDraft, Sink, StoredMove, record, set_aside
from engine.machine.play.journal import journalled_trial
from engine.machine.play.moves import inline, keeps_levels
from engine.machine.play.turn import execute
from engine.wasm import TRUE, as_value, choose
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets, under
from ludemes.library.arguments import involves_chance
from ludemes.library.base import Condition, Effect, Moves, NonDecision, Then
from ludemes.library.code import Code

_MOST_ROUNDS = 10_000


@ludeme("append")
class Append(Effect):
    """One move that carries out all of these, each with its own consequences, and has the ends of the first."""

    moves: Effect
    then: Then | None = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        any_yet, source, target, flags = code.flag(0), code.variable(), code.variable(), code.variable()
        levels = code.variable(0)

        def join(draft: MoveDraft) -> None:
            for kept, given in ((source, draft.source), (target, draft.target), (flags, draft.flags)):
                kept.set(choose(any_yet, kept, given))
            if keeps_levels(code):
                levels.set(choose(any_yet, levels, draft.levels))
            any_yet.set(1)
            inline(draft)

        whole = MoveDraft(partial(self.moves.generate, code, join))
        with set_aside(code, lambda keep: keep(whole)) as moves, code.when(any_yet):
            steps = partial(code.steps.rewrite, *StoredMove(code, moves.address).actions)
            ends = code.let(source), code.let(target)
            own_flags = code.let(flags & ~(record.UNDECIDED | record.TWIN))
            sink(MoveDraft(steps, *ends, own_flags, levels=code.let(levels)))

    def propose(self, code: Code) -> Candidates | None:
        return Candidates(as_value(1), lambda _, sink: self.offer(code, sink))

    def in_english(self, say: Narrator) -> str:
        return under("as one move", say.effect(self.moves))


@ludeme("allCombinations")
class AllCombinations(Effect):
    """Each of the first moves joined with each of the second, all worked out on the position before them."""

    first: Moves
    second: Moves
    then: Then | None = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        if code.optimise and self._is_plain() and self._first_is_single(code):
            self._join_with_one(code, sink)
        else:
            self._join_listed(code, sink)

    def _is_plain(self) -> bool:
        """Whether its parts give the same wherever they are worked out: they use no chance and pretend nothing."""
        simple = isinstance(self.first, NonDecision) and isinstance(self.second, NonDecision)
        return simple and not involves_chance(self)

    def _first_is_single(self, code: Code) -> bool:
        with code.aside():
            found = self.first.candidates(code)
        return found is not None and found.count.high <= 1

    def _join_with_one(self, code: Code, sink: Sink) -> None:
        """With at most one first move, the second are still worked out only once, so no list is needed."""
        outer = code.registers

        def with_first(first: MoveDraft) -> None:
            own = code.registers

            def carry_out(second: MoveDraft) -> None:
                with code.with_registers(own):
                    inline(first)
                inline(second)

            with code.with_registers(outer):
                self.second.generate(code, lambda second: sink(first.remade(partial(carry_out, second))))

        self.first.generate(code, with_first)

    def _join_listed(self, code: Code, sink: Sink) -> None:
        with self.first.listed(code) as firsts, self.second.listed(code) as seconds:
            with firsts.each() as first, seconds.each() as second:
                joined = first.draft.remade(partial(inline, first.draft))
                sink(joined.extended_by(partial(inline, second.draft)))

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

        offer_afterwards(code, rehearse, sink)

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

        offer_afterwards(code, rehearse, sink)

    def in_english(self, say: Narrator) -> str:
        return under(f"for as long as {say(self.condition)}", say.effect(self.moves))


def offer_afterwards(code: Code, rehearse: Generator, sink: Sink) -> None:
    """Offers the moves that a trial finds, once the position is as it was."""
    with set_aside(code, rehearse) as moves, moves.each() as move:
        sink(move.draft)
