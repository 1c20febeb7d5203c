import math
from collections import Counter

import pytest
import shapely

from engine.board import Board
from engine.board.generators import celtic, quadhex
from engine.board.polygon import Polygon


def shapes(graph):
    return [shapely.Polygon([graph.vertices[corner][:2] for corner in cell]) for cell in graph.cells]


@pytest.mark.parametrize("thirds", [False, True])
@pytest.mark.parametrize("layers", [1, 2, 5])
def test_a_quadhex_fills_a_regular_hexagon_without_overlap(layers, thirds):
    plan = quadhex.quadhex(layers, thirds=thirds)
    graph = plan.build()
    assert (len(graph.vertices), len(graph.cells)) == (plan.vertices, plan.cells)
    hexagon = pytest.approx(1.5 * math.sqrt(3) * layers**2)
    assert sum(cell.area for cell in shapes(graph)) == hexagon
    assert shapely.union_all(shapes(graph)).area == hexagon


def test_the_thirds_of_a_quadhex_are_parted_by_three_lanes_and_a_triangle():
    assert Counter(map(len, quadhex.quadhex(4, thirds=True).build().cells)) == {4: 96, 10: 3, 3: 1}


@pytest.mark.parametrize(
    ("plan", "squares", "triangles", "ears"),
    [
        (celtic.rectangle(1, 1), 1, 0, 4),
        (celtic.rectangle(3, 4), 18, 10, 4),
        (celtic.from_sides([3, 4]), 4, 2, 5),
        (celtic.clipped(Polygon([(0, 0, 0), (0, 5, 0), (5, 0, 0)])), 16, 6, 7),
    ],
)
def test_a_celtic_grid_is_unit_squares_bordered_by_half_squares_and_ears(plan, squares, triangles, ears):
    graph = plan.build()
    areas = Counter(round(cell.area, 6) for cell in shapes(graph))
    assert areas == Counter({1: squares, 0.5: triangles, 0.45: ears})
    assert (len(graph.vertices), len(graph.cells)) == (plan.vertices, plan.cells)


def test_the_ears_of_a_celtic_rectangle_are_its_corners_and_have_no_orthogonal_steps():
    board = Board(celtic.rectangle(3, 4).build())
    assert board.region("Corners") == (0, 1, 30, 31)
    assert [board.steps(ear, "Orthogonal") for ear in board.region("Corners")] == [()] * 4


def test_the_ears_of_a_celtic_grid_round_as_in_ludii():
    assert celtic.rectangle(1, 5).build().vertices[1] == (6.646803743153547, -0.9899494936611665, 0)
