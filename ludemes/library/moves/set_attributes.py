"""`set Count`, `set State`, `set Value` and `set Rotation`."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from engine.machine import OFF, Field, MoveDraft, Sink
from engine.machine.pieces.actions import set_attribute, set_count
from engine.machine.play.last_move import kind_flags
from engine.machine.state import limits
from engine.machine.state.fields import PIECE_STATE, PIECE_VALUE, ROTATION
from engine.wasm import choose
from ludemes.catalogue.declaration import Fixed, Named, ludeme, shared_fields
from ludemes.english.narrator import Narrator
from ludemes.english.prose import series
from ludemes.library.arguments import as_tuple, holds, number_or, row_of
from ludemes.library.base import Condition, Kind, Moves, NonDecision, Number, Region, Site, Then
from ludemes.library.clauses import To
from ludemes.library.code import Code
from ludemes.library.numbers.registers import FromSite, ToSite
from ludemes.library.quirks.stray_sites import expect_site


@shared_fields
class SiteSetting(NonDecision):
    kind: Kind = None
    at: Named[Site]
    level: Named[Fixed[Number | None]] = None
    amount: Number
    then: Then | None = None

    weight = 0


@ludeme("set Count")
class SetCountAt(SiteSetting):
    """Sets how many pieces a site has. With none left, it is empty."""

    english = "make the number of $pieces in {at} {amount}"
    unspoken = ("level",)

    def offer(self, code: Code, sink: Sink) -> None:
        if self.level is not None:
            self.warn(code, "(set Count ...) makes no use of its `level`")
        view, site = code.on(self.kind), code.let(self.at.emit(code))
        count = code.let(self.amount.emit(code))
        expect_site(self, view, site, least=0)
        sink(MoveDraft(partial(set_count, code, view.slot(site), view.what(site), count), site, site))


class AttributeSetting(SiteSetting):
    attribute: ClassVar[Field]

    def offer(self, code: Code, sink: Sink) -> None:
        code.need(self.attribute)
        amount, level = code.let(self.amount.emit(code)), number_or(code, self.level, OFF)
        with code.when((amount >= 0) & (level >= OFF)):
            view, site = code.on(self.kind), code.let(self.at.emit(code))
            if self.attribute is PIECE_VALUE:
                expect_site(self, view, site, least=None)
            with code.when(view.exists(site) | (self.attribute is PIECE_VALUE)):
                change = partial(set_attribute, code, view.slot(site), level, amount, field=self.attribute)
                sink(MoveDraft(change, site, site))


@ludeme("set State")
class SetStateAt(AttributeSetting):
    """Sets the state of a site, which travels with its piece. A negative state changes nothing."""

    attribute = PIECE_STATE
    english = "set the state of {at:piece_on}[ at level {level}] to {amount}"


@ludeme("set Value")
class SetValueAt(AttributeSetting):
    """Gives whatever stands on a site a new value. A negative value changes nothing."""

    attribute = PIECE_VALUE
    english = "set the value of {at:piece_on}[ at level {level}] to {amount}"


@ludeme("move Set Rotation")
class MoveSetRotation(Moves):
    """Turns the piece on a site, `(from)` by default, to any of these rotations.

    It may also turn one step either way, unless `previous` or `next` is false.
    """

    to: Fixed[To | None] = None
    rotations: Fixed[tuple[Number, ...] | Number | None] = None
    previous: Named[Condition | None] = None
    next: Named[Condition | None] = None
    then: Then | None = None

    uses = {"to": ("kind", "where")}
    weight = 0

    def needs(self) -> tuple[str, ...]:
        return ("from",) if self.to is None else ()

    def offer(self, code: Code, sink: Sink) -> None:
        if self.to is not None and isinstance(self.to.where, Region):
            self.warn(code, f"({self.form} ...) makes no use of a region in its (to ...), and turns (from)")
        view, site = code.on(self.to.kind if self.to else None), code.let(self._site().emit(code))
        expect_site(self, view, site)
        with code.when(site != OFF):
            last, now = limits.rotations(code.setup.board) - 1, code.let(view.read(ROTATION, site))
            given: tuple[Number, ...] = as_tuple(self.rotations)
            rotations = [code.let(rotation.emit(code)) for rotation in given]
            back, onward = choose(now > 0, now - 1, last), choose(now < last, now + 1, 0)
            rotations.append(code.let(choose(holds(code, self.previous), back, OFF)))
            rotations.append(code.let(choose(holds(code, self.next), onward, OFF)))
            with row_of(code, rotations).each() as rotation, code.when(rotation != OFF):
                change = partial(set_attribute, code, view.slot(site), OFF, rotation, field=ROTATION)
                sink(MoveDraft(change, site, site, kind_flags(view, view)))

    def _site(self) -> Number:
        if self.to is None:
            return FromSite()
        where = self.to.where or ToSite()
        return where if isinstance(where, Number) else FromSite()

    def in_english(self, say: Narrator) -> str:
        turns = []
        if self.rotations is not None:
            turns.append(f"to rotation {series(map(say.number, as_tuple(self.rotations)), 'or')}")
        for way, allowed in (("anticlockwise", self.previous), ("clockwise", self.next)):
            turns.append(f"one notch {way}" if allowed is None else say.flagged(allowed, f"one notch {way}"))
        piece = say.on(self.to.kind if self.to else None).piece_on(self._site())
        return f"turn {piece} {series(filter(None, turns), 'or')}"


@ludeme("set Rotation")
class SetRotation(MoveSetRotation, NonDecision):
    """Turns the piece on a site, as part of another rule."""
