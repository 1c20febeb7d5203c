"""How cells, edges and vertices touch, how edges slope, and which of them cross."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from enum import auto
from typing import ClassVar

import numpy as np

from engine.board import Board, SiteKind, graph_of
from engine.board.crossings import meeting_shares, segments_of
from engine.board.graph import COINCIDENT
from engine.board.plane import EPSILON
from engine.machine import NEUTRAL, FixedSites, Sites, SiteSet, SiteView, indexed_sites
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, Named, Symbol, ludeme, shared_fields
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, inflected
from ludemes.library.base import Condition, IgnoresKind, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number

_MARGIN = 0.01
"""Edges that meet within this share of an end only touch."""


@ludeme("sites Incident")
class SitesIncident(Region):
    """The sites of one kind that touch a site of the kind `of`; with an owner, those that hold their pieces."""

    kind: Fixed[SiteKind]
    of: Named[Fixed[SiteKind]]
    at: Named[Site]
    owner: Named[Fixed[Player | None]] = None
    role: Fixed[Role | None] = None

    exclusive = (("owner", "role"),)
    weight = 0

    def sites(self, code: Code) -> Sites:
        if self.kind is self.of is SiteKind.Vertex:
            message = "as in Ludii, the vertices incident to a vertex are the numbers of the cells around it"
            self.warn(code, message)
        at = code.let(self.at.emit(code))
        touching = _related(code.on(self.of), ("incident", self.kind), self._touching, at)
        who = self.owner or self.role
        if who is None:
            return touching
        view, owner = code.on(self.kind), code.let(player_number(code, who))
        if at.constant is not None and owner.constant is not None:
            self.warn(code, "with a fixed site and owner, (sites Incident ...) looks only at the empty board")
            return touching if owner.constant == NEUTRAL else FixedSites(code, ())
        anyone = owner == code.setup.shared
        return touching.where(lambda site: (view.who(site) == owner) | anyone & (view.who(site) != 0))

    def _touching(self, board: Board, site: int) -> Iterable[int]:
        if self.kind is self.of is SiteKind.Vertex:
            return (cell for cell in board.incident(site, SiteKind.Cell) if cell != site)
        return board.incident(site, self.kind)

    def in_english(self, say: Narrator) -> str:
        who = self.owner or self.role
        holding = "" if who is None else f", with {an(say.owned('piece', who))} on it"
        site = say.on(self.of).site(self.at)
        is_named = site.startswith(("the ", "that ")) or say.speaks_of_a_loop(site)
        return f"{say.head} touching {site if is_named else f'the {say(self.of)} {site}'}{holding}"


@shared_fields
class VerticesOf(IgnoresKind, Region):
    kind: Kind = None
    index: Number | None = None

    whole: ClassVar[SiteKind]
    weight = 0
    unspoken = ("kind",)

    def sites(self, code: Code) -> Sites:
        if self.index is None:
            return FixedSites(code, ())
        view, index = code.on(self.whole), self.index.emit(code)
        return _related(view, "vertices", lambda board, at: board.incident(at, SiteKind.Vertex), index)


@ludeme("sites Cell")
class VerticesOfCell(VerticesOf):
    """The vertices of a cell. The kind of site makes no difference."""

    whole = SiteKind.Cell
    english = "the corners of cell number {index|none}"


@ludeme("sites Edge")
class VerticesOfEdge(VerticesOf):
    """The two ends of an edge. The kind of site makes no difference."""

    whole = SiteKind.Edge
    english = "the ends of edge number {index|none}"


class Slope(Symbol):
    Angled = auto()
    Axial = auto()
    Horizontal = auto()
    Slash = auto()
    Slosh = auto()
    Vertical = auto()


@ludeme("sites")
class EdgesOfSlope(Region):
    """The edges that slope this way. `Axial` ones are level or upright, and the rest are `Angled`."""

    slope: Slope

    weight = 0

    def sites(self, code: Code) -> Sites:
        return FixedSites(code, code.on(SiteKind.Edge).board.region(self.slope))

    def in_english(self, say: Narrator) -> str:
        slopes = {
            Slope.Slash: "rising",
            Slope.Slosh: "falling",
            Slope.Axial: "level or upright",
            Slope.Angled: "slanting",
        }
        return f"{slopes.get(self.slope, say(self.slope))} {inflected('edge')}"


@ludeme("sites Crossing")
class EdgesCrossing(Region):
    """The edges that cross an edge and hold this player's pieces, or for `All` any pieces."""

    at: Named[Site]
    who: Fixed[Player | Role]

    weight = 0
    english = "{who:whose} edges that cross {at:edge}"

    def sites(self, code: Code) -> Sites:
        edges = code.on(SiteKind.Edge)
        crossing = _related(edges, "crossing", _crossing, self.at.emit(code))
        owner = code.let(player_number(code, self.who))
        anyone = owner == code.setup.shared
        return crossing.where(lambda edge: (edges.who(edge) == owner) | anyone & (edges.what(edge) != 0))


def _crossing(board: Board, edge: int) -> Iterable[int]:
    segments = segments_of(graph_of(board))
    shares = np.array(meeting_shares(segments[edge], segments))
    return map(int, np.flatnonzero(((shares > _MARGIN) & (shares < 1 - _MARGIN)).all(axis=0)))


def _meeting_edges(edges: Board) -> list[list[int]]:
    """For each edge, those that share no end with it and meet it."""
    segments, found = segments_of(graph_of(edges)), []
    for segment in segments:
        shares = np.array(meeting_shares(segment, segments))
        apart = np.linalg.norm(segments[:, :, None] - segment, axis=-1).min(axis=(1, 2)) >= COINCIDENT
        meets = ((shares > -EPSILON) & (shares < 1 + EPSILON)).all(axis=0)
        found.append(np.flatnonzero(meets & apart).tolist())
    return found


@ludeme("is Crossing")
class IsCrossing(Condition):
    """The two edges cross or touch, and have no end in common."""

    first: Site
    second: Site

    weight = 0
    english = "the edges {first:edge} and {second:edge} <cross/do not cross>"

    def emit(self, code: Code) -> Value:
        crossings = code.on(SiteKind.Edge).derived(_meeting_edges)
        crossed = indexed_sites(code, crossings, code.let(self.first.emit(code)))
        return crossed.contains(code.let(self.second.emit(code)))


def _related(
    view: SiteView, key: Hashable, related: Callable[[Board, int], Iterable[int]], site: Value
) -> Sites:
    """Nothing is related to a site that is off the board."""
    code, board = view.code, view.board
    site = code.let(site)
    if site.constant is not None:
        return FixedSites(code, related(board, site.constant) if 0 <= site.constant < len(board) else ())
    rows = view.site_rows(("related", key), lambda at: list(related(board, at)))
    found = SiteSet(code)
    with code.when(view.on_board(site)), rows[view.narrow(site)].each() as other:
        found.add(other)
    return found
