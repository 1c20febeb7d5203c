"""Counting the parts of the board and of the game."""

from __future__ import annotations

from collections.abc import Callable
from enum import auto

from engine.board import Board, Relation, SiteKind
from engine.board.lowest_layer import line_total
from engine.machine import OFF
from engine.wasm import Value, as_value, choose
from ludemes.catalogue.declaration import Fixed, Named, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.base import IgnoresKind, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.numbers.history import site_or_last_to
from ludemes.library.numbers.places import nth_site
from ludemes.library.quirks.stray_sites import expect_at_least


class Total(Number):
    """A number that is fixed for the whole game."""

    kind: Kind

    weight = 0
    unspoken = ("kind",)

    def lines(self, code: Code, line_of: Callable[[Board, int], int]) -> Value:
        return as_value(line_total(code.on(self.kind).board, line_of))

    def in_english(self, say: Narrator) -> str:
        return f"the number of {self.form.removeprefix('count ').lower()}"


@ludeme("count Rows")
class CountRows(Total):
    """How many rows the board has."""

    kind: Kind = None

    def emit(self, code: Code) -> Value:
        return self.lines(code, Board.row)


@ludeme("count Columns")
class CountColumns(Total):
    """How many columns the board has."""

    kind: Kind = None

    def emit(self, code: Code) -> Value:
        return self.lines(code, Board.column)


@ludeme("count Cells")
class CountCells(IgnoresKind, Total):
    """How many cells the board has. The kind of site makes no difference."""

    kind: Kind = None

    def emit(self, code: Code) -> Value:
        return as_value(code.on(SiteKind.Cell).size)


@ludeme("count Vertices")
class CountVertices(IgnoresKind, Total):
    """How many vertices the board has. The kind of site makes no difference."""

    kind: Kind = None

    def emit(self, code: Code) -> Value:
        return as_value(code.on(SiteKind.Vertex).size)


@ludeme("count Edges")
class CountEdges(IgnoresKind, Total):
    """How many edges the board has. The kind of site makes no difference."""

    kind: Kind = None

    def emit(self, code: Code) -> Value:
        return as_value(code.on(SiteKind.Edge).size)


@ludeme("count Players")
class CountPlayers(IgnoresKind, Total):
    """How many players began the game. The kind of site makes no difference."""

    kind: Kind = None

    def emit(self, code: Code) -> Value:
        return as_value(code.setup.players)


@ludeme("count Phases")
class CountPhases(IgnoresKind, Total):
    """How many phases the rules have. The kind of site makes no difference."""

    kind: Kind = None

    def emit(self, code: Code) -> Value:
        return as_value(
            max(1, sum(len(getattr(node, "phases", None) or ()) for node in code.symbols.ludemes))
        )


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
        vertices = board.view(SiteKind.Vertex)
        return sum(
            len(vertices.incident(end, SiteKind.Edge)) for end in board.incident(site, SiteKind.Vertex)
        )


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
        view = code.on(self.kind)
        site = site_or_last_to(code, self.at) if self.in_ is None else nth_site(code, self.in_, as_value(0))
        if self.in_ is None:
            expect_at_least(self, view, site, 0)
        sizes = view.table(
            ("neighbours", self.neighbourhood),
            lambda: [*(self.neighbourhood.size(view.board, each) for each in range(view.size)), OFF],
        )
        return sizes[choose(view.on_board(site), site, view.size)]

    def in_english(self, say: Narrator) -> str:
        sort = {Neighbourhood.Neighbours: "", Neighbourhood.Off: "off-diagonal "}.get(
            self.neighbourhood, f"{say(self.neighbourhood)} "
        )
        site = say.site(self.at) if self.in_ is None else f"the first of {say(self.in_)}"
        return f"the number of {sort}neighbours that {site} has"
