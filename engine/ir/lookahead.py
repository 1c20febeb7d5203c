"""Moves that depend on trying moves first, and moves that are joined into one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from engine.ir.moves import Moves, Wrap
from engine.ir.node import Compiler, Expr
from engine.machine import OFF, WORD, Generator, MoveDraft, Sink, StoredMove, chance_below, record, set_aside
from engine.machine.play.journal import Journal, journalled_trial
from engine.machine.play.legal import pass_move
from engine.machine.play.moves import flagging, for_each_twin, inline, keeps_levels
from engine.machine.play.turn import BORROWED_ENDS, execute, note_own_ends
from engine.machine.state.fields import NEXT
from engine.wasm import Value, as_value, choose, maximum


def offer_afterwards(code: Compiler, rehearse: Generator, sink: Sink) -> None:
    """Offers the moves that a trial finds, once the position is as it was."""
    with set_aside(code, rehearse) as moves, moves.each() as move:
        sink(move.draft)


class Lending(Moves):
    """The consequences of its moves see the registers as they are here."""

    body: Moves

    def write(self, code: Compiler, sink: Sink, /) -> None:
        with code.steps.lending_registers():
            self.body(code, sink)


class Allowed(Moves):
    """The moves after which, with their consequences, the test holds."""

    body: Moves
    test: Expr

    def write(self, code: Compiler, sink: Sink, /) -> None:
        self.offer_allowed(code, partial(self.body, code), sink)

    def offer_allowed(self, code: Compiler, generate: Generator, sink: Sink) -> None:
        with set_aside(code, generate) as moves, moves.each() as move, code.when(self.allows(code, move)):
            sink(move.draft)

    def allows(self, code: Compiler, move: StoredMove) -> Value:
        with code.trial():
            execute(code, move)
            with code.when(code.next == code.mover):
                code[NEXT].set(code.prev)
            with code.reads.after_the_move():
                return code.let(self.test(code))


class After(Moves):
    """The moves of `body` once all those of `first` are made, each beginning with their actions."""

    first: Moves
    body: Moves
    borrows_ends: bool
    """Whether they are named after one of the first moves."""
    or_passes: bool
    """Whether a body with no move gives a pass."""

    def write(self, code: Compiler, sink: Sink, /) -> None:
        offer_afterwards(code, partial(self.offer_in_trial, code), sink)

    def offer_in_trial(self, code: Compiler, sink: Sink) -> None:
        with self.made_first(code) as prefixed:
            offered = code.flag(0)
            self.body(code, flagging(offered, prefixed(sink)))
            if self.or_passes:
                with code.when(~offered):
                    prefixed(sink)(pass_move())

    @contextmanager
    def made_first(self, code: Compiler) -> Iterator[Wrap]:
        """A trial. It gives what puts the first moves' actions ahead of a move."""
        with journalled_trial(code) as journal:
            ends = self._make_first(code, journal)
            prefix = partial(journal.rewrite, journal.start, journal.mark())

            def prefixed(draft: MoveDraft) -> MoveDraft:
                draft = draft.preceded_by(for_each_twin(code, draft, prefix))
                return _renamed(code, draft, *ends) if self.borrows_ends else draft

            yield lambda sink: lambda draft: sink(prefixed(draft))

    def _make_first(self, code: Compiler, journal: Journal) -> tuple[Value, Value]:
        """Ludii files each move's actions after only as many as the move before it had, so the third cuts in.

        With `borrows_ends`, gives the ends of the move whose own action is then the earliest.
        """
        ends, named_at = (code.variable(OFF), code.variable(OFF)), code.variable(0)
        ahead = code.variable(0, low=0)
        with Lending(self.first).listed(code) as first, first.each() as move:
            start = journal.mark()
            move.run_actions()
            if self.borrows_ends:
                is_choice = (move.target != OFF) & ~(move.flags & record.UNDECIDED)
                with code.when(is_choice & ((ahead <= named_at) | (ends[1] == OFF))):
                    named_at.set(ahead + journal.actions_since(start) - 1)
                    ends[0].set(move.source)
                    ends[1].set(move.target)
            move.run_thens()
            with code.when(first.count > 2):
                actions = journal.actions_since(start)
                journal.move_back(start, ahead)
                ahead.set(actions)
            with code.otherwise():
                ahead.set(named_at + 1)
        return ends


