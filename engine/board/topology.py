"""A graph, seen as the sites of one kind that a game is played on."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.board import compass
from engine.board.coordinates import Coordinates, coordinates
from engine.board.directions import Compass, Direction, Relation, Relative, SiteKind, Turn
from engine.board.distances import step_counts
from engine.board.errors import BoardError
from engine.board.graph import BoardGraph
from engine.board.mesh import Mesh
from engine.board.phases import colour
from engine.board.plane import Point
from engine.board.radials import Line, Paths, Radial
from engine.board.regions import REGIONS
from engine.board.wrapped_paths import WrappedPaths
from engine.board.wrapping import WrappedGraph, Wrapping

if TYPE_CHECKING:
    import networkx

W = TypeVar("W", bound=StrEnum)

_DIRECTIONS = {direction.value: direction for direction in Direction}


class Topology:
    """The part of a `Board` that answers questions. Pictures are drawn from it."""

    def __init__(self, graph: BoardGraph, kind: str = SiteKind.Cell) -> None:
        self.kind = _word(SiteKind, kind)
        self._mesh = Mesh(graph)
        self._views: dict[SiteKind, Self] = {}
        self._loops: list[tuple[int, int]] = []
        self._regions: dict[str, tuple[int, ...]] = {}
        self._supported: dict[Relation, tuple[Direction, ...]] = {}
        self._distances: dict[Relation, NDArray[np.int16]] = {}

    def __len__(self) -> int:
        return len(self._positions)

    def __repr__(self) -> str:
        return f"<Board of {len(self)} {self.kind} sites>"

    @property
    def wrap(self) -> Wrapping | None:
        """How opposite sides are joined: "Cylinder", "Torus", "Projective" or None."""
        graph = self._mesh.graph
        return graph.gluing.wrapping if isinstance(graph, WrappedGraph) else None

    def to_networkx(self, relation: str = Relation.Adjacent) -> networkx.Graph:
        """A node for each site, with `pos` (x, y), `layer` and `label`, and an edge for each related pair.

        An edge's `relation` is "Orthogonal", "Diagonal" or "OffDiagonal", the closest that holds.
        """
        import networkx

        graph = networkx.Graph(kind=str(self.kind))
        for site in range(len(self)):
            graph.add_node(site, pos=self.position(site)[:2], layer=self.layer(site), label=self.label(site))
        for closest in (Relation.OffDiagonal, Relation.Diagonal, Relation.Orthogonal):
            for site in range(len(self)):
                related = self.neighbours(site, relation)
                pairs = [(site, other) for other in self.neighbours(site, closest) if other in related]
                graph.add_edges_from(pairs, relation=str(closest))
        return graph

    def view(self, kind: str) -> Self:
        """The same graph, played on another kind of site."""
        wanted = _word(SiteKind, kind)
        self._views[self.kind] = self
        if wanted not in self._views:
            view = self._views[wanted] = type(self)(self._mesh.graph, wanted)
            view._mesh, view._views = self._mesh, self._views
        return self._views[wanted]

    def position(self, site: int) -> Point:
        """(x, y, z), with y growing northward."""
        return self._positions[self._checked(site)]

    def label(self, site: int) -> str:
        """Column letters and row number: "A1" is at the bottom left. An edge's label is its number."""
        return self._coordinates.labels[self._checked(site)]

    def site_at(self, label: str) -> int | None:
        return self._sites_by_label.get(label)

    def row(self, site: int) -> int:
        return self._coordinates.rows[self._checked(site)]

    def column(self, site: int) -> int:
        return self._coordinates.columns[self._checked(site)]

    def layer(self, site: int) -> int:
        return self._coordinates.layers[self._checked(site)]

    def phase(self, site: int) -> int:
        """The site's colour when the board is chequered."""
        return self._phases[self._checked(site)]

    def region(self, name: str) -> tuple[int, ...]:
        """The sites of a predefined region, such as "Top", "Corners" or "Side NW", in rising order."""
        if name not in self._regions:
            if name not in REGIONS:
                raise BoardError(f"no region is called {name!r}", f"use one of {', '.join(REGIONS)}")
            joined = self._paths.region(name) if isinstance(self._paths, WrappedPaths) else None
            sites = REGIONS[name](self._mesh, self.kind) if joined is None else joined
            self._regions[name] = tuple(sorted(sites))
        return self._regions[name]

    def sides(self) -> dict[Compass, tuple[int, ...]]:
        """The sides that the board has, clockwise from north."""
        return {side: sites for side in Compass if (sites := self.region(f"Side {side}"))}

    def incident(self, site: int, kind: str) -> tuple[int, ...]:
        """The sites of a kind that this one is made of or is part of; of its own kind, those joined to it."""
        if self.wrap and kind == self.kind:
            return tuple(sorted(self.steps(site, Direction.Orthogonal)))
        return tuple(sorted(self._mesh.incident(self.kind, self._checked(site), _word(SiteKind, kind))))

    def steps(self, site: int, direction: str) -> tuple[int, ...]:
        """The sites one step away, clockwise from north."""
        way, steps = _direction(direction), self._paths.steps(self._checked(site))
        return tuple({step.target: None for step in steps if way in step.directions})

    def neighbours(self, site: int, relation: str) -> tuple[int, ...]:
        """The sites that count as related. They are the steps of that relation."""
        return self.steps(site, _word(Relation, relation))

    def radials(self, site: int, direction: str) -> tuple[Radial, ...]:
        """The lines of play from a site, without the site itself, clockwise from north."""
        return self._paths.radials(self._checked(site), _direction(direction))

    def lines(self, site: int, direction: str) -> tuple[Line, ...]:
        """Each line through a site once, as a radial and the radials that run the opposite way."""
        return self._paths.lines(self._checked(site), _direction(direction))

    def supported(self, relation: str, site: int | None = None) -> tuple[Direction, ...]:
        """The directions that steps of a relation take, anywhere on the board or from one site."""
        wanted = _word(Relation, relation)
        if site is not None:
            return self._directions_from([self._checked(site)], wanted)
        if wanted not in self._supported:
            found = self._directions_from(range(len(self)), wanted)
            self._supported[wanted] = tuple(sorted(found, key=compass.RANK.__getitem__))
        return self._supported[wanted]

    def resolve(
        self, relative: str, facing: str, relation: str, site: int | None = None, rotation: int = 0
    ) -> tuple[Direction, ...]:
        """What a relative direction means to a piece, among the board's or one site's supported directions.

        The piece starts out `facing`, and each unit of `rotation` turns it right to the next of them.
        """
        supported, ahead = self.supported(relation, site), _direction(facing)
        for _ in range(rotation):
            ahead = compass.next_supported(ahead, 1, supported) or ahead
        return compass.resolve(_word(Relative, relative), ahead, supported)

    def direction_between(self, origin: int, target: int, relation: str = Relation.All) -> Direction | None:
        """The first supported direction with a radial from one site through another."""
        self._checked(target)
        for direction in self.supported(relation):
            if any(target in radial for radial in self.radials(origin, direction)):
                return direction
        return None

    @staticmethod
    def opposite(direction: str) -> Direction:
        return compass.opposite(_direction(direction))

    def walk(self, site: int, turns: Iterable[str], heading: str) -> int | None:
        """Where a walk such as "FFRF" ends, or None if it leaves the board. Turns are between orthogonals."""
        site, ahead, right = self._checked(site), _direction(heading), 1
        for turn in _turns(tuple(turns)):
            if turn is not Turn.F:
                way = right if turn is Turn.R else -right
                ahead = compass.next_supported(ahead, way, self.supported(Relation.Orthogonal)) or ahead
            elif reached := self.steps(site, ahead):
                if isinstance(self._paths, WrappedPaths):
                    ahead, handedness = self._paths.carried(site, ahead)
                    right *= handedness
                site = reached[-1]
            else:
                return None
        return site

    def distances(self, relation: str) -> NDArray[np.int16]:
        """The fewest steps from each site (row) to each other (column). As in Ludii, unreachable is 0."""
        wanted = _word(Relation, relation)
        if wanted not in self._distances:
            self._distances[wanted] = step_counts([self.neighbours(s, wanted) for s in range(len(self))])
        return self._distances[wanted]

    def _directions_from(self, sites: Iterable[int], relation: Relation) -> tuple[Direction, ...]:
        steps = (step for site in sites for step in self._paths.steps(site))
        names = dict.fromkeys(step.directions for step in steps)
        ways = (way for directions in names if Direction(relation) in directions for way in directions)
        return tuple(way for way in dict.fromkeys(ways) if way in compass.RANK)

    def _checked(self, site: int) -> int:
        try:
            if 0 <= operator.index(site) < len(self._positions):
                return site
        except TypeError:
            raise BoardError(
                f"{site!r} is not a site's number", "site_at gives the number of a label"
            ) from None
        raise BoardError(f"there is no site {site}", f"this board's sites are 0 to {len(self) - 1}")

    @cached_property
    def _positions(self) -> list[Point]:
        return self._mesh.positions(self.kind)

    @cached_property
    def _paths(self) -> Paths | WrappedPaths:
        graph = self._mesh.graph
        if not isinstance(graph, WrappedGraph):
            return Paths(self._mesh, self.kind)
        if self.kind is not graph.kind:
            message = f"this board wraps its {graph.kind} sites, and not its {self.kind} sites"
            raise BoardError(message, "keep to the kind of site that use: names")
        return WrappedPaths(graph)

    @cached_property
    def _coordinates(self) -> Coordinates:
        return coordinates(self._mesh, self.kind)

    @cached_property
    def _sites_by_label(self) -> dict[str, int]:
        return {label: site for site, label in reversed(list(enumerate(self._coordinates.labels)))}

    @cached_property
    def _phases(self) -> list[int]:
        return colour([self._mesh.joined(self.kind, site) for site in range(len(self))])


