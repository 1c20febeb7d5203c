"""A board from its text."""

from __future__ import annotations

import warnings

from engine.board import Board, SiteKind
from ludemes.catalogue import bind
from ludemes.errors import LudemeError
from ludemes.library.boards.board import GraphBoard
from ludemes.library.boards.kinds import BoardItem, Graph, blaming
from ludemes.syntax import parse_node
from ludemes.syntax.nodes import Call, Labelled, Word


def load_board(text: str, use: str | None = None) -> Board:
    """Returns the board that a text describes. An argument that goes unread draws a `UserWarning`.

    Args:
        text: A board such as `(board (hex 5))`, or just its graph, `(hex 5)`.
        use: "Cell", "Vertex" or "Edge", in place of the board's `use:`. Without it, a bare graph is played on its
            cells, or on its vertices if it has no cells.

    Raises:
        LudemeError: If the text is no board, or the board cannot be built.

    Examples:
        >>> import ludemes
        >>> len(ludemes.load_board("(hex 5)"))
        61
    """
    item = _board_item(text, use)
    board = item.build()
    for complaint in item.unread():
        warnings.warn(complaint, stacklevel=2)
    return board


def _board_item(text: str, use: str | None) -> BoardItem:
    if use is not None and use not in list(SiteKind):
        raise LudemeError(f"{use!r} is not a kind of site", remedy=f"use one of {', '.join(SiteKind)}")
    node = parse_node(text)
    if isinstance(node, Call) and node.head.lower().endswith(("board", "boardless")):
        return bind(node if use is None else _played_on(node, use), BoardItem)
    graph = bind(node, Graph)
    if use is None:
        with blaming(graph):
            use = SiteKind.Cell if graph.plan(SiteKind.Cell).build().cells else SiteKind.Vertex
    return GraphBoard(graph=graph, use=SiteKind(use), place=graph.place)


def _played_on(board: Call, use: str) -> Call:
    if board.head != "board":
        raise LudemeError(f"a {board.head} has its own kind of site", board.place, "do not choose another")
    rest = (part for part in board.arguments if not (isinstance(part, Labelled) and part.label == "use"))
    return Call(board.head, (*rest, Labelled("use", Word(use, board.place), board.place)), board.place)
