from itertools import combinations

import pytest

from tests.playing import Position, truth

CORNERS = "{0 0} {4 0} {5 3} {2 5} {-1 3}"
PAIRS = " ".join(f"{{{a} {b}}}" for a, b in combinations(range(5), 2))
BOARD = f"(board (graph vertices:{{ {CORNERS} }} edges:{{ {PAIRS} }}) use:Edge)"


def edge(ends):
    return f"(edge {ends[0]} {ends[1]})"


def holds_after(condition, marked):
    """The first player holds these edges of a complete graph, and has just marked the last."""
    *earlier, last = marked.split()
    before = " ".join(f"(add (to Edge {edge(ends)}))" for ends in earlier)
    effect = f"(apply (and {{ {before} }}))" if earlier else ""
    play = f"(move Add (to Edge {edge(last)} {effect}) (then (if {condition} (set Score P1 1))))"
    position = Position(play, board=BOARD)
    return position.play(*position.moves).scores[0] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "marked", "expected"),
    [
        ("(is Tree Mover)", "01 12 34", True),
        ("(is Tree Mover)", "01 12 02", False),
        ("(is SpanningTree Mover)", "01 12 34", False),
        ("(is SpanningTree Mover)", "01 12 13 34", True),
        ("(is CaterpillarTree Mover)", "01 12 13 34", True),
        ("(is CaterpillarTree Mover)", "01 12 02 34", False),
        ("(is RegularGraph Mover)", "01 12 23 34 04", True),
        ("(is RegularGraph Mover odd:True)", "01 12 23 34 04", False),
        ("(is RegularGraph Mover k:2)", "01 12 02", False),
        ("(is Path Edge Mover length:(exact 3))", "01 23 12", True),
        ("(is Path Edge Mover length:(exact 3))", "01 13 12", False),
        ("(is Path Edge Mover length:(max 2))", "01 23 12", False),
        ("(is Path Edge Mover length:(exact 3) closed:True)", "01 34 12 02", True),
        ("(is Path Edge Mover length:(exact 3) closed:True)", "01 12 23 03", False),
        ("(is Path Edge Mover length:(exact 3) closed:True)", "01 12 23 03 02", True),
    ],
)
def test_shapes_of_edges(condition, marked, expected):
    assert holds_after(condition, marked) is expected


def test_crossing():
    assert truth(f"(is Crossing {edge('02')} {edge('13')})", board=BOARD)
    assert not truth(f"(is Crossing {edge('02')} {edge('34')})", board=BOARD)
    assert not truth(f"(is Crossing {edge('02')} {edge('03')})", board=BOARD)


@pytest.mark.parametrize(("vertex", "expected"), [(2, True), (1, False), (0, False)])
def test_the_centre_of_a_tree(vertex, expected):
    marks = " ".join(f"(add (to Edge {edge(ends)}))" for ends in ("01", "12", "23", "24"))
    then = "(then (if (is TreeCentre Mover) (set Score P1 1)))"
    play = f"(move Add (to Vertex {vertex} (apply (and {{ {marks} }}))) {then})"
    position = Position(play, board=BOARD.replace("use:Edge", "use:Vertex"))
    assert (position.play(*position.moves).scores[0] == 1) is expected


@pytest.mark.parametrize(
    ("arguments", "stones", "expected"),
    [
        ("length:(exact 3)", "A1 B1 B2", True),
        ("length:(exact 3)", "A1 B1 B2 B3", False),
        ("length:(exact 4) closed:True", "A1 B1 B2 A2", True),
        ("length:(exact 4) closed:True", "A1 B1 B2 B3", False),
    ],
)
def test_paths_of_vertices(arguments, stones, expected):
    board = "(board (square 4) use:Vertex)"
    assert truth(f"(is Path Vertex from:0 Mover {arguments})", board=board, Disc1=stones) is expected
