"""Conditions about what is on sites, and where they are."""

from __future__ import annotations

import re
from functools import partial
from typing import Annotated

from engine import ir
from engine.machine.sites import EmptySites
from engine.machine.sites.bitboards import Among
from engine.machine.state.fields import WHAT
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, Named, ludeme
from ludemes.catalogue.tags import Topic, WinTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import JOINT, joined, predicate, singular
from ludemes.library.arguments import as_tuple, emit_all
from ludemes.library.base import Condition, Kind, PieceKind, PlayerNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.numbers.counts import CountPieces
from ludemes.library.numbers.registers import ToSite
from ludemes.library.roles import Role


@ludeme("is Empty")
class IsEmpty(Condition):
    """The site exists, and has nothing on it."""

    kind: Kind = None
    site: Fixed[Site]

    idioms = ("(is Empty (to))", "(is Empty (between))")
    only_looks = True
    english = "{site} <is/is not> empty"

    def lower(self, code: Code) -> ir.Expr:
        return ir.IsEmpty(code.on(self.kind), self.site.lowered(code))


@ludeme("is Occupied")
class IsOccupied(Condition):
    """The site has a piece on it."""

    kind: Kind = None
    site: Fixed[Site]

    weight = 0.5
    idioms = ("(is Occupied (to))", "(is Occupied (between))")
    only_looks = True
    english = "{site} <is/is not> occupied"

    def lower(self, code: Code) -> ir.Expr:
        view = code.on(self.kind)
        return ir.Holds(
            view, self.site.lowered(code), lambda site: view.what(site) != 0, lambda: [~Among(WHAT, (0,))]
        )


@ludeme("is Full")
class IsFull(Condition):
    """No site of the board is empty."""

    weight = 0.1
    english = "the board <is/is not> full"

    def emit(self, code: Code) -> Value:
        return EmptySites(code.on()).count() == 0


@ludeme("is In", WinTag.REACH)
class IsIn(Condition):
    """The site, or each of them, is in the region. With no site, `(to)`."""

    site: Fixed[Site | tuple[Site, ...] | None] = None
    region: Annotated[Region, Interest(0.5)]

    idioms = (("(is In (last To) (sites Centre))", Feature.MOVEMENT), "(is In (to) (sites Inner))")

    def needs(self) -> tuple[str, ...]:
        return ("to",) if self.site is None else ()

    def lower(self, code: Code) -> ir.Expr:
        if isinstance(self.site, tuple):
            return ir.Primitive("(is In)", partial(self._has_all, code, self.site))
        region = ir.Primitive(
            f"({self.region.form})", partial(self.region.sites_to_test, code), source=self.region
        )
        return ir.Within((self.site or ToSite()).lowered(code), region)

    def _has_all(self, code: Code, given: tuple[Site, ...]) -> Value:
        sites, region = emit_all(code, *given), self.region.sites(code)
        return code.all_of(partial(region.contains, site) for site in sites)

    def in_english(self, say: Narrator) -> str:
        said = say.membership(self.region, say.denying)
        sites = as_tuple(ToSite() if self.site is None else self.site)
        is_place = said.startswith(("is in ", "is not in ", "is on the ", "is not on the "))
        name = say.subject if is_place else say.site
        return joined([f"{name(site)} {said}" for site in sites], say.yes("and", "or"))

    def assumed(self, say: Narrator, holds: bool = True) -> Narrator:
        if holds and say.facts.has("sow") and say.reads(self.region, "(sites Mover)"):
            return say.naming(own_side=say.site(self.site or ToSite()))
        return say


@ludeme("all Sites", WinTag.OCCUPATION)
class AllSites(Condition):
    """The condition holds for each `(site)` of the region."""

    region: Annotated[Region, Interest(0.3)]
    if_: Named[Annotated[Condition, Interest(0.3)]]

    binds = {"if_": ("site",)}
    weight = 0.2
    idioms = ("(all Sites (sites Around (last To)) if:(is Occupied (site)))",)

    def emit(self, code: Code) -> Value:
        all_hold = code.flag(0)
        with code.block() as failed:
            with self.region.sites(code).each() as site, code.bind(site=site):
                failed.go_unless(self.if_.emit(code))
            all_hold.set(1)
        return code.let(all_hold)

    def in_english(self, say: Narrator) -> str:
        region, holds = say.description(self.region), not say.denying
        noun, body, mark = say.visiting(region, lambda inner: inner.clause(self.if_, holds), "site")
        sites = f"{say.yes('every', 'some')} {singular(noun)}"
        said = predicate(body, mark)
        has_clause = re.search(" (that (is|has|does)|for which) ", sites)
        if said is None or mark in said or JOINT in said + sites or has_clause:
            return f"for {sites}, {body.replace(mark, say.that(noun))}".replace(JOINT, "")
        if said.startswith(("is in ", "is not in ", "is on the ")):
            sites = re.sub(f"{say.noun} that holds an? ", "", sites, count=1)
        return f"{sites} {said}"


@ludeme("no Pieces", WinTag.CAPTURE, Topic.NO_PIECES)
class NoPieces(Condition):
    """There is no piece of this owner, with this in its name, in the region."""

    kind: Kind = None
    who: Kept[Role | None] = None
    of: Named[Fixed[PlayerNumber | None]] = None
    name: Fixed[PieceKind | None] = None
    in_: Named[Annotated[Region | None, Interest(0.2)]] = None

    exclusive = (("who", "of"),)
    idioms = (("(no Pieces Next)", Feature.CAPTURES, Feature.MOVEMENT),)

    @property
    def _count(self) -> CountPieces:
        return CountPieces(
            kind=self.kind, who=self.who, of=self.of, name=self.name, in_=self.in_, place=self.place
        )

    def emit(self, code: Code) -> Value:
        return self._count.tally(code, exact=False) == 0

    def in_english(self, say: Narrator) -> str:
        return self._count.amount_clause(say.afresh(), say.yes("no", "at least 1"))
