"""Sites that chance chooses."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine import Sites, SiteSet, chance_below
from engine.machine.sites import EmptySites
from ludemes.catalogue.declaration import Named, ludeme
from ludemes.library.arguments import number_or
from ludemes.library.base import Number, Region
from ludemes.library.code import Code


@ludeme("sites Random")
class SitesRandom(Region):
    """One site or `num` different ones, drawn from a region or from the empty cells."""

    region: Region | None = None
    num: Named[Number | None] = None

    by_chance = True
    weight = 0
    english = "a random pick of {num|1} among {region|the empty cells}"

    def sites(self, code: Code) -> Sites:
        pool = (self._empty(code) if self.region is None else self.region.sites(code)).frozen()
        wanted, left = code.variable(number_or(code, self.num, 1)), code.variable(pool.count())
        code.fail_if((wanted < 0) & (left > 0), "(sites Random ...) has a negative num:")
        drawn = SiteSet(code)
        with code.block() as done, pool.each() as site:
            done.go_if(wanted <= 0)
            with code.when(chance_below(code, code.let(left)) < wanted):
                drawn.add(site)
                wanted.add(-1)
            left.add(-1)
        return drawn

    def _empty(self, code: Code) -> Sites:
        if SiteKind.Cell not in code.setup.slots:
            raise self.unsupported("leaving out the region, on a board whose cells are not played on,")
        return EmptySites(code.on(SiteKind.Cell))
