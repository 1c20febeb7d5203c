"""Claiming sites by marking them with a piece."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from engine.machine import MoveDraft, Sink
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.library.base import Moves, NonDecision, Number, Region, Then
from ludemes.library.clauses import PieceChoice, To
from ludemes.library.code import Code
from ludemes.library.moves.add import MoveAdd


class _Marking(MoveAdd):
    least_site = None


class Claiming(Moves):
    piece: PieceChoice | None
    to: To
    then: Then | None

    uses = {"to": ("kind", "where", "if_")}
    weight = 0
    unspoken = ("count", "stack")

    def offer(self, code: Code, sink: Sink) -> None:
        to = replace(self.to, level=None, apply=None)
        _Marking(piece=self.piece, to=to, place=self.place).offer(code, sink)

    def with_consequence(self, code: Code, sink: Sink) -> Sink:
        then = self.then
        if then is None or isinstance(self.to.where, Region):
            return super().with_consequence(code, sink)

        def write(draft: MoveDraft) -> None:
            """On a single site, Ludii works the consequence out before the move, and drops those that it has."""
            with code.bind(from_=draft.source, to=draft.target):
                then.effect.generate(code, lambda effect: effect.actions())

        return lambda draft: sink(draft.extended_by(partial(write, draft)))

    def in_english(self, say: Narrator) -> str:
        piece = say.default_piece() if self.piece is None else say(self.piece)
        return f"claim with {piece} {self.to.targets(say)}"


@ludeme("move Claim", PlayTag.PLACE)
class MoveClaim(Claiming):
    """Claims a site by putting a piece on it: by default the one whose number is the mover's."""

    piece: PieceChoice | None = None
    to: To
    count: Named[Fixed[Number | None]] = None
    stack: Named[Fixed[bool | None]] = None
    then: Then | None = None

    def offer(self, code: Code, sink: Sink) -> None:
        if self.count is not None or self.stack is not None:
            self.warn(code, "(move Claim ...) makes no use of `count:` or `stack:`")
        super().offer(code, sink)


@ludeme("claim")
class Claim(NonDecision, Claiming):
    """Claims a site, or every site of a region, by putting a piece on it."""

    piece: PieceChoice | None = None
    to: To
    then: Then | None = None
