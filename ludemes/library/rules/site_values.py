"""Start rules that give sites a number."""

from __future__ import annotations

from typing import Annotated

from engine.machine import Trait, note_setup
from engine.machine.pieces.actions import set_count
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Typical, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted
from ludemes.library.base import Kind, Number, Region, Site, sites_given
from ludemes.library.code import Code
from ludemes.library.numbers.places import GIVEN_PHASE, HAS_GIVEN_PHASE
from ludemes.library.numbers.state import COST
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.rules.start import StartRule


class Marking(StartRule):
    """Gives one site, or each site of a region, a number."""

    amount: Number
    kind: Kind
    at: Number | None
    to: Region | None

    one_of = (("at", "to"),)
    weight = 0

    def set_up(self, code: Code) -> None:
        view = code.on(self.kind)
        with sites_given(code, self.at, self.to).frozen().each() as site:
            code.fail_if(~view.exists(site), f"({self.form} ...) names a site that does not exist")
            if self.form != "set Count":
                expect_board_site(self, view, site)
            self.mark(code, code.let(view.slot(site)), code.let(self.amount.emit(code)))
            note_setup.now(code, site)

    def mark(self, code: Code, slot: Value, amount: Value) -> None:
        raise NotImplementedError

    def where(self, say: Narrator) -> str:
        return say.exactly(self.at or self.to)


@ludeme("set Count")
class StartCount(Marking):
    """Puts so many of the last kind of piece, with no owner, on a site or on each site of a region."""

    amount: Annotated[Number, Typical(2, 6)]
    kind: Kind = None
    at: Named[Kept[Site | None]] = None
    to: Named[Kept[Region | None]] = None

    offers = (Feature.PIECES, Feature.COUNTS)

    def traits(self) -> Trait:
        return Trait.COUNTS

    def pieces_reckoned(self, code: Code) -> int:
        sites = min(sites_given(code, self.at, self.to).count().high, code.setup.nowhere)
        return sites * self.amount.emit(code).high

    def mark(self, code: Code, slot: Value, amount: Value) -> None:
        set_count.now(code, slot, len(code.setup.pieces) - 1, amount)

    def in_english(self, say: Narrator) -> str:
        return f"put {counted(say.number(self.amount), say.token)} in {self.where(say)}"


@ludeme("set Cost")
class StartCost(Marking):
    """Gives a site, or each site of a region, a cost for `(cost ...)` to read."""

    amount: Fixed[Number]
    kind: Kind = None
    at: Named[Kept[Site | None]] = None
    to: Named[Kept[Region | None]] = None

    def mark(self, code: Code, slot: Value, amount: Value) -> None:
        code[COST][slot] = amount

    def in_english(self, say: Narrator) -> str:
        return f"give {self.where(say)} a cost of {say.number(self.amount)}"


@ludeme("set Phase")
class StartPhase(Marking):
    """Gives a site, or each site of a region, a colour for `(phase of:...)` to read in place of its own."""

    amount: Fixed[Number]
    kind: Kind = None
    at: Named[Kept[Site | None]] = None
    to: Named[Kept[Region | None]] = None

    def mark(self, code: Code, slot: Value, amount: Value) -> None:
        code[GIVEN_PHASE][slot] = amount
        code[HAS_GIVEN_PHASE][slot] = 1

    def in_english(self, say: Narrator) -> str:
        return f"give {self.where(say)} colour number {say.number(self.amount)}"
