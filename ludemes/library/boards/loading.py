"""A board from its text."""

from __future__ import annotations

from engine.board import Board, SiteKind
from ludemes.catalogue import bind
from ludemes.library.boards.board import GraphBoard
from ludemes.library.boards.kinds import BoardItem, Graph, blaming
from ludemes.syntax import parse_node
from ludemes.syntax.nodes import Call


def load_board(text: str) -> Board:
    """Builds a board such as `(board (hex 5))`, or just `(hex 5)`, or raises `LudemeError`.

    A bare graph is played on its cells, or on its vertices if it has no cells.
    """
    node = parse_node(text)
    if isinstance(node, Call) and node.head.lower().endswith(("board", "boardless")):
        return bind(node, BoardItem).geometry()
    graph = bind(node, Graph)
    with blaming(graph):
        use = SiteKind.Cell if graph.plan(SiteKind.Cell).build().cells else SiteKind.Vertex
    return GraphBoard(graph=graph, use=use, place=graph.place).build()
