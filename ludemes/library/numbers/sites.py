"""Finding a site: `(coord)`, `(regionSite)`, `(edge)`, `(centrePoint)`, `(handSite)` and `(ahead)`."""

from __future__ import annotations

from itertools import product

from engine.board import Relative, SiteKind
from engine.machine import OFF, DirectionTable, FixedSites, SiteView, row_contains
from engine.machine.geometry.direction_sets import First
from engine.machine.geometry.facings import directions_toward
from engine.machine.state.fields import LAST_FROM, LAST_TO
from engine.machine.state.setup import MAX_SITE
from engine.wasm import Value, as_value, choose
from ludemes.catalogue import Ludeme
from ludemes.catalogue.declaration import Feature, Fixed, Named, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted
from ludemes.library.arguments import as_tuple, emit_all, number_or
from ludemes.library.base import Coordinate, Kind, Number, PlayerNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.directions import OF_LAST_MOVE, Heading, RelativeDirections, directions_from
from ludemes.library.labels import no_such_site, site_labelled
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.roles import Role, first_owned, player_number
from ludemes.library.sowing_words import opposite_pit

_ACROSS = ("(if (is Mover P1) N S)", "(if (is Mover P2) S N)")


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
class SiteAtRowAndColumn(Number):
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
        row, column = emit_all(code, self.row, self.column)
        exists = row.indexes(rows) & column.indexes(columns)
        return grid[choose(exists, row * columns + column, rows * columns)]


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
        ends = edges.site_rows("ends", lambda at: edges.board.incident(at, SiteKind.Vertex))
        meeting = vertices.site_rows("edges", lambda at: vertices.board.incident(at, SiteKind.Edge))
        first, second = emit_all(code, self.first, self.second)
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

    def in_english(self, say: Narrator) -> str:
        if self.index is not None and (index := say.facts.constant(self.index)) is not None:
            return f"place {index + 1} of {say.whose(self.who)} hand"
        return say.fill(self, "[place {index} (counting from 0) of ]{who:whose} hand")

    def emit(self, code: Code) -> Value:
        if not code.setup.hands:
            self.warn(code, "(handSite ...) needs a (hand ...) in the equipment")
        starts = [(hand.owner, hand.sites.start) for hand in code.setup.hands]
        first = code.let(first_owned(code, starts, player_number(code, self.who)))
        return choose(first == OFF, OFF, first + number_or(code, self.index, 0))


@ludeme("ahead")
class Ahead(Number):
    """The site `steps` along the first of the directions, by default forward; the same site if the board ends first.

    `SameDirection` is the way from `(from)` to `(to)`. The last move's ends stand in for any that is not set.
    """

    kind: Kind = None
    site: Site
    steps: Named[Fixed[Number | None]] = None
    direction: Heading | None = None

    sort = Sort.SITE
    weight = 0

    def emit(self, code: Code) -> Value:
        view, given = code.on(self.kind), code.let(self.site.emit(code))
        expect_board_site(self, view, given, least=None)
        place = code.let(number_or(code, self.steps, 1) - 1)
        reached = code.variable(choose(given < 0, OFF, given), OFF, max(given.high, view.size))
        with code.block() as done, code.when(view.on_board(given)):
            site = view.narrow(given)
            with self._way(code, view, site).rays(site).each() as ray, code.when(place.indexes(ray.length)):
                reached.set(ray[place])
                done.go()
        return code.let(reached)

    def _way(self, code: Code, view: SiteView, site: Value) -> DirectionTable:
        heading = self.direction or Relative.Forward
        first = as_tuple(heading.directions)[:1] if isinstance(heading, RelativeDirections) else (heading,)
        if not first or first[0] not in OF_LAST_MOVE:
            return directions_from(code, heading, view, site).changed(lambda ways: (First(ways),))
        origin, target = (
            code.let(choose(code.register(name) == OFF, code[last].value, code.register(name)))
            for name, last in (("from", LAST_FROM), ("to", LAST_TO))
        )
        if first[0] is Relative.OppositeDirection:
            origin, target = target, origin
        return directions_toward(view, origin, target).changed(lambda ways: ways[-1:])

    def in_english(self, say: Narrator) -> str:
        is_one_step = self.steps is None or say.reads(self.steps, "1")
        if is_one_step and say.reads(self.direction, *_ACROSS) and (pit := opposite_pit(say, self.site)):
            return pit
        ways, site = say.ways(self.direction or Relative.Forward), say.site(self.site)
        say.define(
            "steps off the board",
            f"where a rule names a {say.noun} so many steps away and the board ends "
            f"first, it means the {say.noun} counted from",
        )
        steps = counted(say.number(self.steps or 1), "step")
        if ways.startswith("in the direction from ") and ways.endswith(f" to {site}"):
            start = ways.removeprefix("in the direction from ").removesuffix(f" to {site}")
            return f"the {say.noun} {'just' if is_one_step else steps} beyond {site} (seen from {start})"
        if ways.startswith(towards := f"in the direction from {site} to "):
            return f"the {say.noun} {steps} from {site} (towards {ways.removeprefix(towards)})"
        return f"the {say.noun} {steps} {ways} from {site}"

    def equality_clause(self, say: Narrator, other: Ludeme | str) -> str | None:
        if other != self.site:
            return None
        return f"there is {say.yes('no', 'a')} {self.in_english(say.afresh()).removeprefix('the ')}"
