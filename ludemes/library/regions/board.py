"""Parts of the board."""

from __future__ import annotations

from collections.abc import Callable
from enum import auto
from typing import Annotated, ClassVar

from engine.board import Board, Compass, SiteKind
from engine.machine import FixedSites, Sites, indexed_sites
from engine.machine.sites import algebra, one_site
from ludemes.catalogue.declaration import Feature, Fixed, Sort, Symbol, Typical, Usual, ludeme, shared_fields
from ludemes.english.narrator import Narrator
from ludemes.english.prose import LISTED
from ludemes.library.arguments import emit_all
from ludemes.library.base import Coordinate, IgnoresKind, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.labels import no_such_site, site_labelled
from ludemes.library.roles import Player, Role, player_number


class Part(Symbol):
    Board = auto()
    Top = auto()
    Bottom = auto()
    Left = auto()
    Right = auto()
    Centre = auto()
    Corners = auto()
    ConvexCorners = auto()
    ConcaveCorners = auto()
    Outer = auto()
    Inner = auto()
    Perimeter = auto()
    Major = auto()
    Minor = auto()


@ludeme("sites")
class SitesOfPart(Region):
    """The whole board, or a part that every board has."""

    part: Annotated[Part, Usual("Centre", "Corners", "Outer", "Inner", "Top", "Bottom")]
    kind: Kind = None

    weight = 3

    def sites(self, code: Code) -> Sites:
        board = code.on(self.kind).board
        return FixedSites(code, range(len(board)) if self.part is Part.Board else board.region(self.part))

    def in_english(self, say: Narrator) -> str:
        if self.part is Part.Board:
            return say.head
        names = {
            Part.Outer: "the rim",
            Part.Inner: "the interior",
            Part.Major: f"the largest {say.noun}s",
            Part.Minor: f"the smaller {say.noun}s",
        }
        edge = " edge" if self.part in (Part.Top, Part.Bottom, Part.Left, Part.Right) else ""
        listing = say.listing(say.facts.members(self) or ())
        if " and " not in listing:
            return listing
        return say.landmark(names.get(self.part, f"the {say(self.part)}{edge}"), self)


@ludeme("sites Side")
class SitesOfSide(Region):
    """The side of the board that lies toward a compass point."""

    kind: Kind = None
    side: Annotated[Compass, Sort.SIDE]

    weight = 0.3

    def sites(self, code: Code) -> Sites:
        members = _sided_board(code, self.kind, self).region(f"Side {self.side}")
        if not members:
            self.warn(code, f"the board has no side {self.side}")
        return FixedSites(code, members)

    def in_english(self, say: Narrator) -> str:
        return say.landmark(f"the {say(self.side)} side", self)


@ludeme("sites Side")
class SitesOfPlayersSide(Region):
    """The side of the board that a player faces. For `Shared`, the whole rim."""

    kind: Kind = None
    who: Fixed[Player | Role | None] = None

    wants = (Feature.FACING,)
    weight = 0
    english = "the side of the board that is forward for {who:player|nobody}"

    def sites(self, code: Code) -> Sites:
        board = _sided_board(code, self.kind, self)
        if self.who is Role.Shared:
            return FixedSites(code, board.region(Part.Outer))
        facings = code.symbols.facings
        if self.who is None or not any(facings):
            message = "this (sites Side ...) is empty: it needs a compass point, or a player who faces one"
            self.warn(code, message)
            return FixedSites(code, ())
        sides = [board.region(f"Side {facing}") if facing else () for facing in (None, *facings)]
        return indexed_sites(code, sides, player_number(code, self.who))


def _sided_board(code: Code, kind: SiteKind | None, user: Region) -> Board:
    if (kind or code.setup.board.kind) is not SiteKind.Edge:
        return code.on(kind).board
    user.warn(code, "as in Ludii, the edges of a side are the numbers of its vertices")
    return code.on(SiteKind.Vertex).board


@shared_fields
class Band(Region):
    """The sites that share a number."""

    kind: Kind = None
    index: Number

    number_of: ClassVar[Callable[[Board, int], int]]

    def sites(self, code: Code) -> Sites:
        board = code.on(self.kind).board
        numbers = [type(self).number_of(board, site) for site in range(len(board))]
        bands: list[list[int]] = [[] for _ in range(max(numbers, default=0) + 1)]
        for site, number in enumerate(numbers):
            bands[number].append(site)
        index = self.index.emit(code)
        if index.constant is not None and index.constant not in numbers:
            self.warn(code, f"({self.form} {index.constant}) has no sites on this board")
        return indexed_sites(code, bands, index)


@ludeme("sites Row")
class SitesInRow(Band):
    """A row, from 0 at the bottom."""

    index: Annotated[Number, Typical(0, 3)]

    weight = 0.3
    english = "row {index} (counting from 0)"
    number_of = Board.row


@ludeme("sites Column")
class SitesInColumn(Band):
    """A column, from 0 at the left."""

    index: Annotated[Number, Typical(0, 3)]

    weight = 0.1
    english = "column {index} (counting from 0)"
    number_of = Board.column


@ludeme("sites Layer")
class SitesInLayer(Band):
    """A layer, from 0 at the base."""

    index: Annotated[Number, Typical(0, 1)]

    weight = 0
    english = "layer {index} (counting from 0)"
    number_of = Board.layer


@ludeme("sites Phase")
class SitesOfPhase(Band):
    """The sites of one colour when the board is chequered."""

    index: Annotated[Number, Typical(0, 1)]

    weight = 0.5
    english = "@ of colour number {index}"
    number_of = Board.phase


class Banding(Symbol):
    Row = auto()
    Column = auto()
    Layer = auto()
    Phase = auto()


@ludeme("sites")
class SitesInNoBand(IgnoresKind, Region):
    """With no number, a row, column, layer or phase has no sites."""

    banding: Banding
    kind: Kind = None

    weight = 0
    english = "no $site"
    unspoken = ("banding",)

    def sites(self, code: Code) -> Sites:
        self.warn(code, f"(sites {self.banding}) is empty unless it is given a number")
        return FixedSites(code, ())


@ludeme("sites")
class SitesByNumber(Region):
    """The sites with these numbers. Negative ones are left out."""

    numbers: tuple[Site, ...]

    weight = 0

    def sites(self, code: Code) -> Sites:
        return algebra.union(code, [one_site(code, number) for number in emit_all(code, *self.numbers)])

    def in_english(self, say: Narrator) -> str:
        return LISTED + say.site(self.numbers)


@ludeme("sites")
class SitesByLabel(Region):
    """The sites with these labels."""

    kind: Kind = None
    labels: tuple[Coordinate, ...]

    weight = 0

    def sites(self, code: Code) -> Sites:
        board = code.on(self.kind).board
        found = {label: site_labelled(board, label) for label in self.labels}
        for label in (label for label, site in found.items() if site is None):
            self.warn(code, no_such_site(board, label))
        return FixedSites(code, (site for site in found.values() if site is not None))

    def in_english(self, say: Narrator) -> str:
        return say.fixed(say.facts.members(self) or ())
