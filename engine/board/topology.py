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
        """Gives the board as a graph for networkx.

        Args:
            relation: "Orthogonal", "Diagonal", "OffDiagonal", "Adjacent" or "All".

        Returns:
            A node for each site, with `pos` (x, y), `layer` and `label`, and an edge for each related pair. An
            edge's `relation` is "Orthogonal", "Diagonal" or "OffDiagonal", the closest that holds.

        Raises:
            BoardError: There is no such relation.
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
        """Returns the board of the same graph, played on another kind of site.

        Args:
            kind: "Cell", "Vertex" or "Edge".

        Raises:
            BoardError: There is no such kind.
        """
        wanted = _word(SiteKind, kind)
        self._views[self.kind] = self
        if wanted not in self._views:
            view = self._views[wanted] = type(self)(self._mesh.graph, wanted)
            view._mesh, view._views = self._mesh, self._views
        return self._views[wanted]

    def position(self, site: int) -> Point:
        """Returns a site's (x, y, z), with y growing northward.

        Args:
            site: A site's number.

        Raises:
            BoardError: There is no such site.
        """
        return self._positions[self._checked(site)]

    def label(self, site: int) -> str:
        """Returns a site's column letters and row number, from "A1" at the bottom left, or an edge's number.

        Args:
            site: A site's number.

        Raises:
            BoardError: There is no such site.
        """
        return self._coordinates.labels[self._checked(site)]

    def site_at(self, label: str) -> int | None:
        """Returns the first site that has a label, or None.

        Args:
            label: Such as "E4".
        """
        return self._sites_by_label.get(label)

    def row(self, site: int) -> int:
        """Returns a site's row, from 0 at the bottom. Labels count rows from 1.

        Args:
            site: A site's number.

        Raises:
            BoardError: There is no such site.
        """
        return self._coordinates.rows[self._checked(site)]

    def column(self, site: int) -> int:
        """Returns a site's column, from 0 at the left.

        Args:
            site: A site's number.

        Raises:
            BoardError: There is no such site.
        """
        return self._coordinates.columns[self._checked(site)]

    def layer(self, site: int) -> int:
        """Returns a site's layer, from 0 for the lowest.

        Args:
            site: A site's number.

        Raises:
            BoardError: There is no such site.
        """
        return self._coordinates.layers[self._checked(site)]

    def phase(self, site: int) -> int:
        """Returns a site's colour when the board is chequered, from 0 to 4.

        Args:
            site: A site's number.

        Raises:
            BoardError: There is no such site.
        """
        return self._phases[self._checked(site)]

    def region(self, name: str) -> tuple[int, ...]:
        """Returns the sites of a predefined region, in rising order.

        Args:
            name: "Top", "Bottom", "Left", "Right", "Outer" or "Perimeter", "Inner", "Corners", "ConvexCorners",
                "ConcaveCorners", "Centre", or a side such as "Side NW". Cells are also "Major" if they have the
                most sides, or else "Minor". Edges are "Horizontal", "Vertical", "Axial", "Slash", "Slosh" or
                "Angled".

        Raises:
            BoardError: There is no such region.
        """
        if name not in self._regions:
            if name not in REGIONS:
                raise BoardError(f"no region is called {name!r}", f"use one of {', '.join(REGIONS)}")
            joined = self._paths.region(name) if isinstance(self._paths, WrappedPaths) else None
            sites = REGIONS[name](self._mesh, self.kind) if joined is None else joined
            self._regions[name] = tuple(sorted(sites))
        return self._regions[name]

    def sides(self) -> dict[Compass, tuple[int, ...]]:
        """Lists the stretches of the perimeter between corners.

        Returns:
            The sites of each side that the board has, by its bearing from the middle, clockwise from north.
        """
        return {side: sites for side in Compass if (sites := self.region(f"Side {side}"))}

    def incident(self, site: int, kind: str) -> tuple[int, ...]:
        """Lists what touches a site.

        Args:
            site: A site's number.
            kind: "Cell", "Vertex" or "Edge".

        Returns:
            The sites of that kind that this one is made of or is part of; of its own kind, those joined to it.

        Raises:
            BoardError: There is no such site or kind.
        """
        if self.wrap and kind == self.kind:
            return tuple(sorted(self.steps(site, Direction.Orthogonal)))
        return tuple(sorted(self._mesh.incident(self.kind, self._checked(site), _word(SiteKind, kind))))

    def steps(self, site: int, direction: str) -> tuple[int, ...]:
        """Returns the sites that are one step away, clockwise from north.

        Args:
            site: A site's number.
            direction: A class of step such as "Diagonal", or one way such as "NE", "CW" or "U".

        Raises:
            BoardError: There is no such site or direction.
        """
        way, steps = _direction(direction), self._paths.steps(self._checked(site))
        return tuple({step.target: None for step in steps if way in step.directions})

    def neighbours(self, site: int, relation: str) -> tuple[int, ...]:
        """Returns the sites that are related to a site, which are its `steps` of that class.

        Args:
            site: A site's number.
            relation: "Orthogonal", "Diagonal", "OffDiagonal", "Adjacent" or "All".

        Raises:
            BoardError: There is no such site or relation.
        """
        return self.steps(site, _word(Relation, relation))

    def radials(self, site: int, direction: str) -> tuple[Radial, ...]:
        """Returns the sites of each line of play from a site, without the origin, clockwise from north.

        A radial follows the straightest step of its direction while that bends by less than 0.25 radians, or by any
        amount about a pivot. It never visits a site twice.

        Args:
            site: A site's number.
            direction: A class of step such as "Diagonal", or one way such as "NE", "CW" or "U".

        Raises:
            BoardError: There is no such site or direction.
        """
        return self._paths.radials(self._checked(site), _direction(direction))

    def lines(self, site: int, direction: str) -> tuple[Line, ...]:
        """Lists each line through a site once.

        Args:
            site: A site's number.
            direction: A class of step such as "Diagonal", or one way such as "NE", "CW" or "U".

        Returns:
            For each line, a radial and a tuple of its opposite, which is empty if it has none.

        Raises:
            BoardError: There is no such site or direction.
        """
        return self._paths.lines(self._checked(site), _direction(direction))

    def supported(self, relation: str, site: int | None = None) -> tuple[Direction, ...]:
        """Returns the directions, such as "N" or "CW", that the steps of a relation take.

        Args:
            relation: "Orthogonal", "Diagonal", "OffDiagonal", "Adjacent" or "All".
            site: The one site to look from, or None for the whole board.

        Raises:
            BoardError: There is no such site or relation.
        """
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
        """Returns those of the supported directions that a relative direction means to a piece.

        Args:
            relative: Such as "Forwards" or "FL".
            facing: The way that the piece faces before any rotation.
            relation: "Orthogonal", "Diagonal", "OffDiagonal", "Adjacent" or "All".
            site: The site whose supported directions count, or None for the whole board's.
            rotation: How many times the piece has turned right to the next of them.

        Raises:
            BoardError: A word or the site is unknown, or the direction depends on the last move.
        """
        supported, ahead = self.supported(relation, site), _direction(facing)
        for _ in range(rotation):
            ahead = compass.next_supported(ahead, 1, supported) or ahead
        return compass.resolve(_word(Relative, relative), ahead, supported)

    def direction_between(self, a: int, b: int, relation: str = Relation.All) -> Direction | None:
        """Returns the first supported direction with a radial from one site through another, or None.

        Args:
            a: The site to start from.
            b: The site to reach.
            relation: "Orthogonal", "Diagonal", "OffDiagonal", "Adjacent" or "All".

        Raises:
            BoardError: There is no such site or relation.
        """
        self._checked(b)
        for direction in self.supported(relation):
            if any(b in radial for radial in self.radials(a, direction)):
                return direction
        return None

    @staticmethod
    def opposite(direction: str) -> Direction:
        """Returns the opposite of a direction.

        Args:
            direction: One that points one way, such as "NE" or "CW".

        Raises:
            BoardError: It is no such direction.
        """
        return compass.opposite(_direction(direction))

    def walk(self, site: int, turns: Iterable[str], heading: str) -> int | None:
        """Returns the site where a walk ends, or None if it leaves the board.

        Args:
            site: Where it starts.
            turns: Such as "FFRF". `F` steps forward, and `L` and `R` turn to the next orthogonal direction.
            heading: The way that it faces at first.

        Raises:
            BoardError: There is no such site, turn or direction.
        """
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
        """Counts the fewest steps between every two sites.

        Args:
            relation: "Orthogonal", "Diagonal", "OffDiagonal", "Adjacent" or "All".

        Returns:
            A read-only table, from each site (row) to each other (column). As in Ludii, it has 0 where there is no
            way.

        Raises:
            BoardError: There is no such relation.
        """
        wanted = _word(Relation, relation)
        if wanted not in self._distances:
            self._distances[wanted] = _step_counts({s: self.neighbours(s, wanted) for s in range(len(self))})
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


def _step_counts(neighbours: dict[int, tuple[int, ...]]) -> NDArray[np.int16]:
    import networkx

    table = np.zeros((len(neighbours), len(neighbours)), np.int16)
    for origin, lengths in networkx.all_pairs_shortest_path_length(networkx.DiGraph(neighbours)):
        table[origin, list(lengths)] = list(lengths.values())
    table.flags.writeable = False
    return table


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
