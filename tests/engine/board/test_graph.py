import pytest

from engine.board import BoardError, SiteKind
from engine.board.cell_finding import find_cells
from engine.board.generators import square
from engine.board.graph import BoardGraph
from engine.board.operators.transforms import rotate
from engine.board.polygon import Polygon


def flat(*points):
    return [(float(x), float(y), 0.0) for x, y in points]


def two_squares():
    """Vertices 0 1 2 along the bottom and 3 4 5 along the top."""
    return square.rectangle(1, 2, SiteKind.Cell).build()


def test_cells_are_the_clockwise_loops():
    assert two_squares().cells == [(0, 3, 4, 1), (1, 4, 5, 2)]


def test_a_dangling_edge_does_not_spoil_a_cell():
    graph = BoardGraph(flat((0, 0), (0, 2), (2, 2), (2, 0), (1, 1)))
    graph.add_edges([(0, 1), (1, 2), (2, 3), (3, 0), (2, 4)])
    find_cells(graph)
    assert graph.cells == [(2, 3, 0, 1)]


def test_crossing_diagonals_make_four_overlapping_cells_a_square():
    assert len(square.rectangle(2, 2, SiteKind.Cell, square.Diagonals.SolidNoSplit).build().cells) == 16


@pytest.mark.parametrize(("sides", "cells"), [(32, 1), (33, 0)])
def test_a_loop_of_over_32_edges_is_a_hole(sides, cells):
    graph = BoardGraph(Polygon(flat((0, 10))).repeated(sides).corners)
    graph.add_edges((n, (n + 1) % sides) for n in range(sides))
    find_cells(graph)
    assert len(graph.cells) == cells


def test_dropping_a_vertex_drops_what_rests_on_it():
    graph = two_squares()
    graph.pivots = {5: 4, 2: 0}
    graph.curved = {graph.edge_between(4, 5), graph.edge_between(0, 1)}
    graph.retain(range(1, 6), range(7), range(2))
    assert graph.cells == [(0, 3, 4, 1)]
    assert len(graph.edges) == 5
    assert graph.around(0) == [1, 3]
    assert graph.cells_at[2] == []
    assert graph.pivots == {4: 3}
    assert graph.curved == {graph.edge_between(3, 4)}
    assert graph.vertex_at((2, 1, 0)) == 4


def test_ensuring_reuses_what_is_there():
    graph = two_squares()
    assert graph.ensure_vertex((1.0004, 1, 0)) == 4
    assert graph.ensure_vertex((1, 1, 1)) == 6
    assert graph.ensure_edge(1, 0) == 0
    assert graph.ensure_edge(0, 4) == 7


def test_rotation_is_anticlockwise_about_the_middle_and_keeps_numbers():
    graph = two_squares()
    rotate(graph, 90)
    assert graph.vertices[0] == pytest.approx((1.5, -0.5, 0))
    assert graph.vertex_at((0.5, 1.5, 0)) == 5


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda graph: graph.add_edges([(1, 1)]), "cannot join"),
        (lambda graph: graph.add_edges([(0, 6)]), "cannot join"),
        (lambda graph: graph.add_cell([0, 4, 1]), "no edge joins vertices 0 and 4"),
        (lambda graph: graph.add_cell([0, 1]), "2 corners"),
        (lambda graph: graph.add_vertex((float("inf"), 0, 0)), "infinity"),
    ],
)
def test_impossible_changes_are_refused(change, complaint):
    with pytest.raises(BoardError, match=complaint):
        change(two_squares())