def _renamed(code: Compiler, draft: MoveDraft, source: Value, target: Value) -> MoveDraft:
    """With these ends in place of its own, unless there are none."""
    named, flags = code.let(target != OFF), as_value(draft.flags)
    return replace(
        draft.extended_by(partial(note_own_ends, code, draft.source, draft.target)),
        source=choose(named, source, draft.source),
        target=choose(named, target, draft.target),
        flags=choose(named, flags & ~(record.UNDECIDED | record.PASS) | BORROWED_ENDS, flags),
    )


class Greatest(Moves):
    """The moves that measure most."""

    body: Moves
    setting: Expr
    """It is worked out once, and given to each measure."""
    measure: Callable[[StoredMove, Value], Value]

    def write(self, code: Compiler, sink: Sink, /) -> None:
        with self.body.listed(code) as moves, code.when(moves.count != 0):
            setting, best = code.let(self.setting(code)), code.variable(0)
            with code.reserved(moves.count * WORD) as address:
                measures, index = code.at(address), code.variable(0)
                with moves.each() as move:
                    # A lone move is the greatest, however far it leads.
                    try_move = partial(self.measure, move, setting)
                    measure = code.let(code.pick(moves.count == 1, lambda: 0, try_move))
                    measures[index] = measure
                    best.set(maximum(best, measure))
                    index.add()
                index.set(0)
                with moves.each() as move:
                    with code.when(measures[index] == best):
                        sink(move.draft)
                    index.add()


class Frozen(Moves):
    """Moves that have, as their actions, all that these would do now."""

    body: Moves
    shows: bool
    """False where they are sure to do the same when they are played."""
    stirs_chance: bool = False

    def write(self, code: Compiler, sink: Sink, /) -> None:
        def freeze(listing: Sink) -> None:
            with self.body.listed(code) as moves, moves.each() as move:
                with journalled_trial(code) as journal:
                    execute(code, move)
                    listing(move.draft.remade(partial(journal.rewrite, journal.start, journal.mark())))
                if self.stirs_chance:
                    chance_below(code, 1)

        offer_afterwards(code, freeze, sink)


class Joined(Moves):
    """One move that carries out all of these, each with its own consequences, and has the ends of the first."""

    body: Moves

    def write(self, code: Compiler, sink: Sink, /) -> None:
        any_yet, source, target, flags = code.flag(0), code.variable(), code.variable(), code.variable()
        levels = code.variable(0)

        def join(draft: MoveDraft) -> None:
            for kept, given in ((source, draft.source), (target, draft.target), (flags, draft.flags)):
                kept.set(choose(any_yet, kept, given))
            if keeps_levels(code):
                levels.set(choose(any_yet, levels, draft.levels))
            any_yet.set(1)
            inline(draft)

        whole = MoveDraft(partial(self.body, code, join))
        with set_aside(code, lambda keep: keep(whole)) as moves, code.when(any_yet):
            steps = partial(code.steps.rewrite, *StoredMove(code, moves.address).actions)
            ends = code.let(source), code.let(target)
            own_flags = code.let(flags & ~(record.UNDECIDED | record.TWIN))
            sink(MoveDraft(steps, *ends, own_flags, levels=code.let(levels)))


class Product(Moves):
    """Each of the first moves joined with each of the second, all worked out on the position before them."""

    first: Moves
    second: Moves

    def write(self, code: Compiler, sink: Sink, /) -> None:
        with self.first.listed(code) as firsts, self.second.listed(code) as seconds:
            with firsts.each() as first, seconds.each() as second:
                joined = first.draft.remade(partial(inline, first.draft))
                sink(joined.extended_by(partial(inline, second.draft)))
