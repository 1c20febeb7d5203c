"""Finding sites, and where a site is."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from engine.board import Board, SiteKind
from engine.machine import OFF, FixedSites, Trait, row_contains
from engine.machine.state.layout import per_slot
from engine.machine.state.setup import MAX_SITE
from engine.wasm import I32, U8, Value, as_value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import number_or
from ludemes.library.base import Coordinate, Kind, Number, PlayerNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.labels import no_such_site, site_labelled
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.roles import Role, player_number

GIVEN_PHASE = per_slot("given phase", I32)
HAS_GIVEN_PHASE = per_slot("has a given phase", U8)


@ludeme("coord")
class SiteAt(Number):
    """The site with this label, or -1."""

    kind: Kind = None
    label: Coordinate

    sort = Sort.SITE
    weight = 0.1
    english = "{label}"

    def emit(self, code: Code) -> Value:
        site = site_labelled(code.on(self.kind).board, self.label)
        if site is None:
            self.warn(code, no_such_site(code.on(self.kind).board, self.label))
        return as_value(OFF if site is None else site)


@ludeme("coord")
class SiteAtCrossing(Number):
    """The first site in this row and column, or -1."""

    kind: Kind = None
    row: Named[Number]
    column: Named[Number]

    sort = Sort.SITE
    weight = 0
    english = "the $site in row {row} and column {column} (both counted from 0)"

    def emit(self, code: Code) -> Value:
        board = code.on(self.kind).board
        sites = {(board.row(site), board.column(site)): site for site in reversed(range(len(board)))}
        rows, columns = (1 + max((place[axis] for place in sites), default=0) for axis in (0, 1))
        grid = code.table([*(sites.get(place, OFF) for place in product(range(rows), range(columns))), OFF])
        row, column = code.let(self.row.emit(code)), code.let(self.column.emit(code))
        return grid[
            choose(row.indexes(rows) & column.indexes(columns), row * columns + column, rows * columns)
        ]


@ludeme("regionSite")
class SiteOfRegion(Number):
    """The site at this place in the region, counting from 0 in rising order; -1 if there is none."""

    region: Region
    index: Named[Number]

    sort = Sort.SITE
    weight = 0
    english = "$site number {index} (counting from 0) among {region}"

    def emit(self, code: Code) -> Value:
        return nth_site(code, self.region, self.index.emit(code))


def nth_site(code: Code, region: Region, index: Value) -> Value:
    index, sites = code.let(index), region.sites(code)
    if isinstance(sites, FixedSites):
        return code.let(choose(index.indexes(len(sites.members)), sites.listed()[index], OFF, lazily=True))
    found, left = code.variable(OFF, OFF, MAX_SITE), code.variable(index)
    with code.block() as done, sites.each() as site:
        with code.when(left == 0):
            found.set(site)
            done.go()
        left.add(-1)
    return code.let(found)


@ludeme("edge")
class EdgeBetween(Number):
    """The edge that joins two vertices, or -1."""

    first: Site
    second: Site

    sort = Sort.SITE
    weight = 0
    english = "the edge between {first:point} and {second:point}"

    def emit(self, code: Code) -> Value:
        vertices, edges = code.on(SiteKind.Vertex), code.on(SiteKind.Edge)
        ends = edges.rows(
            "ends", lambda: (edges.board.incident(at, SiteKind.Vertex) for at in range(edges.size))
        )
        meeting = vertices.rows(
            "edges", lambda: (vertices.board.incident(at, SiteKind.Edge) for at in range(vertices.size))
        )
        first, second = code.let(self.first.emit(code)), code.let(self.second.emit(code))
        for end in (first, second):
            expect_board_site(self, vertices, end, least=0)
        # Ludii takes the first vertex's number for a site of the usual kind, to find its container.
        beyond = first >= max(len(code.setup.board), code.on(SiteKind.Cell).size)
        code.quirk_if(beyond, "Ludii fails on (edge ...) from a number beyond the board's usual sites")
        found = code.variable(OFF, OFF, edges.size)
        with code.when(vertices.on_board(first) & (first != second)):
            with meeting[vertices.narrow(first)].each_backwards() as edge:
                with code.when(row_contains(code, ends[edge], second)):
                    found.set(edge)
        return code.let(found)


@ludeme("centrePoint")
class CentrePoint(Number):
    """The first of the board's central sites."""

    kind: Kind = None

    sort = Sort.SITE
    english = "the centre $site"

    def emit(self, code: Code) -> Value:
        return as_value(min(code.on(self.kind).board.region("Centre"), default=OFF))


