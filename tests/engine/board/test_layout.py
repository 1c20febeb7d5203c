import pytest

from engine.board import Board, SiteKind
from engine.board.generators import hexagonal, square
from engine.board.generators.lattice import Shape
from engine.board.graph import BoardGraph
from engine.board.polygon import Polygon


def grid(rows, columns, kind=SiteKind.Cell):
    return Board(square.rectangle(rows, columns, kind).build(), kind)


def test_chess_coordinates():
    board = grid(8, 8)
    assert [board.label(site) for site in (0, 7, 28, 63)] == ["A1", "H1", "E4", "H8"]
    assert (board.row(28), board.column(28), board.layer(28)) == (3, 4, 0)
    assert (board.site_at("E4"), board.site_at("I1")) == (28, None)


def test_columns_after_z_take_two_letters():
    board = grid(28, 28, SiteKind.Vertex)
    assert [board.label(site) for site in (25, 26, 27)] == ["Z1", "AA1", "AB1"]


def test_hex_columns_slant():
    board = Board(hexagonal.shaped(Shape.Hexagon, 2).build())
    assert [board.label(site) for site in range(7)] == ["A1", "B1", "A2", "B2", "C2", "B3", "C3"]


def test_sites_too_close_to_cluster_apart_get_rows_and_columns_of_their_own():
    board = Board(BoardGraph([(0, 0, 0), (0.1, 0, 0), (9, 0, 0), (0, 9, 0)]), "Vertex")
    assert [board.label(site) for site in range(4)] == ["A1", "B1", "C1", "A2"]


def test_an_edge_is_labelled_with_its_number():
    assert grid(2, 2).view("Edge").label(7) == "7"


def test_phases_chequer_squares_in_two_and_hexagons_in_three():
    assert [grid(3, 3).phase(site) for site in range(9)] == [0, 1, 0, 1, 0, 1, 0, 1, 0]
    board = Board(hexagonal.shaped(Shape.Hexagon, 4).build())
    assert {board.phase(site) for site in range(len(board))} == {0, 1, 2}


@pytest.mark.parametrize(
    ("name", "sites"),
    [
        ("Top", (12, 13, 14, 15)),
        ("Bottom", (0, 1, 2, 3)),
        ("Left", (0, 4, 8, 12)),
        ("Right", (3, 7, 11, 15)),
        ("Outer", (0, 1, 2, 3, 4, 7, 8, 11, 12, 13, 14, 15)),
        ("Inner", (5, 6, 9, 10)),
        ("Centre", (5, 6, 9, 10)),
        ("Corners", (0, 3, 12, 15)),
        ("ConcaveCorners", ()),
        ("Major", tuple(range(16))),
        ("Minor", ()),
        ("Side E", (3, 7, 11, 15)),
        ("Side NW", ()),
    ],
)
@pytest.mark.parametrize("kind", [SiteKind.Cell, SiteKind.Vertex])
def test_regions_of_a_square(kind, name, sites):
    cells_only = name == "Major" and kind is not SiteKind.Cell
    assert grid(4, 4, kind).region(name) == (() if cells_only else sites)


def test_regions_of_edges():
    edges = grid(1, 2).view("Edge")
    assert edges.region("Vertical") == (2, 3, 4)
    assert edges.region("Inner") == (3,)


@pytest.mark.parametrize(
    ("shape", "lengths"),
    [
        (Shape.Hexagon, {"N": 5, "NE": 5, "E": 1, "SE": 5, "S": 5, "SW": 5, "W": 1, "NW": 5}),
        (Shape.Diamond, {"N": 1, "NE": 5, "SE": 5, "S": 1, "SW": 5, "NW": 5}),
    ],
)
def test_sides_of_hex_boards_include_blunt_corners_that_face_a_cardinal_point(shape, lengths):
    sides = Board(hexagonal.shaped(shape, 5).build()).sides()
    assert [(side, len(sites)) for side, sites in sides.items()] == list(lengths.items())
    assert sides["S"] == tuple(range(lengths["S"]))


def test_an_l_shape_has_one_concave_corner():
    outline = Polygon([(0, 0, 0), (0, 8, 0), (4, 8, 0), (4, 4, 0), (8, 4, 0), (8, 0, 0)])
    cells = Board(square.clipped(outline).build())
    vertices = cells.view("Vertex")
    assert [vertices.position(site) for site in vertices.region("ConcaveCorners")] == [(4, 4, 0)]
    assert [cells.position(site) for site in cells.region("ConcaveCorners")] == [(3.5, 3.5, 0)]
    assert len(cells.region("ConvexCorners")) == 5


def test_separate_pieces_have_perimeters_unless_one_is_inside_another():
    graph = BoardGraph()
    for left, bottom, size in ((0, 0, 9), (3, 3, 1), (20, 0, 1)):
        corners = [(left + x * size, bottom + y * size, 0) for x, y in ((0, 0), (0, 1), (1, 1), (1, 0))]
        ring = [graph.add_vertex(corner) for corner in corners]
        graph.add_edges(zip(ring, ring[1:] + ring[:1], strict=True))
    assert Board(graph, "Vertex").region("Inner") == (4, 5, 6, 7)
