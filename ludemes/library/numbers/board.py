"""Facts about the board: how many rows or cells it has, and a site's row, colour, cost and neighbours."""

from __future__ import annotations

from collections.abc import Callable
from enum import auto

from engine.board import Board, Relation, SiteKind
from engine.board.lowest_layer import line_total
from engine.machine import OFF, Trait
from engine.machine.state.layout import per_slot
from engine.wasm import I32, U8, Value, as_value, choose
from ludemes.catalogue.declaration import Fixed, Named, Symbol, ludeme, shared_fields
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import site_or_last_to, sites_of
from ludemes.library.base import IgnoresKind, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.numbers.sites import nth_site
from ludemes.library.quirks.stray_sites import expect_at_least, expect_board_site

COST = per_slot("cost", I32)

GIVEN_PHASE = per_slot("given phase", I32)
HAS_GIVEN_PHASE = per_slot("has a given phase", U8)


@shared_fields
class FixedCount(Number):
    """A number that is fixed for the whole game."""

    kind: Kind = None

    weight = 0
    unspoken = ("kind",)

    def in_english(self, say: Narrator) -> str:
        return f"the number of {self.form.removeprefix('count ').lower()}"


@ludeme("count Rows")
class CountRows(FixedCount):
    """How many rows the board has."""

    def emit(self, code: Code) -> Value:
        return as_value(line_total(code.on(self.kind).board, Board.row))


@ludeme("count Columns")
class CountColumns(FixedCount):
    """How many columns the board has."""

    def emit(self, code: Code) -> Value:
        return as_value(line_total(code.on(self.kind).board, Board.column))


@ludeme("count Cells")
class CountCells(IgnoresKind, FixedCount):
    """How many cells the board has. The kind of site makes no difference."""

    def emit(self, code: Code) -> Value:
        return as_value(code.on(SiteKind.Cell).size)


@ludeme("count Vertices")
class CountVertices(IgnoresKind, FixedCount):
    """How many vertices the board has. The kind of site makes no difference."""

    def emit(self, code: Code) -> Value:
        return as_value(code.on(SiteKind.Vertex).size)


@ludeme("count Edges")
class CountEdges(IgnoresKind, FixedCount):
    """How many edges the board has. The kind of site makes no difference."""

    def emit(self, code: Code) -> Value:
        return as_value(code.on(SiteKind.Edge).size)


@ludeme("count Players")
class CountPlayers(IgnoresKind, FixedCount):
    """How many players began the game. The kind of site makes no difference."""

    def emit(self, code: Code) -> Value:
        return as_value(code.setup.players)


@ludeme("count Phases")
class CountPhases(IgnoresKind, FixedCount):
    """How many phases the rules have. The kind of site makes no difference."""

    def emit(self, code: Code) -> Value:
        phases = sum(len(getattr(node, "phases", None) or ()) for node in code.symbols.ludemes)
        return as_value(max(1, phases))


class Neighbourhood(Symbol):
    Adjacent = auto()
    Diagonal = auto()
    Neighbours = auto()
    Off = auto()
    Orthogonal = auto()

    def size(self, board: Board, site: int) -> int:
        if board.kind is not SiteKind.Edge:
            relations = {Neighbourhood.Neighbours: Relation.All, Neighbourhood.Off: Relation.OffDiagonal}
            return len(board.neighbours(site, relations.get(self, self)))
        if self in (Neighbourhood.Diagonal, Neighbourhood.Off):
            return 0
        vertices, ends = board.view(SiteKind.Vertex), board.incident(site, SiteKind.Vertex)
        return sum(len(vertices.incident(end, SiteKind.Edge)) for end in ends)


@ludeme("count")
class CountNeighbours(Number):
    """How many neighbours of this sort a site has, or the first site of a region; -1 off the board.

    With neither, the site is where the last move ended. An edge counts the edges at each of its ends.
    """

    neighbourhood: Fixed[Neighbourhood]
    kind: Kind = None
    in_: Named[Region | None] = None
    at: Named[Site | None] = None

    exclusive = (("in_", "at"),)
    weight = 0

    def emit(self, code: Code) -> Value:
        site = site_or_last_to(code, self.at) if self.in_ is None else nth_site(code, self.in_, as_value(0))
        if self.in_ is None:
            expect_at_least(self, code.on(self.kind), site, 0)
        return _look_up(code, self.kind, site, self.neighbourhood.size)

    def in_english(self, say: Narrator) -> str:
        words = {Neighbourhood.Neighbours: "", Neighbourhood.Off: "off-diagonal "}
        sort = words.get(self.neighbourhood, f"{say(self.neighbourhood)} ")
        site = say.site(self.at) if self.in_ is None else f"the first of {say(self.in_)}"
        return f"the number of {sort}neighbours that {site} has"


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
        if not code.has_form("set Phase"):
            return own
        slot = code.let(code.on(self.kind).slot(site))
        return choose(code[HAS_GIVEN_PHASE][slot], code[GIVEN_PHASE][slot], own)

    def in_english(self, say: Narrator) -> str:
        board = say.coordinates.board
        for colour in sorted({board.phase(site) for site in range(len(board))}):
            sites = (site for site in range(len(board)) if board.phase(site) == colour)
            say.define(f"colour number {colour}", say.listing(sites))
        return f"the colour number of {say.site(self.of)}"


@ludeme("cost")
class Cost(Number):
    """The cost of a site, or the total for a region. Sites are cells unless another kind is given."""

    kind: Kind = None
    at: Named[Site | None] = None
    in_: Named[Region | None] = None

    one_of = (("at", "in_"),)
    weight = 0
    english = "the cost of [{at}][{in_}]"

    def emit(self, code: Code) -> Value:
        kind, total = self.kind or SiteKind.Cell, code.variable(0)
        with sites_of(code, self.in_ or self.at).each() as site:
            expect_board_site(self, code.on(kind), site)
            if kind in code.setup.slots:
                total.add(code[COST][code.on(kind).slot(site)])
        return code.let(total)


def _look_up(code: Code, kind: SiteKind | None, site: Value, fact: Callable[[Board, int], int]) -> Value:
    view, index = code.on(kind), code.let(site)
    table = view.table(fact, lambda: [*(fact(view.board, each) for each in range(view.size)), OFF])
    return table[choose(view.on_board(index), index, view.size)]
