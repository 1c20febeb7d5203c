"""Counting pieces and sites."""

from __future__ import annotations

from typing import Annotated

from engine.board import SiteKind
from engine.machine import rosters
from engine.machine.setup import Trait
from engine.machine.sites import FixedSites, Sites
from engine.machine.surface import Surface
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, Interest, Kept, Named, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Condition, Kind, Number, PieceKind, PlayerNumber, Region, Site, holds
from ludemes.library.numbers.history import site_or_last_to
from ludemes.library.roles import Role, includes, player_number


@ludeme("count Pieces")
class CountPieces(Number):
    """How many pieces there are, hands included: of this owner, with this in their name, in the region."""

    kind: Kind = None
    who: Kept[Role | None] = None
    of: Named[Fixed[PlayerNumber | None]] = None
    name: Fixed[PieceKind | None] = None
    in_: Named[Annotated[Region | None, Interest(0.3)]] = None
    if_: Named[Fixed[Condition | None]] = None

    exclusive = (("who", "of"),)
    binds = {"if_": ("site",)}
    idioms = ("(count Pieces Mover)", "(count Pieces Next)")

    def emit(self, code: Code) -> Value:
        setup, who = code.setup, self.of or self.who or Role.All
        narrowed = any(part is not None for part in (self.kind, self.name, self.in_, self.if_))
        one_each = Trait.COUNTS not in setup.traits and not setup.other_kinds
        if code.optimise and one_each and not narrowed and who in (Role.Mover, Role.Next, Role.P1, Role.P2):
            player = code.let(player_number(code, who))
            real = (player - 1).indexes(setup.players)
            return code.pick(real, lambda: rosters.owned_sites(code, player).length, lambda: self._scan(code))
        return self._scan(code)

    def _scan(self, code: Code) -> Value:
        total = code.variable(0, low=0)
        for kind in [self.kind] if self.kind else code.setup.slots:
            total.add(self._count_on(code, code.on(kind)))
        return code.let(total)

    def _count_on(self, code: Code, surface: Surface) -> Value:
        setup, total = code.setup, code.variable(0, low=0)
        with_hands = self.kind is SiteKind.Cell if self.kind else surface.kind is setup.board.kind
        sites: Sites = FixedSites(code, [*range(surface.size), *(setup.hand_sites if with_hands else ())])
        if self.in_ is not None:
            sites = self.in_.sites(code).where(sites.contains)
        named = [number > 0 and (self.name or "") in piece.name for number, piece in enumerate(setup.pieces)]
        if not any(named):
            self.warn(code, f'no piece has "{self.name}" in its name')
        with sites.each() as site:
            owner = code.let(surface.who(site))
            wanted = code.table(named)[surface.what(site)] & includes(
                code, self.of or self.who or Role.All, owner
            )
            with code.bind(site=site):
                counted = code.all_of([lambda: wanted, lambda: holds(code, self.if_)])
            total.add(counted * surface.count(site))
        return total


@ludeme("count Sites")
class CountSites(Number):
    """How many sites a region has."""

    kind: Kind = None
    in_: Named[Region]

    pending = ("at",)
    weight = 0.3

    def emit(self, code: Code) -> Value:
        return self.in_.sites(code).count()


@ludeme("count")
class CountOn(Number):
    """How many pieces are on a site, or in a region. With neither, where the last move ended."""

    kind: Kind = None
    in_: Named[Region | None] = None
    at: Named[Site | None] = None

    exclusive = (("in_", "at"),)
    weight = 0

    def traits(self) -> Trait:
        return Trait.COUNTS

    def emit(self, code: Code) -> Value:
        surface = code.on(self.kind)
        if self.in_ is None:
            return surface.count(site_or_last_to(code, self.at))
        total = code.variable(0, low=0)
        with self.in_.sites(code).each() as site:
            total.add(surface.count(site))
        return code.let(total)
