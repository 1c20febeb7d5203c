import math
from itertools import pairwise

import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board import SiteKind
from engine.board.tilings.lattice import Shape
from ludemes.catalogue import bind
from ludemes.errors import LudemeError
from ludemes.library.boards import BoardItem, load_board
from ludemes.syntax import parse_node

quick = settings(max_examples=40, deadline=None, derandomize=True)


def written(template, *parts):
    return st.builds(template.format, *parts)


def words(text):
    return st.sampled_from(text.split())


def braced(items):
    return st.lists(items, max_size=7).map(lambda chosen: "{" + " ".join(map(str, chosen)) + "}")


sizes = st.integers(2, 4)
uses = st.sampled_from(SiteKind)
diagonals = words("Implied Solid Alternating Concentric Radiating")
planar_graphs = st.one_of(
    written("(square {} {} diagonals:{})", words("Square Diamond Limping"), sizes, diagonals),
    written("(rectangle {} {} diagonals:{})", sizes, sizes, diagonals),
    written("({} {} {} {})", words("hex tri"), st.sampled_from(Shape), sizes, sizes),
)
graphs = planar_graphs | written("(rotate {} {})", st.integers(-180, 180), planar_graphs)
boards = written("(board {} use:{})", graphs, uses).map(load_board)

numbers = st.integers(-4, 6)
wild_graphs = st.one_of(
    written("({} {})", words("square hex tri"), numbers | braced(numbers)),
    written("(rectangle {} {} diagonals:SolidNoSplit)", numbers, numbers),
    written("(square {} pyramidal:True)", numbers),
    written(
        "({} (poly {} rotns:{}))",
        words("square hex tri"),
        braced(written("{{{} {}}}", numbers, numbers)),
        st.integers(-3, 3),
    ),
)


@quick
@given(boards)
def test_orthogonal_steps_are_symmetric_and_labels_unique(board):
    for site in range(len(board)):
        assert all(site in board.steps(other, "Orthogonal") for other in board.steps(site, "Orthogonal"))
        assert board.site_at(board.label(site)) == site


@quick
@given(boards)
def test_eulers_formula(board):
    vertices, edges, cells = (len(board.view(kind)) for kind in ("Vertex", "Edge", "Cell"))
    assert vertices - edges + cells == 1


@quick
@given(boards, words("All Orthogonal Diagonal N E NNE"))
def test_radials_start_with_each_step_and_move_ever_further_away(board, direction):
    for site in range(len(board)):
        radials = board.radials(site, direction)
        assert tuple(radial[0] for radial in radials) == board.steps(site, direction)
        for radial in radials:
            assert all(b in board.steps(a, direction) for a, b in pairwise(radial))
            reach = [math.dist(board.position(site), board.position(other)) for other in radial]
            assert all(near < far for near, far in pairwise(reach))


@quick
@given(boards)
def test_lines_hold_every_radial(board):
    for site in range(len(board)):
        halves = {
            half for radial, opposites in board.lines(site, "Adjacent") for half in (radial, *opposites)
        }
        assert halves == set(board.radials(site, "Adjacent"))


@quick
@given(boards)
def test_inner_and_outer_divide_the_board_and_corners_are_outer(board):
    assert sorted(board.region("Inner") + board.region("Outer")) == list(range(len(board)))
    vertices = board.view("Vertex")
    assert set(vertices.region("Corners")) <= set(vertices.region("Outer"))


@quick
@given(boards)
def test_distances_agree_with_networkx(board):
    links = {site: board.steps(site, "Adjacent") for site in range(len(board))}
    lengths = networkx.single_source_shortest_path_length(networkx.DiGraph(links), 0)
    assert board.distances("Adjacent")[0].tolist() == [lengths.get(site, 0) for site in links]


@quick
@given(graphs, uses)
def test_estimates_are_near(graph, use):
    item = bind(parse_node(f"(board {graph} use:{use})"), BoardItem)
    assert abs(item.estimated_sites() - len(item.build())) <= 0.3 * len(item.build()) + 4


@settings(quick, max_examples=150)
@given(wild_graphs, uses)
def test_any_expression_builds_a_whole_board_or_is_refused(graph, use):
    try:
        board = load_board(f"(board {graph} use:{use})")
    except LudemeError as error:
        assert error.place and error.remedy
        return
    for view in map(board.view, SiteKind):
        sites = set(range(len(view)))
        assert sites.issuperset(view.region("Centre") + view.region("Corners") + view.region("Side N"))
        for site in sites:
            assert view.label(site) and view.phase(site) in range(5)
            assert all(sites.issuperset(radial) for radial, _ in view.lines(site, "All"))
