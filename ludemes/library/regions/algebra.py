"""Regions made of other regions: `union`, `intersection`, `difference`, `if` and `(sites Random)`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Annotated

from engine.board import SiteKind
from engine.machine import FixedSites, Sites, SiteSet, chance_below
from engine.machine.sites import EmptySites, algebra
from ludemes.catalogue.declaration import Named, Usual, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import JOINT, either, is_description, narrowed, series
from ludemes.library.arguments import number_or
from ludemes.library.base import Condition, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.sowing_words import sows_in_relays


@ludeme("union")
class RegionUnion(Region):
    """The sites in either region."""

    first: Region
    second: Region

    weight = 0.2

    def sites(self, code: Code) -> Sites:
        return algebra.union(code, [self.first.sites(code), self.second.sites(code)])

    def in_english(self, say: Narrator) -> str:
        return _union_phrase(say, (self.first, self.second))


@ludeme("union")
class RegionUnionOfAll(Region):
    """The sites in any of the regions."""

    regions: tuple[Region, ...]

    weight = 0

    def sites(self, code: Code) -> Sites:
        return algebra.union(code, [region.sites(code) for region in self.regions])

    def in_english(self, say: Narrator) -> str:
        return _union_phrase(say, self.regions)


@ludeme("intersection")
class RegionIntersection(Region):
    """The sites in both regions."""

    first: Region
    second: Region

    weight = 0.5

    def sites(self, code: Code) -> Sites:
        return algebra.intersection(self.first.sites(code), self.second.sites(code))

    def in_english(self, say: Narrator) -> str:
        return narrowed(say.description(self.first), say.membership(self.second))


@ludeme("intersection")
class RegionIntersectionOfAll(Region):
    """The sites in all of the regions."""

    regions: tuple[Region, ...]

    weight = 0

    def sites(self, code: Code) -> Sites:
        return reduce(
            algebra.intersection, [region.sites(code) for region in self.regions] or [FixedSites(code, ())]
        )

    def in_english(self, say: Narrator) -> str:
        if not self.regions:
            return f"no {say.noun}"
        return reduce(narrowed, map(say.membership, self.regions[1:]), say.description(self.regions[0]))


@ludeme("difference")
class RegionDifference(Region):
    """The first region without the second, or without one site."""

    region: Region
    without: Region | Annotated[Site, Usual()]

    def sites(self, code: Code) -> Sites:
        kept, without = self.region.sites(code), self.without
        dropped = without.sites(code) if isinstance(without, Region) else code.let(without.emit(code))
        return algebra.difference(kept, dropped)

    def in_english(self, say: Narrator) -> str:
        return narrowed(say.description(self.region), say.membership(self.without, denied=True))


@ludeme("if")
class IfRegion(Region):
    """The first region if the condition holds; otherwise the second, or nothing."""

    condition: Condition
    then: Region
    otherwise: Region | None = None

    weight = 0

    def sites(self, code: Code) -> Sites:
        members = SiteSet(code)
        with code.when(self.condition.emit(code)):
            members.add_all(self.then.sites(code))
        if self.otherwise is not None:
            with code.otherwise():
                members.add_all(self.otherwise.sites(code))
        return members

    def in_english(self, say: Narrator) -> str:
        if self.otherwise is not None and say.reads(self.then, "(sites Pending)") and sows_in_relays(say):
            return say.region(self.otherwise)
        otherwise = "nowhere" if self.otherwise is None else say(self.otherwise)
        return either(say(self.condition), say(self.then), otherwise)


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
        if SiteKind.Cell not in {code.setup.board.kind, *code.setup.named_kinds}:
            raise self.unsupported("leaving out the region, on a board whose cells are not played on,")
        return EmptySites(code.on(SiteKind.Cell))


def _union_phrase(say: Narrator, regions: Sequence[Region]) -> str:
    if not any(is_description(say.region(region)) for region in regions):
        return series(map(say, regions), "together with")
    return narrowed(say.head, f", or{JOINT} ".join(say.membership(region) for region in regions))
