"""Regions gathered by going through sites, players or levels."""

from __future__ import annotations

from engine import ir
from engine.machine import Sites, SiteSet
from engine.wasm import choose, maximum, minimum
from ludemes.catalogue.declaration import Feature, Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import singular
from ludemes.library.arguments import holds, number_or, values_of
from ludemes.library.base import Condition, Kind, Number, NumbersGiven, Region, Site
from ludemes.library.code import Code
from ludemes.library.numbers.stacks import StackDirection
from ludemes.library.quirks.stray_sites import levels_to_visit


@ludeme("forEach")
class SitesWhere(Region):
    """Each `(site)` of the region for which the condition holds."""

    region: Region
    if_: Named[Condition]

    binds = {"if_": ("site",)}
    weight = 0.2

    def lower(self, code: Code) -> ir.Region:
        return ir.Where(self.region.lowered(code), "site", self.if_.lowered(code))

    def in_english(self, say: Narrator) -> str:
        return say.such(say.description(self.region), self.if_, "site")


@ludeme("forEach")
class SitesForEachSite(Region):
    """Everything in the second region, for each `(site)` of the first."""

    of: Named[Region]
    region: Region

    binds = {"region": ("site",)}
    weight = 0

    def sites(self, code: Code) -> Sites:
        found = SiteSet(code)
        with self.of.sites(code).each() as site, code.bind(site=site):
            found.add_all(self.region.sites(code))
        return found

    def in_english(self, say: Narrator) -> str:
        noun, body, mark = say.visiting(say.description(self.of), lambda inner: inner(self.region), "site")
        return f"({body.replace(mark, say.that(noun))}, for each {singular(noun)})"


@ludeme("forEach")
class SitesForEachPlayer(Region):
    """Everything in the region, for each `(player)` of the list."""

    players: Fixed[NumbersGiven]
    region: Region

    binds = {"region": ("player",)}
    weight = 0
    english = "({region}, for each player among {players})"

    def sites(self, code: Code) -> Sites:
        found, shared = SiteSet(code), code.setup.shared
        with values_of(code, self.players).each() as player, code.when(player.indexes(shared + 1)):
            with code.bind(player=player.assume(0, shared)):
                found.add_all(self.region.sites(code))
        return found


@ludeme("forEach Level")
class LevelsWhere(Region):
    """The numbers of the levels of a stack at whose `(level)` the condition holds.

    With `startAt`, only those from there down, or up for `FromBottom`.
    """

    kind: Kind = None
    at: Named[Site]
    end: Fixed[StackDirection | None] = None
    if_: Named[Condition | None] = None
    start_at: Named[Fixed[Number | None]] = None

    binds = {"if_": ("level",)}
    wants = (Feature.STACKS,)
    weight = 0
    english = "the levels of the stack on {at}[ at which {if_}][, from level {start_at}][, counting {end}]"

    def sites(self, code: Code) -> Sites:
        view, site = code.on(self.kind), code.let(self.at.emit(code))
        height, found = levels_to_visit(self, view, site), SiteSet(code)
        start = number_or(code, self.start_at, -1)
        if self.end is StackDirection.FromBottom:
            levels = code.range(height, maximum(start, 0))
        else:
            levels = code.range(choose(start < 0, height, minimum(start + 1, height)))
        with levels as level, code.bind(level=level), code.when(holds(code, self.if_)):
            found.add(level)
        return found