@ludeme("handSite")
class HandSite(Number):
    """A site of a player's hand: the first, or this many after it."""

    who: Fixed[PlayerNumber | Role]
    index: Fixed[Number | None] = None

    sort = Sort.SITE
    wants = (Feature.HANDS,)
    weight = 0

    def emit(self, code: Code) -> Value:
        if not code.setup.hands:
            self.warn(code, "(handSite ...) needs a (hand ...) in the equipment")
        firsts = [OFF] * (code.setup.shared + 2)
        for hand in reversed(code.setup.hands):
            firsts[hand.owner] = hand.sites.start
        player, last = code.let(player_number(code, self.who)), len(firsts) - 1
        first = code.let(code.table(firsts)[choose(player.indexes(last), player, last)])
        return choose(first == OFF, OFF, first + number_or(code, self.index, 0))

    def in_english(self, say: Narrator) -> str:
        hand = f"{say.whose(self.who)} hand"
        return hand if self.index is None else f"place {say.number(self.index)} (counting from 0) of {hand}"


@ludeme("row")
class RowOf(Number):
    """A site's row, from 0 at the bottom; -1 for a site off the board."""

    kind: Kind = None
    of: Named[Site]

    weight = 0
    english = "the row of {of} (counting from 0)"

    def emit(self, code: Code) -> Value:
        return _look_up(code, self.kind, self.of.emit(code), Board.row)


@ludeme("column")
class ColumnOf(Number):
    """A site's column, from 0 at the left; -1 for a site off the board."""

    kind: Kind = None
    of: Named[Site]

    weight = 0
    english = "the column of {of} (counting from 0)"

    def emit(self, code: Code) -> Value:
        return _look_up(code, self.kind, self.of.emit(code), Board.column)


@ludeme("layer")
class LayerOf(Number):
    """A site's layer, from 0 at the base; -1 for a site off the board."""

    of: Named[Site]
    kind: Kind = None

    weight = 0
    english = "the layer of {of} (counting from 0)"

    def traits(self) -> Trait:
        return Trait.LAYERS

    def emit(self, code: Code) -> Value:
        return _look_up(code, self.kind, self.of.emit(code), Board.layer)


@ludeme("phase")
class PhaseOf(Number):
    """A site's colour when the board is chequered; -1 for a site off the board."""

    kind: Kind = None
    of: Named[Site]

    weight = 0

    def emit(self, code: Code) -> Value:
        site = code.let(self.of.emit(code))
        expect_board_site(self, code.on(self.kind), site, least=None)
        own = _look_up(code, self.kind, site, Board.phase)
        if not any(rule.form == "set Phase" for rule in code.symbols.ludemes):
            return own
        slot = code.let(code.on(self.kind).slot(site))
        return choose(code[HAS_GIVEN_PHASE][slot], code[GIVEN_PHASE][slot], own)

    def in_english(self, say: Narrator) -> str:
        board = say.coordinates.board
        for colour in sorted({board.phase(site) for site in range(len(board))}):
            say.define(
                f"colour number {colour}",
                say.listing(site for site in range(len(board)) if board.phase(site) == colour),
            )
        return f"the colour number of {say.site(self.of)}"


def _look_up(code: Code, kind: SiteKind | None, site: Value, fact: Callable[[Board, int], int]) -> Value:
    view, index = code.on(kind), code.let(site)
    table = view.table(fact, lambda: [*(fact(view.board, each) for each in range(view.size)), OFF])
    return table[choose(view.on_board(index), index, view.size)]
