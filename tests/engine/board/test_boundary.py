import math

import pytest

from engine.board.boundary import perimeters
from engine.board.corners import corners
from engine.board.graph import BoardGraph


def drawn(points, edges):
    graph = BoardGraph((x, y, 0) for x, y in points)
    graph.add_edges(edges)
    return graph


def regular(sides, radius):
    turns = [math.tau * side / sides for side in range(sides)]
    return [(radius * math.cos(turn), radius * math.sin(turn), 0) for turn in turns]


def walked(steps):
    """The places along a closed path of unit steps."""
    x, y, path = 0, 0, []
    for step in steps:
        path.append((x, y, 0))
        x, y = x + (step == "E") - (step == "W"), y + (step == "N") - (step == "S")
    return path


SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]
RING = [(0, 1), (1, 2), (2, 3), (3, 0)]


@pytest.mark.parametrize(
    ("points", "edges", "tours"),
    [
        pytest.param([], [], [], id="nothing"),
        pytest.param(SQUARE, [*RING, (0, 2), (1, 3)], [[0, 1, 2, 3]], id="crossed diagonals"),
        pytest.param([*SQUARE, (6, 6)], [*RING, (2, 4)], [[0, 1, 2, 4, 2, 3]], id="an edge dangling out"),
        pytest.param([*SQUARE, (2, 2)], [*RING, (2, 4)], [[0, 1, 2, 3]], id="an edge dangling in"),
        pytest.param([*SQUARE, (2, 2), (-1, 0)], RING, [[5], [0, 1, 2, 3]], id="lone vertices"),
        pytest.param([(0, 0), (2, -1), (3, 1)], [(0, 1), (0, 2)], [[0, 1], [2, 0, 1, 0]], id="a fork"),
    ],
)
def test_perimeters(points, edges, tours):
    assert perimeters(drawn(points, edges)) == tours


def test_an_l_shape_has_its_corners_where_it_turns():
    path = walked("E" * 8 + "N" * 4 + "W" * 4 + "N" * 4 + "W" * 4 + "S" * 8)
    assert corners(path) == ([0, 8, 12, 20, 24], [16])


def test_a_short_path_is_all_corners_however_small():
    assert corners(regular(5, 0.01)) == ([0, 1, 2, 3, 4], [])


@pytest.mark.parametrize(("sides", "radius"), [(6, 0.5486), (7, 0.1974), (12, 0.4461), (24, 1.6105)])
def test_a_regular_polygon_gains_corners_at_the_radius_where_it_does_in_ludii(sides, radius):
    assert corners(regular(sides, radius - 0.001)) == ([], [])
    assert corners(regular(sides, radius + 0.001)) == (list(range(sides)), [])


@pytest.mark.parametrize(("stretch", "lost"), [(1.03, set()), (1.2, {1, 2}), (1.5, {1, 2, 10, 11})])
def test_a_spike_takes_the_same_corners_from_a_dodecagon_as_in_ludii(stretch, lost):
    path = [(-x, -y, z) for x, y, z in regular(12, 4)]
    path[0] = (-4 * stretch, 0, 0)
    convex, _ = corners(path)
    assert set(range(12)).difference(convex) == lost


def test_a_tour_does_not_set_off_up_an_edge_between_layers():
    graph = BoardGraph([(0, 0, 0), (0, 0, 1), (4, 1, 0), (1, 4, 0)])
    graph.add_edges([(0, 1), (0, 2), (2, 3), (3, 0)])
    assert perimeters(graph)[0] == [0, 2, 3]