def graph_of(board: Topology) -> BoardGraph:
    """It must not be changed."""
    return board._mesh.graph


def loops_of(board: Topology) -> list[tuple[int, int]]:
    """For drawing: the sites that a track joins by looping round a corner. Filled in as the board is made."""
    return board._loops


def wrapped_paths_of(board: Topology) -> WrappedPaths | None:
    """For drawing: the steps of a board that wraps this kind of site."""
    graph = graph_of(board)
    paths = board._paths if isinstance(graph, WrappedGraph) and graph.kind is board.kind else None
    return paths if isinstance(paths, WrappedPaths) else None


@lru_cache(maxsize=256)
def _turns(words: tuple[str, ...]) -> tuple[Turn, ...]:
    return tuple(_word(Turn, word) for word in words)


def _direction(word: str) -> Direction:
    return _DIRECTIONS.get(word) or _word(Direction, word)


def _word(words: type[W], word: str) -> W:
    if isinstance(word, words):
        return word
    try:
        return words(word)
    except ValueError:
        choices = {str(choice).casefold(): choice for choice in words}
        close = get_close_matches(str(word).casefold(), choices, n=1, cutoff=0.75)
        remedy = f'did you mean "{choices[close[0]]}"?' if close else f"use one of {', '.join(words)}"
        raise BoardError(f"'{word}' is not a {words.__name__}", remedy) from None
