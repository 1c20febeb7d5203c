import pytest

from ludemes.errors import LudemeError
from ludemes.library.boards import load_board

TRIANGLE = "(add cells:{{{0 0} {0 2} {2 0}}})"
MIDDLE = "(poly {{1 1} {1 2} {2 2} {2 1}})"


def build(graph, use="Cell"):
    return load_board(f"(board {graph} use:{use})")


def counts(graph, use="Cell"):
    board = build(graph, use)
    return tuple(len(board.view(kind)) for kind in ("Vertex", "Edge", "Cell"))


def places(graph, use="Cell"):
    board = build(graph, use)
    return [tuple(round(value, 3) for value in board.position(site)[:2]) for site in range(len(board))]


@pytest.mark.parametrize(
    ("graph", "use", "expected"),
    [
        ("(merge (square 2) (shift 1 1 (square 2)))", "Cell", (14, 20, 7)),
        ("(merge {(square 1) (shift 1 0 (square 1)) (shift 2 0 (square 1))})", "Cell", (8, 10, 3)),
        ("(merge (square 1) (shift 2 0 (square 1)) connect:True)", "Cell", (8, 10, 3)),
        ("(union (square 1) (shift 1 0 (square 1)))", "Cell", (8, 8, 2)),
        ("(union {(square 1) (shift 2 0 (square 1))} connect:True)", "Cell", (8, 10, 3)),
        ("(intersect (square 3) (shift 1 1 (square 3)))", "Cell", (9, 12, 4)),
        ("(intersect {(square 3) (shift 1 0 (square 3)) (shift 0 2 (square 3))})", "Cell", (6, 7, 2)),
        ("(layers 3 (square 1))", "Cell", (12, 20, 3)),
        ("(dual (square 3))", "Cell", (9, 12, 4)),
        ("(dual (hex 2))", "Cell", (7, 12, 6)),
        ("(dual (rectangle 1 3))", "Vertex", (3, 2, 0)),
        ("(subdivide (square 2))", "Cell", (13, 28, 16)),
        ("(subdivide (square 2))", "Vertex", (5, 8, 0)),
        ("(subdivide (square 2) min:5)", "Cell", (9, 12, 4)),
        ("(subdivide (hex 1) min:6)", "Cell", (7, 12, 6)),
        ("(makeFaces (subdivide (square 2)))", "Vertex", (5, 8, 4)),
        ("(complete (square 2) eachCell:True)", "Cell", (9, 20, 4)),
        ("(splitCrossings (complete (square 1)))", "Cell", (5, 8, 4)),
        ("(splitCrossings (complete (regular 5)))", "Cell", (10, 20, 11)),
        ("(splitCrossings (add (square 1) edges:{{{0.5 0} {0.5 1}}}))", "Cell", (6, 7, 2)),
        (f"(keep (square 3) {MIDDLE})", "Cell", (4, 4, 1)),
        (f"(clip (square 3) {MIDDLE})", "Cell", (12, 12, 1)),
        (f"(hole (square 3) {MIDDLE})", "Cell", (16, 24, 8)),
        ("(remove (square 3) (poly {{0.5 0.5} {0.5 1.5} {1.5 1.5} {1.5 0.5}}))", "Cell", (15, 20, 5)),
        ("(remove (square 2) cells:{0})", "Cell", (9, 10, 3)),
        ("(remove (square 2) cells:{0} trimEdges:False)", "Cell", (9, 12, 3)),
        ("(remove (square 2) cells:{{{1 0} {1 1} {0 1} {0 0}}})", "Cell", (9, 10, 3)),
        ("(remove (square 2) edges:{{1 4}})", "Cell", (9, 11, 2)),
        ("(remove (square 2) edges:{{{0 0} {1 0}}})", "Cell", (9, 11, 3)),
        ("(remove (square 2) vertices:{0 1})", "Cell", (7, 8, 2)),
        ("(remove (square 2) vertices:{{2 2}})", "Cell", (8, 10, 3)),
        ("(remove (square 2) cells:{9} edges:{{0 8}} vertices:{{5 5}})", "Cell", (9, 12, 4)),
        ("(trim (remove (square 2) cells:{0}))", "Cell", (8, 10, 3)),
        ("(trim (add (square 1) edges:{{{1 1} {2 2}} {{2 2} {3 3}}}))", "Cell", (4, 4, 1)),
        (TRIANGLE, "Cell", (3, 3, 1)),
        ("(add (square 1) vertices:{{0 0} {2 0}})", "Cell", (5, 4, 1)),
        ("(add (square 1) vertices:{{2 0}} connect:True)", "Cell", (5, 5, 1)),
        ("(add (square 1) edges:{{0 3} {0 1}} cells:{{0 3 1} {0 1 3 2}})", "Cell", (4, 5, 2)),
        ("(add (square 1) edgesCurved:{{{0 0} {1 0} {0 -1} {0 -1}}})", "Cell", (4, 5, 1)),
    ],
)
def test_vertices_edges_and_cells(graph, use, expected):
    assert counts(graph, use) == expected


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        ("(shift 1 -2 (square 2))", [(1, -2), (2, -2), (1, -1), (2, -1)]),
        ("(scale 2 (square 2))", [(0, 0), (2, 0), (0, 2), (2, 2)]),
        ("(scale 2 3 (square 2))", [(0, 0), (2, 0), (0, 3), (2, 3)]),
        ("(skew 0.5 (shift 0 4 (square 2)))", [(0, 4), (1, 4), (0.5, 5), (1.5, 5)]),
        ("(rotate 90 (square 2))", [(1, 0), (1, 1), (0, 0), (0, 1)]),
        ("(renumber (rotate 90 (square 2)))", [(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("(renumber Edge Cell (rotate 90 (square 2)))", [(1, 0), (1, 1), (0, 0), (0, 1)]),
        ("(merge (shift 1 0 (square 2)) (square 2))", [(1, 0), (2, 0), (1, 1), (2, 1), (0, 0), (0, 1)]),
        ("(dual (square 3))", [(0.5, 0.5), (1.5, 0.5), (0.5, 1.5), (1.5, 1.5)]),
        ("(remove (rectangle 1 5) vertices:{1 1})", [(0, 0), (3, 0), (4, 0)]),
    ],
)
def test_vertices_in_order(graph, expected):
    assert places(graph, "Vertex") == expected


def test_subdivide_numbers_new_vertices_from_the_last_cell():
    assert places("(subdivide (rectangle 2 3))", "Vertex")[6:] == [(1.5, 0.5), (0.5, 0.5)]


def test_merge_numbers_cells_by_their_lowest_vertex():
    assert places("(merge (shift 1 0 (square 1)) (square 1))") == [(1.5, 0.5), (0.5, 0.5)]


def test_merged_cells_are_neighbours_and_united_ones_are_not():
    assert build("(merge (square 1) (shift 1 0 (square 1)))").steps(0, "E") == (1,)
    assert build("(union (square 1) (shift 1 0 (square 1)))").steps(0, "All") == ()


def test_layers_are_joined_upwards():
    board = build("(scale 1 1 2 (shift 0 0 1 (layers 3 (square 2))))", "Vertex")
    assert [board.steps(site, "U") for site in range(3)] == [(1,), (2,), ()]
    assert board.position(2) == (0, 0, 6)


def test_complete_joins_every_pair():
    board = build("(complete (square 3))", "Vertex")
    assert len(board.view("Edge")) == 36
    assert sorted(board.steps(0, "Orthogonal")) == list(range(1, 9))


def test_labels_follow_the_geometry_with_or_without_recoordinate():
    for graph in "(rotate 90 (square 2))", "(recoordinate Cell (rotate 90 (square 2)))":
        assert [build(graph).label(site) for site in range(4)] == ["B1", "B2", "A1", "A2"]


def test_rings_still_turn_after_a_merge_or_the_loss_of_their_centre():
    assert len(build("(merge (shift 9 0 (square 2)) (concentric {1 8}))", "Vertex").steps(6, "CW")) == 1
    assert len(build("(remove (concentric {1 8 8}) vertices:{0})", "Vertex").steps(12, "In")) == 1


@pytest.mark.parametrize(
    ("graph", "complaint"),
    [
        ("(subdivide " * 12 + "(square 3)" + ")" * 12, "20,000 vertices"),
        ("(layers 50 (layers 50 (square 3)))", "20,000 vertices"),
        ("(merge (square 120) (square 120))", "20,000 vertices"),
        ("(complete (square 12))", "100 vertices in a complete graph"),
        ("(complete (square 100))", "100 vertices in a complete graph"),
        ("(splitCrossings (complete (square 6)))", "2,500 crossings"),
        ("(layers 0 (square 2))", "side of 0"),
        ("(keep (square 2) (poly {{0 0} {1 1}}))", "encloses nothing"),
        ("(remove (square 2) cells:{-1})", "no site -1"),
        ("(add (square 2) vertices:{{1}})", "two or three numbers"),
        ("(add (square 2) edges:{{1 2 3}})", "3 ends"),
        ("(add (square 2) edges:{{1 1}})", "cannot join"),
        ("(add (square 2) cells:{{0 1}})", "2 corners"),
        ("(intersect (square 2) (shift 9 9 (square 2)))", "no Cell"),
    ],
)
def test_refusals_name_the_cause(graph, complaint):
    with pytest.raises(LudemeError, match=complaint):
        build(graph)
