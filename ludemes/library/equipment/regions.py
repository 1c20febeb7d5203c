"""Named regions. Ludii works them out once, on the empty board, so those that read the position keep that."""

from __future__ import annotations

from collections.abc import Iterable
from enum import auto
from typing import Annotated

from engine.board import Board
from engine.machine import Field, FieldShape, FixedSites, Sites
from engine.wasm import U8, Array, choose
from ludemes.catalogue import children, walk
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Offers, Sort, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets
from ludemes.library.arguments import fields_read
from ludemes.library.base import Item, Region
from ludemes.library.code import Code
from ludemes.library.numbers.last_move import OF_THE_RECORD
from ludemes.library.roles import Role, owner_number


class Family(Symbol):
    """Sets of regions that every board has."""

    Sides = auto()
    SidesNoCorners = auto()
    Corners = auto()
    Rows = auto()
    Columns = auto()
    Layers = auto()
    AllSites = auto()

    def regions(self, board: Board) -> list[tuple[int, ...]]:
        """Leaves out any that are empty."""
        corners, sites = board.region("Corners"), range(len(board))
        found: Iterable[Iterable[int]]
        if self is Family.Corners:
            found = ([corner] for corner in corners)
        elif self in (Family.Sides, Family.SidesNoCorners):
            left_out = corners if self is Family.SidesNoCorners else ()
            found = ([site for site in side if site not in left_out] for side in board.sides().values())
        elif self is Family.AllSites:
            found = [sites]
        else:
            line = {Family.Rows: board.row, Family.Columns: board.column, Family.Layers: board.layer}[self]
            found = ([site for site in sites if line(site) == at] for at in sorted(set(map(line, sites))))
        return [region for region in map(tuple, found) if region]


_CIRCULAR = "these regions are defined in terms of themselves"


@ludeme("regions")
class NamedRegions(Item):
    """One or more regions, with a name or an owner by which rules can find them."""

    name: Annotated[Fixed[str | None], Offers(Sort.REGION_NAME)] = None
    owner: Annotated[Fixed[Role | None], Offers(Feature.PLAYER_REGIONS)] = None
    regions: Annotated[
        tuple[Annotated[int, Sort.SITE], ...] | Region | tuple[Region, ...] | Family | tuple[Family, ...],
        Interest(0.1),
    ]

    idioms = ("(regions P1 {(sites Side N) (sites Side S)})", "(regions P2 {(sites Side E) (sites Side W)})")

    @property
    def full_name(self) -> str:
        return f"Region{self.owner or Role.P1}" if self.name is None else self.name

    def owner_number(self, code: Code) -> int:
        return owner_number(self.owner or Role.Neutral, code.setup.players, self)

    def freeze(self, code: Code) -> None:
        """Comes before the start rules."""
        for part in (part for part in children(self) if isinstance(part, Region)):
            if any(each.form in OF_THE_RECORD for each in walk(part)):
                self.warn(code, "Ludii cannot load (regions ...) that depend on the moves made")
            elif fields_read(code, part):
                self.warn(code, "(regions ...) are worked out once, on the empty board")
            with code.symbols.expanding(self, _CIRCULAR):
                if fields_read(code, part):
                    marks, size = _marks(code, part)
                    with part.sites(code).each() as site, code.when(site.indexes(size)):
                        marks[site] = 1

    def parts(self, code: Code, as_now: bool = False) -> list[Sites]:
        """As they were on the empty board, or else `as_now`."""
        parts = self._parts(code, as_now)
        code.regions.update(part.members for part in parts if isinstance(part, FixedSites))
        return parts

    def _parts(self, code: Code, as_now: bool) -> list[Sites]:
        given = self.regions if isinstance(self.regions, tuple) else (self.regions,)
        board = code.setup.board
        if families := [part for part in given if isinstance(part, Family)]:
            problem = f"Ludii cannot load a rule that uses (regions ... {families[0]})"
            self.warn(code, f"{problem}: list the regions")
            return [FixedSites(code, part) for family in families for part in family.regions(board)]
        if regions := [part for part in given if isinstance(part, Region)]:
            with code.symbols.expanding(self, _CIRCULAR):
                return [part.sites(code) if as_now else _frozen_sites(code, part) for part in regions]
        return [FixedSites(code, (site for site in given if isinstance(site, int) and site >= 0))]

    def in_english(self, say: Narrator) -> str:
        given = self.regions if isinstance(self.regions, tuple) else (self.regions,)
        parts = [self._part(say, part) for part in given if not isinstance(part, int)]
        if numbers := [site for site in given if isinstance(site, int)]:
            parts = [say.listing(numbers)]
        name = "" if self.name is None else f" {say.quoted(self.name)}"
        noun = "region" if self.owner is None else say.own_region(self.name)
        title = f"{'the' if self.owner is None else say.whose(self.owner)}{name} {noun}"
        return f"{title} is {parts[0]}" if len(parts) == 1 else bullets(f"{title}s are", parts)

    @staticmethod
    def _part(say: Narrator, part: Region | Family) -> str:
        if isinstance(part, Family):
            return f"the board's {say(part)}"
        members = say.facts.members(part)
        if members is None:
            return say(part)
        side = getattr(part, "side", None)
        return say.listing(members) if side is None else f"the {say(side)} side ({say.listing(members)})"


def regions_of(code: Code, player: int) -> list[NamedRegions]:
    return [item for item in code.symbols.of_type(NamedRegions) if item.owner_number(code) == player]


def _frozen_sites(code: Code, region: Region) -> Sites:
    if not fields_read(code, region):
        return region.sites(code)
    marks, size = _marks(code, region)
    return FixedSites(code, range(size)).where(lambda site: marks[choose(site.indexes(size), site, 0)] != 0)


def _marks(code: Code, region: Region) -> tuple[Array, int]:
    """A flag in the position for each site that a frozen region may hold, and how many there are."""
    size = 1 + max(site for _, site in code.setup.sites)
    new = Field("frozen region", lambda _: FieldShape(U8, [0] * size, (0, 1)), undone=False)
    return code[code.frozen_regions.setdefault(region, new)], size
