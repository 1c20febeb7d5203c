"""Sites near other sites."""

from __future__ import annotations

from dataclasses import replace
from enum import auto
from functools import partial
from typing import Annotated

from engine import ir
from engine.board import Direction, SiteKind
from engine.machine import FixedSites, OneSite, Sites, SiteView, owner_of
from engine.machine.sites.bitboards import Among
from engine.machine.state.fields import WHAT
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import Fixed, Interest, Named, Symbol, Typical, Usual, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted
from ludemes.library.arguments import lowered_if, number_or, sites_of
from ludemes.library.base import Condition, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.containers import require_board
from ludemes.library.quirks.stray_sites import expect_at_least, expect_board_site
from ludemes.library.roles import Role, includes, owned_by

Distance = Annotated[Number, Typical(1, 2)]


@ludeme("expand")
class Expand(Region):
    """The region or site, with everything within `steps` steps of it."""

    container: Fixed[Number | str | None] = None
    region: Region | None = None
    origin: Named[Site | None] = None
    steps: Named[Annotated[Distance | None, Interest(0.3)]] = None
    direction: Annotated[Direction | None, Interest(0.1)] = None
    kind: Kind = None

    one_of = (("region", "origin"),)
    weight = 0.5
    idioms = ("(expand (sites Centre))", "(expand (sites Bottom))")
    unspoken = ("container",)

    def sites(self, code: Code) -> Sites:
        view, direction = code.on(self.kind), self.direction or Direction.Adjacent
        require_board(code, self.container, self)
        if view.kind is SiteKind.Edge:
            direction = Direction.Adjacent
        core, steps = sites_of(code, self.region or self.origin), number_or(code, self.steps, 1)
        if isinstance(core, FixedSites) and steps.constant is not None:
            members = set(core.members)
            expect_board_site(self, view, as_value(max(members, default=0)))
            for _ in range(min(steps.constant, view.size)):
                members.update(*[view.board.steps(site, direction) for site in members if site < view.size])
            return FixedSites(code, members)
        return ir.Expanded(view, core, direction, steps, partial(expect_board_site, self, view))(code)

    def in_english(self, say: Narrator) -> str:
        steps = counted(say.number(self.steps or 1), "step")
        ways = "" if say.is_adjacent(self.direction) else f" (made {say.ways(self.direction)})"
        return f"{say.head} on or within {steps}{ways} of {say.any(self.region or self.origin)}"


class Holding(Symbol):
    """What a site may hold."""

    Empty = auto()
    NotEmpty = auto()
    Own = auto()
    Enemy = auto()
    NotOwn = auto()
    NotEnemy = auto()

    def test(self, code: Code, view: SiteView, site: Value) -> Value:
        """All but `Empty` need a piece."""
        what = code.let(view.what(site))
        if self in (Holding.Empty, Holding.NotEmpty):
            return (what == 0) == (self is Holding.Empty)
        owner = code.let(owner_of(code, what))
        if self is Holding.Enemy:
            return includes(code, Role.Enemy, owner)
        own = (owner == code.mover) | (owner == code.setup.shared)
        return ~own & (what != 0) if self is Holding.NotOwn else own

    def fields(self, code: Code) -> list[Among | None]:
        piece = ~Among(WHAT, (0,))
        if self in (Holding.Empty, Holding.NotEmpty):
            return [~piece if self is Holding.Empty else piece]
        if self is Holding.Enemy:
            enemy = owned_by(code, WHAT, Role.Enemy)
            return [enemy and replace(enemy, of_owner=True)]
        own = Among(WHAT, (code.mover, code.setup.shared), of_owner=True)
        return [~own, piece] if self is Holding.NotOwn else [own]


@ludeme("sites Around")
class SitesAround(Region):
    """The sites exactly `distance` along a straight line from the site or region, and not in it."""

    kind: Kind = None
    centre: Annotated[Site | Region, Interest(0.3)]
    holding: Annotated[
        Holding | None, Interest(0.3, presence=0), Usual("Empty", "NotEmpty", "Own", "Enemy")
    ] = None
    distance: Named[Annotated[Distance | None, Interest(0.3)]] = None
    direction: Direction | None = None
    if_: Named[Fixed[Condition | None]] = None
    include_self: Named[Fixed[Condition | None]] = None

    binds = {"if_": ("from", "to")}
    idioms = ("(sites Around (last To))", "(sites Around (sites Occupied by:Mover))")

    def sites(self, code: Code) -> Sites:
        view, centre = code.on(self.kind), sites_of(code, self.centre)
        if isinstance(centre, OneSite) and isinstance(self.centre, Number):
            expect_at_least(self, view, centre.site)
        tests = [] if self.if_ is None else [self.if_.lowered(code)]
        if (held := self.holding) is not None:
            test, fields = partial(held.test, code, view), partial(held.fields, code)
            tests.insert(0, ir.Holds(view, ir.Register("to"), test, fields))
        fits, direction = ir.All(tuple(tests)) if tests else None, self.direction or Direction.Adjacent
        distance = number_or(code, self.distance, 1)
        return ir.Around(view, centre, direction, distance, fits, lowered_if(code, self.include_self))(code)

    def in_english(self, say: Narrator) -> str:
        near = say.near(self.direction)
        if self.distance is not None and not say.reads(self.distance, "1"):
            steps = counted(say.number(self.distance), "step")
            near = f"exactly {steps} in a straight line{say.along(self.direction)} from"
        centre = say.any(self.centre) if isinstance(self.centre, Region) else say.subject(self.centre)
        if getattr(self.centre, "form", "") == "sites Occupied":
            centre = centre.removeprefix(f"any {say.noun} that holds ").removesuffix(" (hands included)")
        held = {
            Holding.NotEmpty: "occupied ",
            Holding.Empty: "empty ",
            Holding.Enemy: "enemy-held ",
            Holding.NotOwn: "enemy-held or neutral-held ",
            None: "",
        }.get(self.holding, "friendly-held ")
        noun = f"{held}{say.head} {near} {centre}"
        if isinstance(self.centre, Region) and self.holding is not Holding.Empty and not self.include_self:
            meaning = f"a rule about what is near some {say.noun}s never counts those {say.noun}s themselves"
            say.define(f"near several {say.noun}s", meaning)
        noun = say.naming(from_=f"the {say.noun} that it is next to").such(noun, self.if_, "to")
        return noun + say.flagged(self.include_self, f", together with {say.all(self.centre)}")
