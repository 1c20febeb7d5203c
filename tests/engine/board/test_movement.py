import math

import pytest

from engine.board import Board, BoardError, SiteKind
from engine.board.generators import hexagonal, square, triangular
from engine.board.generators.lattice import Shape
from engine.board.graph import BoardGraph

CHESS = Board(square.rectangle(8, 8, SiteKind.Cell).build())
POINTS = Board(square.rectangle(3, 3, SiteKind.Vertex).build(), "Vertex")
HEX = Board(hexagonal.shaped(Shape.Hexagon, 3).build())
HEX_CENTRE = 9


def wheel():
    """A hub, 0, inside rings 1-4 and 5-8, each numbered clockwise from north."""
    spokes = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    graph = BoardGraph([(0, 0, 0), *((x * ring, y * ring, 0) for ring in (1, 2) for x, y in spokes)])
    graph.add_edges((first + n, first + (n + 1) % 4) for first in (1, 5) for n in range(4))
    graph.curved = set(range(8))
    graph.add_edges(pair for n in range(1, 5) for pair in ((0, n), (n, n + 4)))
    graph.pivots = dict.fromkeys(range(1, 9), 0)
    return Board(graph, "Vertex")


def test_square_cells_have_eight_neighbours_clockwise_from_north():
    assert CHESS.steps(9, "Adjacent") == (17, 18, 10, 2, 1, 0, 8, 16)
    assert CHESS.steps(9, "Orthogonal") == CHESS.neighbours(9, "Orthogonal") == (17, 10, 1, 8)
    assert CHESS.steps(9, "NW") == (16,)
    assert CHESS.steps(0, "W") == ()


def test_diagonals_of_vertices_are_not_adjacent():
    assert POINTS.steps(4, "Adjacent") == (7, 5, 1, 3)
    assert POINTS.steps(4, "Diagonal") == (8, 2, 0, 6)


def test_hex_diagonals_run_along_edges_to_distant_cells():
    assert HEX.steps(HEX_CENTRE, "Adjacent") == (14, 10, 5, 4, 8, 13)
    assert HEX.steps(HEX_CENTRE, "Diagonal") == (17, 15, 6, 1, 3, 12)
    assert HEX.supported("Orthogonal") == ("NNE", "E", "SSE", "SSW", "W", "NNW")


def test_a_triangle_has_three_orthogonals_three_diagonals_and_six_off_them():
    board = Board(triangular.shaped(Shape.Triangle, 7, None, SiteKind.Cell).build())
    (centre,) = board.region("Centre")
    counts = [len(board.steps(centre, way)) for way in ("Orthogonal", "Diagonal", "OffDiagonal", "Adjacent")]
    assert counts == [3, 3, 6, 12]


def test_edges_step_to_edges_that_share_an_end():
    edges = POINTS.view("Edge")
    assert edges.steps(0, "Adjacent") == (3, 1, 2)
    assert edges.radials(0, "E") == ((1,),)


def test_radials_run_to_the_rim():
    assert CHESS.radials(45, "Diagonal") == ((54, 63), (38, 31), (36, 27, 18, 9, 0), (52, 59))


@pytest.mark.parametrize(("bend", "radial"), [(0.24, (1, 2)), (0.26, (1,))])
def test_radials_bend_by_under_a_quarter_radian(bend, radial):
    graph = BoardGraph([(0, 0, 0), (1, 0, 0), (1 + math.cos(bend), math.sin(bend), 0)])
    graph.add_edges([(0, 1), (1, 2)])
    assert Board(graph, "Vertex").radials(0, "Orthogonal") == (radial,)


def test_lines_pair_each_radial_with_its_opposite():
    assert POINTS.lines(4, "Orthogonal") == (((7,), ((1,),)), ((5,), ((3,),)))
    assert POINTS.lines(0, "Orthogonal") == (((3, 6), ()), ((1, 2), ()))
    assert POINTS.lines(4, "SW") == (((0,), ((8,),)),)


def test_steps_about_a_pivot():
    board = wheel()
    assert [board.steps(1, way) for way in ("In", "Out", "CW", "CCW")] == [(0,), (5,), (2,), (4,)]
    assert board.steps(0, "Out") == (1, 2, 3, 4)


