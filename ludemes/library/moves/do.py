"""`(do ...)`: moves that depend on trying other moves first."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Annotated

from engine.machine import NEUTRAL, OFF, Candidates, Generator, MoveDraft, Sink, StoredMove, record, set_aside
from engine.machine.play.journal import Journal, journalled_trial
from engine.machine.play.legal import pass_move
from engine.machine.play.moves import for_each_twin, write_record
from engine.machine.play.rules import Attempt
from engine.machine.play.turn import BORROWED_ENDS, execute, note_own_ends
from engine.machine.state.fields import NEXT
from engine.wasm import TRUE, Label, Value, as_value, choose
from ludemes.catalogue import walk
from ludemes.catalogue.declaration import Fixed, Kept, Named, Usual, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import leading, sentences
from ludemes.library.arguments import holds, involves_chance
from ludemes.library.base import Condition, Effect, Moves, Then
from ludemes.library.code import Code
from ludemes.library.conditions.threats import (
    IsThreatened,
    board_is_altered,
    is_safety_test_in_search,
    is_seeking_threat,
)

_SIMPLE_FORMS = ("move Select", "move Add")


@ludeme("do")
class Do(Effect):
    """Carries out all of `moves` and offers the moves of `next` from there; or, with no `next`, offers `moves`.

    With `ifAfterwards`, only those after which, with their own consequences, the condition holds. In a game with
    dice, a `next` that has no move gives a pass.
    """

    moves: Moves
    next: Named[Kept[Moves | None]] = None
    if_afterwards: Named[Annotated[Condition, Usual("(not (is Line 3))", "(not (is Line 4))")] | None] = None
    then: Fixed[Then | None] = None

    weight = 0.3

    def offer(self, code: Code, sink: Sink) -> None:
        if self.next is not None:
            self._offer_allowed(code, partial(self._offer_next, code, self.next), sink)
        elif self.if_afterwards is not None:
            self._offer_allowed(code, partial(self.moves.generate, code), sink)
        else:
            self.warn(code, "with neither `next:` nor `ifAfterwards:`, (do ...) gives no move")

    def reach(self, code: Code, site: Value, found: Label) -> None:
        """As in Ludii, `next` is asked on the position as it stands."""
        if self.next is not None:
            self.next.reach(code, site, found)
        elif self.if_afterwards is not None and is_safety_test_in_search(code, self.if_afterwards):
            self.moves.reach(code, site, found)
        elif self.if_afterwards is None or not code.optimise or _has_next(self.moves):
            super().reach(code, site, found)
        elif self._is_bound_to_hold(code):
            self.moves.reach(code, site, found)
        else:
            with code.block() as missed:
                with code.block() as possible:
                    self.moves.reach(code, site, possible)
                    missed.go()
                self._offer_allowed(code, partial(self._offer_onto, code, site), lambda _: found.go())

    def _offer_onto(self, code: Code, site: Value, sink: Sink) -> None:
        def onto_site(draft: MoveDraft) -> None:
            with code.when(site == draft.target):
                sink(draft)

        self.moves.generate(code, onto_site)

    def draw(self, code: Code, attempt: Attempt) -> None:
        """Moves that cannot be numbered are listed, but still only the one that is drawn is tried."""
        if self.next is not None or self.if_afterwards is None:
            return
        with code.aside() as numbering:
            found = self.candidates(code)
        if found is not None:
            code.emit(bytes(numbering))
            attempt(found)
            return
        with self.moves.listed(code) as moves:
            found = Candidates(moves.count, lambda index, sink: self._try(code, moves[index], sink))
            attempt(self.with_consequences(code, found))

    def probe(self, code: Code, sink: Sink) -> None:
        """Moves are tried as they come, since the first will usually do."""
        usable = as_value(code.optimise and self.moves.form in ("move Add", "forEach Piece"))
        if self.moves.form == "forEach Piece":
            usable &= ~code.over & (code.mover != NEUTRAL) & code.any_move_will_do
        if code.symbols.of_type(IsThreatened):
            usable &= ~board_is_altered(code)
        with code.block() as done:
            with code.when(usable):
                found = self.candidates(code) if usable.high else None
                if found is not None:
                    with code.range(found.count) as index:
                        found.offer(index, sink)
                    done.go()
            if found is None or not usable.low:
                super().probe(code, sink)

    def propose(self, code: Code) -> Candidates | None:
        found = None if self.next is not None or self.if_afterwards is None else self.moves.candidates(code)
        if found is None:
            return None
        registers = code.registers

        def offer(index: Value, sink: Sink) -> None:
            def try_draft(draft: MoveDraft) -> None:
                address = code.let(code.steps.top)
                write_record(code, draft)
                with code.with_registers(registers):
                    allowed = self._allows(code, StoredMove(code, address))
                code.steps.top.set(address)
                with code.when(allowed):
                    sink(draft)

            # A rule that offers its move in just one place can have it tried there, which spares copying it.
            if self.moves.form in _SIMPLE_FORMS and not involves_chance(self.moves):
                found.offer(index, try_draft)
            else:
                self._offer_allowed(code, partial(found.offer, index), sink)

        return Candidates(found.count, offer)

    def _offer_first(self, code: Code, sink: Sink) -> None:
        """Their consequences run there and then, so they see the registers."""
        with code.steps.lending_registers():
            self.moves.generate(code, sink)

    def _offer_next(self, code: Code, following: Moves, sink: Sink) -> None:
        borrows_ends = _is_decision(self.moves)
        if borrows_ends:
            self.warn(code, "(do ...) makes all its first moves at once, and is named after one of them")
        with journalled_trial(code) as journal:
            ends = self._make_first(code, journal, borrows_ends)
            prefix, offered = partial(journal.rewrite, journal.start, journal.mark()), code.flag(0)

            def prefixed(draft: MoveDraft) -> None:
                offered.set(1)
                draft = draft.preceded_by(for_each_twin(code, draft, prefix))
                if borrows_ends:
                    draft = _renamed(code, draft, *ends)
                sink(draft)

            following.generate(code, prefixed)
            if code.setup.dice:
                with code.when(~offered):
                    prefixed(pass_move())

    def _make_first(self, code: Code, journal: Journal, naming: bool) -> tuple[Value, Value]:
        """Ludii files each move's actions after only as many as the move before it had, so the third cuts in.

        With `naming`, gives the ends of the move whose own action is then the earliest.
        """
        ends, named_at = (code.variable(OFF), code.variable(OFF)), code.variable(0)
        ahead = code.variable(0, low=0)
        with set_aside(code, partial(self._offer_first, code)) as first, first.each() as move:
            start = journal.mark()
            move.run_actions()
            if naming:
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

    def _offer_allowed(self, code: Code, generate: Generator, sink: Sink) -> None:
        with set_aside(code, generate) as moves, moves.each() as move:
            self._try(code, move, sink)

    def _try(self, code: Code, move: StoredMove, sink: Sink) -> None:
        with code.when(self._allows(code, move)):
            sink(move.draft)

    def _allows(self, code: Code, move: StoredMove) -> Value:
        if self.if_afterwards is None or self._is_bound_to_hold(code):
            return TRUE
        with code.trial():
            execute(code, move)
            with code.when(code.next == code.mover):
                code[NEXT].set(code.prev)
            with code.reads.after_the_move():
                return code.let(self.if_afterwards.emit(code))

    def _is_bound_to_hold(self, code: Code) -> bool:
        """While a threat is being looked for there are no others, which settles many a condition."""
        if not code.optimise or not is_seeking_threat(code):
            return False
        with code.aside():
            return holds(code, self.if_afterwards).constant == 1

    def in_english(self, say: Narrator) -> str:
        if self.next is not None:
            first = replace(say, probing=False).effect(self.moves)
            text = sentences(first, leading("then", say(self.next)))
        elif self.if_afterwards is None:
            return "do nothing"
        else:
            text = replace(say, probing=False)(self.moves)
        if self.if_afterwards is None:
            return text
        after = replace(say, afterwards=True)(self.if_afterwards)
        return sentences(text, f"the move is legal only if, afterwards, {after}")


def _has_next(moves: Moves) -> bool:
    """Whether `reach` may answer otherwise than the list of moves would."""
    return any(isinstance(part, Do) and part.next is not None for part in walk(moves))


def _renamed(code: Code, draft: MoveDraft, source: Value, target: Value) -> MoveDraft:
    """With these ends in place of its own, unless there are none."""
    named, flags = code.let(target != OFF), as_value(draft.flags)
    return replace(
        draft.extended_by(partial(note_own_ends, code, draft.source, draft.target)),
        source=choose(named, source, draft.source),
        target=choose(named, target, draft.target),
        flags=choose(named, flags & ~(record.UNDECIDED | record.PASS) | BORROWED_ENDS, flags),
    )


def _is_decision(moves: Moves) -> bool:
    """Whether the rule gives moves that are written `(move ...)`, as pieces' own moves are."""
    parts = moves.parts()
    if not isinstance(moves, Effect) or (moves.form == "forEach Piece" and not parts):
        return True
    return any(map(_is_decision, parts))
