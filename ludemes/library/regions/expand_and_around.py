"""Sites near other sites."""

from __future__ import annotations

from dataclasses import replace
from enum import auto
from typing import Annotated

from engine.board import Direction, SiteKind
from engine.machine import DirectionTable, FixedSites, OneSite, Sites, SiteSet, SiteView, bitboards, owner_of
from engine.machine.fast.shifts import Neighbours, NeighbourTable
from engine.machine.sites import BitSites, FilteredSites
from engine.machine.sites.bitboards import Among, Mask
from engine.machine.state.fields import WHAT
from engine.wasm import TRUE, Bits, Value, as_value
from ludemes.catalogue.declaration import Fixed, Interest, Named, Symbol, Typical, Usual, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted
from ludemes.library.arguments import holds, number_or, sites_of
from ludemes.library.base import Condition, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.containers import require_board
from ludemes.library.optimiser.condition_masks import all_of, mask_of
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
        if core.has_bits and bitboards.covers(view):
            near = NeighbourTable.of(view, direction, lambda site: view.board.steps(site, direction))
            bits = core.bits()
            if astray := bits.possible & ~bitboards.whole_board(view):
                with (bits & Bits.fixed(code, astray)).each() as site:
                    expect_board_site(self, view, site)
            bits = bits.variable(bits.possible | bitboards.whole_board(view))
            with code.range(steps):
                bits.set(bits | near.around(view, BitSites(code, bits)))
            return BitSites(code, bits)
        grown = SiteSet(code)
        grown.add_all(core)
        grown.make_room_for(view.size - 1)
        with code.range(steps), grown.frozen().each() as site:
            expect_board_site(self, view, site)
            with code.when(view.on_board(site)):
                with DirectionTable.fixed(view, direction).steps(view.narrow(site)).each() as neighbour:
                    grown.add(neighbour)
        return grown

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

    def mask(self, code: Code, view: SiteView) -> Mask | None:
        piece = ~Among(WHAT, (0,))
        if self in (Holding.Empty, Holding.NotEmpty):
            return bitboards.passing(view, ~piece if self is Holding.Empty else piece)
        if self is Holding.Enemy:
            enemy = owned_by(code, WHAT, Role.Enemy)
            return bitboards.passing(view, enemy and replace(enemy, of_owner=True))
        own = Among(WHAT, (code.mover, code.setup.shared), of_owner=True)
        return bitboards.passing(view, *([~own, piece] if self is Holding.NotOwn else [own]))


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
        if isinstance(centre, OneSite):
            expect_at_least(self, view, centre.site)
        if code.optimise and isinstance(centre, FilteredSites) and not centre.has_bits:
            centre = centre.frozen()
        distance = number_or(code, self.distance, 1)
        return self._by_bitboard(code, view, centre, distance) or self._site_by_site(
            code, view, centre, distance
        )

    def _by_bitboard(self, code: Code, view: SiteView, centre: Sites, distance: Value) -> Sites | None:
        direction, steps = self.direction or Direction.Adjacent, distance.constant
        alone = isinstance(centre, OneSite) and self.include_self is None
        if steps is None or not bitboards.covers(view) or not (alone or centre.has_bits):
            return None
        masks = [] if self.holding is None else [self.holding.mask(code, view)]
        masks += [] if self.if_ is None else [mask_of(code, self.if_, ["to"])]
        mask = all_of(masks)
        if masks and mask is None:
            return None

        def neighbours(site: int) -> set[int]:
            rays = view.board.radials(site, direction)
            return {ray[steps - 1] for ray in rays if 0 < steps <= len(ray)} - {site}

        def fits(site: Value) -> Value:
            with code.bind(to=site):
                return self._admits(code, view, site)

        near = NeighbourTable.of(view, ("around", direction, steps), neighbours)
        if alone and isinstance(centre, OneSite):
            around = Neighbours(view, near, centre.site)
            return around if mask is None else around.where(fits, mask)
        found = near.around(view, centre)
        if mask is not None:
            found &= mask(found.possible)
        if self.include_self is not None:
            found |= centre.bits().only_if(self.include_self.emit(code))
        return BitSites(code, found)

    def _admits(self, code: Code, view: SiteView, site: Value) -> Value:
        fits = TRUE if self.holding is None else self.holding.test(code, view, site)
        return code.all_of([lambda: fits, lambda: holds(code, self.if_)])

    def _site_by_site(self, code: Code, view: SiteView, centre: Sites, distance: Value) -> Sites:
        around, ways = SiteSet(code), DirectionTable.fixed(view, self.direction or Direction.Adjacent)
        with centre.each() as origin, code.when(view.on_board(origin)):
            with ways.rays(view.narrow(origin)).each() as ray, code.when((distance - 1).indexes(ray.length)):
                site = code.let(ray[distance - 1])
                with code.bind(from_=origin, to=site), code.when(self._admits(code, view, site)):
                    around.add(site)
        included = code.let(holds(code, self.include_self, default=False))
        with centre.each() as origin:
            with code.when(included):
                around.add(origin)
            with code.otherwise():
                around.discard(origin)
        return around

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
