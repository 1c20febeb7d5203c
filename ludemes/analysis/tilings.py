"""A name for the pattern of a board's sites, whatever its size and shape, and the ways that its lines run."""

from __future__ import annotations

from typing import cast

from ludemes.catalogue import BoardTag, library, to_syntax, walk
from ludemes.library.boards.kinds import BoardItem, Graph
from ludemes.library.conditions.line import IsLine
from ludemes.library.game import GameRules
from ludemes.syntax import Braces, Call, Labelled, Node, Word

SAME_PATTERN = {
    "rectangle": "square",
    "dual square": "square",
    "dual hex": "tri",
    "dual tri": "hex",
    "subdivide hex": "tri",
}
SITES = {"Vertex": "vertices", "Edge": "edges"}


def is_board(node: Node) -> bool:
    return isinstance(node, Call) and bool(library().overloads(BoardItem, node.head))


def has_board_tag(graph: Call, tag: BoardTag) -> bool:
    return any(tag in each.ludeme.tags for each in library().overloads(Graph, graph.head))


def line_directions(rules: GameRules) -> list[str]:
    """Those in which the game looks for lines on its own kind of site."""
    lines = [node for node in walk(rules) if isinstance(node, IsLine) and node.kind is None]
    return list(dict.fromkeys(str(line.direction or "Adjacent") for line in lines))


def tiling(board: Call | BoardItem) -> str:
    """Such as "hex", "dual T3464" or "square vertices"."""
    if isinstance(board, BoardItem):
        board = cast(Call, to_syntax(board))
    pattern = _patterns(board) if board.head == "board" else board.head.removesuffix("Board")
    return " ".join([pattern, *(SITES[kind] for kind in _labelled(board, "use") if kind in SITES)])


def _patterns(call: Call) -> str:
    """Those of the graphs among a call's arguments."""
    parts = [part for each in call.arguments for part in (each.items if isinstance(each, Braces) else [each])]
    graphs = [part for part in parts if isinstance(part, Call) and library().overloads(Graph, part.head)]
    return " and ".join(sorted({_pattern(graph) for graph in graphs}))


def _pattern(graph: Call) -> str:
    inner = _patterns(graph)
    if inner and not has_board_tag(graph, BoardTag.NEW_PATTERN):
        return inner
    if graph.head == "dual" and inner.startswith("dual ") and " and " not in inner:
        return inner.removeprefix("dual ")
    match graph:
        case Call("tiling" | "wrap", (Word(word), *_)):
            name = f"{word} {inner}".strip()
        case _:
            name = f"{graph.head} {inner}".strip()
    extras = [f"{kind} diagonals" for kind in _labelled(graph, "diagonals") if kind != "Implied"]
    extras += ["pyramid" for flag in _labelled(graph, "pyramidal") if flag == "True"]
    return " ".join([SAME_PATTERN.get(name, name), *extras])


def _labelled(call: Call, label: str) -> list[str]:
    given = [each.value for each in call.arguments if isinstance(each, Labelled) and each.label == label]
    return [value.text for value in given if isinstance(value, Word)]
