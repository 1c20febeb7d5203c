"""Boards on which rounding, or an accident of Ludii's, settles the answer. The values are Ludii's."""

import pytest

from engine.board.arctangent import atan2
from ludemes.library.boards import load_board
from tests.playing import value

ANTICLOCKWISE_CELL = "(add (square 2) cells:{{{2 0} {3 0} {3 1} {2 1}}})"


def build(graph, use="Cell"):
    return load_board(f"(board {graph} use:{use})")


@pytest.mark.parametrize(
    ("y", "x", "radians"),
    [
        (0.17088771040901166, 1.2363885232978273, 0.13734504234584974),
        (0.5109455325914137, 0.4007785155925365, 0.905648902381254),
        (0.23497682863921224, 0.13089390081164062, 1.0625563760818666),
        (-0.3312852613305723, -0.5608657429017935, -2.6080634209983637),
        (1.9938737222066159, -0.14927902643152105, 1.645525753733199),
        (0.14646985403851331, -1.8975654201070248e-22, 1.5707963267948968),
        (-0.0, -1.0, -3.141592653589793),
    ],
)
def test_angles_round_as_in_java(y, x, radians):
    assert atan2(y, x) == radians


@pytest.mark.parametrize(
    ("graph", "use", "site", "direction", "expected"),
    [
        ("(concentric {1 16})", "Cell", 1, "E", (10, 9)),
        ("(remove (concentric {0 0 0 16 16 16 16}) cells:{1})", "Cell", 10, "ENE", (26,)),
        ("(rotate 22.5 (subdivide (rectangle 6 4) min:6))", "Edge", 6, "NNW", (13,)),
    ],
)
def test_a_step_between_two_compass_points(graph, use, site, direction, expected):
    assert build(graph, use).steps(site, direction) == expected


def test_the_order_of_steps_with_one_bearing():
    edges = build("(subdivide (rotate 60 (square 3)))", "Edge")
    assert edges.steps(1, "Adjacent") == (0, 27, 20, 3, 23, 4)
    cells = build("(subdivide (rotate 60 (square 4 diagonals:Alternating)))")
    assert cells.steps(2, "OffDiagonal")[6:8] == (21, 23)


def test_a_diagonal_at_the_limit_of_its_skew():
    assert build("(rotate 60 (rotate 30 (brick Diamond 5)))").steps(11, "Diagonal") == (8, 3, 19, 17)


def test_phases_of_edges():
    board = build("(tri Hexagon 2)", "Edge")
    assert [board.phase(edge) for edge in range(12)] == [0, 3, 1, 2, 1, 0, 4, 2, 3, 4, 0, 1]
    assert build("(rotate 60 (subdivide (dual (tiling T3464 2))))", "Edge").phase(9) == 0


def test_cells_found_on_a_turned_graph():
    board = build("(subdivide (rotate 30 (hex 4)))")
    assert [board.incident(cell, "Vertex") for cell in (23, 24)] == [(11, 17, 130), (11, 17, 126)]


def test_boards_made_from_a_quadhex():
    assert build("(dual (subdivide (quadhex 2)))").label(0) == "E1"
    assert build("(subdivide (dual (quadhex 2)) min:5)").steps(9, "Diagonal") == (7,)


def test_the_rim_of_a_mirrored_board():
    assert build("(scale -1 1 (hex 3))").region("Outer") == (0, 1, 2, 3, 6, 7, 10, 11, 12, 15, 16, 17, 18)
    assert build("(scale -1 1 (square 3))", "Edge").region("Inner") == (5,)


@pytest.mark.parametrize(
    ("graph", "edges", "cells"),
    [
        (f"(remove {ANTICLOCKWISE_CELL} cells:{{4}})", 11, 3),
        (f"(remove {ANTICLOCKWISE_CELL} cells:{{1}})", 14, 4),
        ("(remove (celtic 4) cells:{35 38})", 78, 36),
        ("(hole (celtic 4) (poly {{-2 -2} {-2 1} {2 1} {2 -2}}))", 74, 34),
    ],
)
def test_a_cell_drawn_anticlockwise_takes_its_neighbour_with_it(graph, edges, cells):
    board = build(graph)
    assert (len(board.view("Edge")), len(board)) == (edges, cells)


def test_asking_for_a_layer_makes_columns_upright():
    hexagon = "(board (hex 3))"
    assert value("(column of:2)", board=hexagon) == 2
    assert value("(+ (column of:2) (layer of:0))", board=hexagon) == 6


def test_the_vertices_incident_to_a_vertex_are_the_numbers_of_its_cells():
    incident = "(sites Incident Vertex of:Vertex at:4)"
    bits = value(f"(+ (results from:{incident} to:0 (^ 2 (from))))", board="(board (square 3) use:Vertex)")
    assert bits == 0b1111
