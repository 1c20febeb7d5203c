"""Changing how many pieces a site has, and their state, value and rotation."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from engine.machine import OFF, Field, MoveDraft, Sink
from engine.machine.pieces.actions import set_attribute, set_count
from engine.machine.state.fields import PIECE_STATE, PIECE_VALUE
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.library.base import Kind, NonDecision, Number, Site, Then, number_or
from ludemes.library.code import Code
from ludemes.library.quirks.stray_sites import expect_site


@dataclass(frozen=True, kw_only=True)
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
