"""Moves made of other moves: or, and, if and priority."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated

from engine.machine import Candidates, Sink
from engine.machine.play.moves import exists
from engine.machine.play.rules import Attempt
from engine.wasm import TRUE, Label, Value, as_value
from ludemes.catalogue.declaration import Fixed, Interest, Kept, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import branches, bullets, together
from ludemes.library.base import Condition, Effect, Moves, Then, flagging
from ludemes.library.code import Code


class Concatenation(Effect):
    """All the moves of its parts: alternatives in a play rule, and all carried out in an effect."""

    def offer(self, code: Code, sink: Sink) -> None:
        for part in self.parts():
            part.generate(code, sink)

    def probe(self, code: Code, sink: Sink) -> None:
        if not code.any_move_will_do:
            _probe_for_bans(code, self, sink)
            return
        for part in self.parts():
            part.probe(code, self.with_consequence(code, sink))

    def reach(self, code: Code, site: Value, found: Label) -> None:
        for part in self.parts():
            part.reach(code, site, found)

    def propose(self, code: Code) -> Candidates | None:
        found = [candidates for part in self.parts() if (candidates := part.candidates(code)) is not None]
        if len(found) < len(self.parts()):
            return None
        return concatenated(code, found)

    def in_english(self, say: Narrator) -> str:
        parts = [say(part) for part in self._flattened()]
        if not say.choosing and any(part.startswith(("if ", "for ", "wherever ")) for part in parts):
            say.define("doing several things", "work out what each of them affects before you carry out any")
        return together(parts, say.choosing)

    def _flattened(self) -> Iterator[Moves]:
        for part in self.parts():
            if isinstance(part, Concatenation) and getattr(part, "then", None) is None:
                yield from part._flattened()
            else:
                yield part


def _probe_for_bans(code: Code, rule: Moves, sink: Sink) -> None:
    """As in Ludii, bans see no `then` of an `or` or an `if`, but all of any other rule inside an `or`."""
    if isinstance(rule, Concatenation):
        for part in rule.parts():
            _probe_for_bans(code, part, sink)
    elif isinstance(rule, IfMoves):
        rule.branch(code, rule.condition.emit(code), lambda moves: _probe_for_bans(code, moves, sink))
    else:
        rule.generate(code, sink)


def concatenated(code: Code, found: Sequence[Candidates]) -> Candidates:
    if len(found) == 1:
        return found[0]
    counts = [code.let(candidates.count) for candidates in found]

    def offer(index: Value, sink: Sink) -> None:
        for candidates, count in zip(found, counts, strict=True):
            with code.when(index.indexes(count)):
                candidates.offer(index.assume(0, count.high - 1), sink)
            index = code.let(index - count)

    return Candidates(sum(counts, as_value(0)), offer)


@ludeme("or")
class Or(Concatenation):
    """The moves of both."""

    first: Moves
    second: Moves
    then: Fixed[Then | None] = None


@ludeme("or")
class OrList(Concatenation):
    """The moves of them all."""

    moves: tuple[Moves, ...]
    then: Then | None = None

    weight = 0


@ludeme("and")
class And(Or):
    """The same as `or`, and better reading for effects."""


@ludeme("and")
class AndList(OrList):
    """The same as `or`, and better reading for effects."""


@ludeme("if")
class IfMoves(Effect):
    """The first moves if the condition holds; otherwise the second, or none."""

    condition: Annotated[Condition, Interest(0.5)]
    moves: Moves
    otherwise: Kept[Moves | None] = None
    then: Fixed[Then | None] = None

    idioms = ("(if (is Line 3) (moveAgain))", "(if (not (is Prev Mover)) (moveAgain))")

    def offer(self, code: Code, sink: Sink) -> None:
        self.branch(code, self.condition.emit(code), lambda moves: moves.generate(code, sink))

    def propose(self, code: Code) -> Candidates | None:
        holds, count = code.let(self.condition.emit(code)), code.variable(0, low=0)
        found: dict[int, Candidates | None] = {}

        def prepare(moves: Moves) -> None:
            candidates = found[id(moves)] = moves.candidates(code)
            count.set(0 if candidates is None else candidates.count)

        self.branch(code, holds, prepare)
        ready = {key: candidates for key, candidates in found.items() if candidates is not None}
        if len(ready) < len(found) or self.moves is self.otherwise:
            return None

        def offer(index: Value, sink: Sink) -> None:
            self.branch(code, holds, lambda moves: ready[id(moves)].offer(index, sink))

        return Candidates(count.assume(0, max(candidates.count.high for candidates in ready.values())), offer)

    def reach(self, code: Code, site: Value, found: Label) -> None:
        self.branch(code, self.condition.emit(code), lambda moves: moves.reach(code, site, found))

    def probe(self, code: Code, sink: Sink) -> None:
        self.branch(code, self.condition.emit(code), lambda moves: moves.probe(code, sink))

    def draw(self, code: Code, attempt: Attempt) -> None:
        self.branch(code, self.condition.emit(code), lambda moves: self.draw_from(code, moves, attempt))

    def branch(self, code: Code, holds: Value, emit: Callable[[Moves], None]) -> None:
        with code.when(holds):
            emit(self.moves)
        if self.otherwise is not None:
            with code.otherwise():
                emit(self.otherwise)

    def in_english(self, say: Narrator) -> str:
        return branches(say(self.condition), *map(say, self.parts()))


class FirstPossible(Effect):
    """The moves of the first of its parts that has any."""

    def probe(self, code: Code, sink: Sink) -> None:
        """The last resort is the likeliest to have a move."""
        for part in self.parts()[::-1] if code.optimise else self.parts():
            part.probe(code, sink)

    def draw(self, code: Code, attempt: Attempt) -> None:
        if not self.parts():
            return
        *preferred, last = self.parts()
        with code.block() as done:
            for part in preferred:
                with code.when(exists(code, partial(part.probe, code))):
                    self.draw_from(code, part, attempt)
                    done.go()
            self.draw_from(code, last, attempt)

    def propose(self, code: Code) -> Candidates | None:
        count, most = code.variable(0, low=0), 0
        chosen, offers = code.variable(0, low=0), []
        with code.block() as done:
            for at, part in enumerate(self.parts()):
                last = at == len(self.parts()) - 1
                with code.when(TRUE if last else exists(code, partial(part.probe, code))):
                    found = part.candidates(code)
                    if found is not None:
                        count.set(found.count)
                        chosen.set(at)
                        most = max(most, found.count.high)
                        offers.append(found.offer)
                    done.go()
        if len(offers) < len(self.parts()):
            return None

        def offer(index: Value, sink: Sink) -> None:
            code.switch(chosen, {at: partial(each, index, sink) for at, each in enumerate(offers)})

        return Candidates(count.assume(0, most), offer)

    def offer(self, code: Code, sink: Sink) -> None:
        offered = code.flag(0)
        with code.block() as done:
            for part in self.parts():
                part.generate(code, flagging(offered, sink))
                done.go_if(offered)

    def in_english(self, say: Narrator) -> str:
        lead = (
            "the first of these that you can" if say.choosing else "only the first of these that can be done"
        )
        return bullets(f"do {lead}", map(say, self.parts()))


@ludeme("priority")
class Priority(FirstPossible):
    """The first moves, or the second if there are none."""

    first: Moves
    second: Moves
    then: Fixed[Then | None] = None

    weight = 0.3


@ludeme("priority")
class PriorityList(FirstPossible):
    """The moves of the first that has any."""

    moves: tuple[Moves, ...]
    then: Then | None = None

    weight = 0


def alternatives(rule: Moves) -> list[Moves]:
    """The moves that a rule chooses among, however its `or`, `if` and `priority` are nested."""
    if isinstance(rule, Concatenation | FirstPossible | IfMoves):
        return [move for part in rule.parts() for move in alternatives(part)]
    return [rule]
