"""Operators that move a graph about."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.board import SiteKind, transforms
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Typical, Usual, ludeme
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.reals import Real


@ludeme("rotate")
class Rotate(Graph):
    """A graph turned anticlockwise. Its sites keep their numbers."""

    degrees: Annotated[Real, Typical(0, 90), Usual("45", "90")]
    graph: Graph

    weight = 0.05

    def design(self, use: SiteKind) -> Plan:
        return self.graph.plan(use).then(partial(transforms.rotate, degrees=self.degrees.value_of()))
