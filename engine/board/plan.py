"""A graph whose size is known before it is built."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec

from engine.board.directions import SiteKind
from engine.board.errors import MAX_EDGES, require_room
from engine.board.graph import BoardGraph

P = ParamSpec("P")


@dataclass(frozen=True)
class Plan:
    """What generators and operators return. The counts are estimates; an absurd one is refused at once."""

    vertices: int
    cells: int
    build: Callable[[], BoardGraph]
    """Makes a fresh graph each time."""
    spare_edges: int = 0
    """Edges beyond those of a flat graph in which every loop is a cell."""

    def __post_init__(self) -> None:
        require_room(self.vertices)
        require_room(self.spare_edges, MAX_EDGES, "edges")

    def sites(self, kind: SiteKind) -> int:
        if kind is SiteKind.Edge:
            return max(0, self.vertices + self.cells - 1) + self.spare_edges  # Euler's formula
        return self.cells if kind is SiteKind.Cell else self.vertices

    def then(
        self, change: Callable[Concatenate[BoardGraph, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> Plan:
        """This plan followed by a change that leaves its size about the same."""

        def build() -> BoardGraph:
            graph = self.build()
            change(graph, *args, **kwargs)
            return graph

        return replace(self, build=build)
