"""Ways to make a list of integers: `(array)`, `(regions)`, `(results)` and `(rotations)`."""

from __future__ import annotations

from engine.board import Direction, Relation, compass
from engine.machine import FixedSites, NumberList, Sites
from engine.machine.sites import algebra
from engine.wasm import Row
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import as_tuple, sites_of, values_of
from ludemes.library.base import Number, Numbers, Region, Site
from ludemes.library.code import Code
from ludemes.library.roles import Role


@ludeme("array")
class ListOf(Numbers):
    """These numbers, or the sites of a region in rising order."""

    items: Region | tuple[Number, ...]

    english = "{items}"

    def values(self, code: Code) -> Row:
        if isinstance(self.items, Region):
            return _in_order(code, self.items.sites(code))
        return values_of(code, self.items)


@ludeme("regions")
class ListOfRegions(Numbers):
    """The sites of these regions, written as they are in the equipment.

    The name and the owner make no difference.
    """

    name: Fixed[str | None] = None
    owner: Fixed[Role | None] = None
    regions: tuple[int, ...] | Region | tuple[Region, ...]

    english = "{regions}"
    unspoken = ("name", "owner")

    def values(self, code: Code) -> Row:
        self.warn_unused(code, "name", "owner", when="as a list")
        given = self.regions if isinstance(self.regions, tuple) else (self.regions,)
        parts = [part.sites(code) for part in given if isinstance(part, Region)]
        if parts:
            return _in_order(code, algebra.union(code, parts))
        return Row(code.table(site for site in given if isinstance(site, int)), len(given))


@ludeme("results")
class ListOfResults(Numbers):
    """The number, worked out for each `(from)` of the first sites with each `(to)` of the second."""

    from_: Named[Site | Region]
    to: Named[Site | Region]
    number: Number

    binds = {"to": ("from",), "number": ("from", "to")}

    def values(self, code: Code) -> Row:
        results = NumberList(code)
        with sites_of(code, self.from_).each() as origin, code.bind(from_=origin):
            with sites_of(code, self.to).each() as target, code.bind(to=target):
                results.append(self.number.emit(code))
        return results.row

    def in_english(self, say: Narrator) -> str:
        inner = say.naming(from_=f"the first {say.noun}", to=f"the second {say.noun}")
        pairs = f"{say.every(self.from_)} as the first and {inner.every(self.to)} as the second"
        return f"the values of {inner.number(self.number)}, taking {pairs}"


@ludeme("rotations")
class Rotations(Numbers):
    """The rotations that turn a piece from north to face these directions."""

    directions: Direction | tuple[Direction, ...]

    english = "the rotations that face {directions:ways}"

    def values(self, code: Code) -> Row:
        board = code.setup.board
        if board.supported(Relation.All) != compass.COMPASS[::2]:
            raise self.unsupported("a board with other directions than those of a square grid")
        ways = [
            way
            for given in as_tuple(self.directions)
            for way in (board.supported(given) if given in Relation.__members__ else (given,))
            if way in compass.COMPASS
        ]
        rotations = dict.fromkeys(compass.COMPASS.index(way) // 2 for way in ways)
        return Row(code.table(rotations), len(rotations))


def _in_order(code: Code, sites: Sites) -> Row:
    return sites.listed() if isinstance(sites, FixedSites) else sites.in_order()
