"""Pending values, which last from the move that sets them until the next one starts."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from engine.machine import OFF, MoveDraft, Sink, Sites, SiteSet
from engine.machine.history import pending
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import number_or
from ludemes.library.base import Condition, Effect, Number, Region, Rule, Then
from ludemes.library.code import Code


class AboutPending(Rule):
    """A ludeme that sets or reads the pending values."""

    wants: ClassVar[tuple[Feature, ...]] = (Feature.PENDING,)
    weight = 0

    def prepare(self, code: Code) -> None:
        pending.bring_in(code)


@ludeme("set Pending")
class SetPending(AboutPending, Effect):
    """Makes a number, or each site of a region, pending. With neither, or with -1, it stores 1."""

    what: Number | Region | None = None
    then: Fixed[Then | None] = None

    offers = (Feature.PENDING,)
    wants = ()
    drops_then = True

    def offer(self, code: Code, sink: Sink) -> None:
        if not isinstance(self.what, Region):
            sink(MoveDraft(partial(pending.add, code, number_or(code, self.what, OFF))))
            return
        sites = self.what.sites(code).frozen()

        def add_all() -> None:
            with sites.each() as site:
                pending.add(code, site)

        with code.when(sites.count() != 0):
            sink(MoveDraft(add_all))

    def in_english(self, say: Narrator) -> str:
        say.define("marks", "a mark lasts only until the next move is made")
        if self.what is None:
            return "leave a mark for the next move"
        return f"mark {say.every(self.what)} for the next move"


@ludeme("is Pending")
class IsPending(AboutPending, Condition):
    """Some value is pending."""

    english = "the last move <left a/left no> mark"

    def emit(self, code: Code) -> Value:
        return pending.is_pending(code)


@ludeme("value Pending")
class PendingValue(AboutPending, Number):
    """The pending value, or 0 unless there is exactly one."""

    sort = None
    words_any_sort = True

    def emit(self, code: Code) -> Value:
        return pending.only_value(code)

    def in_english(self, say: Narrator) -> str:
        return f"the {say.noun if say.wanted is Sort.SITE else 'number'} marked by the last move"


@ludeme("sites Pending")
class PendingSites(AboutPending, Region):
    """The pending values, as sites."""

    english = "@ marked by the last move"

    def sites(self, code: Code) -> Sites:
        found = SiteSet(code)
        small = pending.small_values(code)
        with code.when(pending.is_pending(code)):
            with code[pending.BITS].each_bit(len(small) // 32, small[-1]) as site:
                found.add(site)
            with pending.outliers(code).each() as number:
                found.add(number)
        return found