def test_a_radial_round_a_ring_stops_short_of_its_origin_wherever_it_starts():
    board = wheel()
    assert [board.radials(site, "CW") for site in (1, 2, 3)] == [((2, 3, 4),), ((3, 4, 1),), ((4, 1, 2),)]
    assert board.radials(5, "Rotational") == ((6, 7, 8), (1, 0, 3, 7), (8, 7, 6))
    assert board.lines(1, "CW") == (((2, 3, 4), ((4, 3, 2),)),)


def test_steps_up_and_down_a_pyramid():
    board = Board(square.pyramid(2, 2, SiteKind.Vertex).build(), "Vertex")
    apex = 2
    assert (board.layer(apex), board.label(apex)) == (1, "B2/1")
    assert board.steps(0, "UNE") == board.steps(0, "Upward") == (apex,)
    assert board.steps(apex, "Downward") == (4, 1, 0, 3)


@pytest.mark.parametrize(
    ("relative", "facing", "expected"),
    [
        ("Forward", "N", "N"),
        ("Backward", "E", "W"),
        ("Leftward", "S", "E"),
        ("Rightward", "S", "W"),
        ("Forwards", "N", "NW N NE"),
        ("Backwards", "N", "SE S SW"),
        ("Rightwards", "N", "NE E SE"),
        ("Leftwards", "N", "NW W SW"),
        ("FL", "N", "NW"),
        ("FRR", "N", "NE"),
        ("BL", "N", "SE"),
        ("BR", "N", "SW"),
    ],
)
def test_relative_directions(relative, facing, expected):
    assert CHESS.resolve(relative, facing, "Adjacent") == tuple(expected.split())


def test_relative_directions_keep_to_what_is_supported():
    assert HEX.resolve("Forward", "N", "Adjacent") == ()
    assert HEX.resolve("Forwards", "N", "Adjacent") == ("NNW", "NNE")
    assert CHESS.resolve("Forwards", "N", "Adjacent", site=0) == ("N", "NE")
    assert CHESS.resolve("Forward", "N", "Orthogonal", rotation=3) == ("W",)
    assert CHESS.resolve("FL", "N", "OffDiagonal") == ()


def test_direction_between_and_opposite():
    assert CHESS.direction_between(0, 63) == "NE"
    assert CHESS.direction_between(0, 63, "Orthogonal") is None
    assert CHESS.direction_between(0, 17) is None
    assert [CHESS.opposite(way) for way in ("NNE", "CW", "In", "U", "DNE")] == [
        "SSW",
        "CCW",
        "Out",
        "D",
        "USW",
    ]


def test_a_knights_walks():
    ends = {CHESS.walk(1, turns, way) for turns in ("FFRF", "FFLF") for way in CHESS.supported("Orthogonal")}
    assert ends == {16, 18, 11, None}
    assert CHESS.walk(1, "FFRF", "N") == 18


def test_distances_count_steps_and_are_zero_where_there_is_no_way():
    assert CHESS.distances("Adjacent")[0, 63] == 7
    assert CHESS.distances("Orthogonal")[0, 63] == 14
    assert CHESS.distances("Diagonal")[0, :3].tolist() == [0, 0, 2]
    assert not CHESS.distances("OffDiagonal").any()


def test_views_share_the_graph():
    cells = POINTS.view("Cell")
    assert cells.view("Vertex") is POINTS
    assert cells.incident(0, "Vertex") == (0, 1, 3, 4)
    assert cells.incident(0, "Edge") == (0, 2, 3, 5)
    assert cells.incident(0, "Cell") == (1, 2)
    assert POINTS.incident(1, "Cell") == POINTS.view("Edge").incident(3, "Cell") == (0, 1)


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        (lambda: CHESS.steps(64, "N"), "no site 64"),
        (lambda: CHESS.label(-1), "no site -1"),
        (lambda: CHESS.position(1.5), "1.5 is not a site's number"),
        (lambda: CHESS.radials(0, "North"), "'North' is not a Direction"),
        (lambda: CHESS.region("Middle"), "no region is called 'Middle'"),
        (lambda: CHESS.opposite("Diagonal"), "does not point one way"),
        (lambda: CHESS.resolve("SameDirection", "N", "All"), "depends on the last move"),
    ],
)
def test_bad_questions_are_refused(question, complaint):
    with pytest.raises(BoardError, match=complaint):
        question()
