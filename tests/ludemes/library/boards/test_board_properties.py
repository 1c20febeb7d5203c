import math
from itertools import pairwise

import networkx
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from engine.board import SiteKind
from engine.board.generators.lattice import Shape
from ludemes.catalogue import bind
from ludemes.errors import LudemeError
from ludemes.library.boards import BoardItem, load_board
from ludemes.syntax import parse_node

pytestmark = pytest.mark.filterwarnings("ignore:.*makes no use of its")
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

tilings = words("T31212 T3464 T488 T33434 T33336 T33344 T3636 T4612 T333333_33434")
other_planar_graphs = st.one_of(
    written("(tiling {} 2)", tilings),
    written("(brick {} {} trim:{})", words("Square Diamond Limping Spiral"), sizes, words("True False")),
    written("(celtic {} {})", sizes, sizes),
    written("(quadhex {})", sizes),
    written("(wedge {})", sizes),
    written("(regular {})", st.integers(3, 9)),
    written("(concentric {{1 {0} {0}}})", st.integers(4, 8)),
    written(
        "(repeat {} {} step:{{{{1 0}} {{0 1}}}} (poly {{{{0 0}} {{0 1}} {{1 1}} {{1 0}}}}))", sizes, sizes
    ),
)
flat_graphs = planar_graphs | other_planar_graphs
# The centres of these cells are outside them or coincide, so subdividing them crosses edges.
nested_graphs = written("(concentric {} rings:{})", words("Square Triangle Hexagon"), sizes)
derived_graphs = (
    flat_graphs
    | nested_graphs
    | written("({} {})", words("dual subdivide trim makeFaces renumber splitCrossings"), flat_graphs)
)
reals = numbers | words("0.5 -1.5 0.001 1000")
points = written("{{{} {}}}", reals, reals)
polygons = written("(poly {})", braced(points))
wild_generators = st.one_of(
    wild_graphs,
    written("(tiling {} {})", tilings, st.integers(-1, 2)),
    written("({} {})", words("brick celtic quadhex wedge regular"), st.integers(-1, 4)),
    written("(concentric {})", braced(numbers)),
    written("(spiral turns:{} sites:{})", numbers, st.integers(-1, 30)),
    written("(graph vertices:{} edges:{})", braced(points), braced(written("{{{} {}}}", numbers, numbers))),
    written("(repeat {} {} step:{{{} {}}} {})", sizes, sizes, points, points, polygons),
)


def operated_on(graphs):
    unary = words("dual subdivide trim makeFaces renumber recoordinate splitCrossings")
    return st.one_of(
        written("({} {})", unary, graphs),
        written("(complete {} eachCell:True)", graphs),
        written("({} {} {})", words("rotate scale skew"), reals, graphs),
        written("({} {} {} {})", words("shift scale"), reals, reals, graphs),
        written("(layers {} {})", st.integers(0, 2), graphs),
        written("({} {} {} connect:{})", words("merge union"), graphs, graphs, words("True False")),
        written("(intersect {} {})", graphs, graphs),
        written("({} {} {})", words("keep clip hole remove"), graphs, polygons),
        written("(remove {} {}:{})", graphs, words("cells vertices"), braced(numbers)),
        written("(add {} vertices:{} connect:True)", graphs, braced(points)),
        written("(add {} {}:{{{}}})", graphs, words("edges cells"), braced(points) | braced(numbers)),
    )


small_graphs = st.sampled_from(
    ["(square 2)", "(hex 2)", "(tri 3)", "(concentric {1 4})", "(complete (square 2))"]
)
wild_expressions = st.one_of(
    wild_generators, operated_on(wild_generators), operated_on(small_graphs | operated_on(small_graphs))
)


def built_or_rejected(graph, use):
    try:
        return load_board(f"(board {graph} use:{use})")
    except LudemeError as error:
        if "to play on" not in str(error):
            raise
        return reject()


@quick
@given(derived_graphs, uses)
def test_derived_boards_have_symmetric_steps_and_unique_labels(graph, use):
    board = built_or_rejected(graph, use)
    for site in range(len(board)):
        assert all(site in board.steps(other, "Orthogonal") for other in board.steps(site, "Orthogonal"))
    assert len({board.label(site) for site in range(len(board))}) == len(board)


@pytest.mark.slow
@quick
@given(derived_graphs)
def test_eulers_formula_on_derived_boards(graph):
    board = built_or_rejected(graph, "Cell")
    vertices, edges, cells = (board.view(kind) for kind in ("Vertex", "Edge", "Cell"))
    links = {site: vertices.steps(site, "Orthogonal") for site in range(len(vertices))}
    assert len(vertices) - len(edges) + len(cells) == networkx.number_connected_components(
        networkx.Graph(links)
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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
@settings(quick, max_examples=150)
@given(wild_expressions, uses)
def test_any_expression_builds_a_whole_board_or_is_refused(graph, use):
    try:
        board = load_board(f"(board {graph} use:{use})")
    except LudemeError as error:
        assert error.place
        return
    for view in map(board.view, SiteKind):
        sites = set(range(len(view)))
        assert sites.issuperset(view.region("Centre") + view.region("Corners") + view.region("Side N"))
        for site in sites:
            assert view.label(site) and view.phase(site) in range(5)
            assert all(sites.issuperset(radial) for radial, _ in view.lines(site, "All"))
