"""The ordinary board."""

from __future__ import annotations

from engine.board import SiteKind
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.library.boards.kinds import BoardItem, Graph


@ludeme("board")
class GraphBoard(BoardItem):
    """A graph, played on its cells unless `use:` says otherwise."""

    graph: Graph
    use: Named[Fixed[SiteKind | None]] = None

    pending = ("largeStack",)

    def played_on(self) -> SiteKind:
        return self.use or SiteKind.Cell

    def plan(self) -> Plan:
        return self.graph.plan(self.played_on())
