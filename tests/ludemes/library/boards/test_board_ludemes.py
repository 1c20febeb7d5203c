import pytest

from ludemes.catalogue import bind
from ludemes.errors import LudemeError, Unsupported
from ludemes.library.boards import BoardItem, load_board
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.reals import Real
from ludemes.syntax import parse_node


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        ("(square 8)", 64),
        ("(square 8) use:Vertex", 64),
        ("(square 3) use:Edge", 12),
        ("(square Limping 3)", 12),
        ("(square Diamond 3)", 13),
        ("(square 4 pyramidal:True) use:Vertex", 16 + 9 + 4 + 1),
        ("(square 3 diagonals:Solid) use:Vertex", 13),
        ("(square 3 diagonals:Alternating) use:Edge", 16),
        ("(square 4 diagonals:Concentric)", 32),
        ("(square 5 diagonals:Radiating) use:Edge", 48),
        ("(square {2 3 2})", 6),
        ("(square (poly {{0 0} {0 2} {1 2} {1 1} {2 1} {2 0}}))", 3),
        ("(square (poly {{0 2}} rotns:-4)) use:Vertex", 13),
        ("(square (poly {{0 0} {0 1} {(* 2 (/ 5 2)) 1} {4 0}}))", 4),
        ("(square (poly {{-0.5 -0.5} {-0.5 1.5} {3.5 1.5} {3.5 -0.5}}))", 3),
        ("(rectangle 2 5)", 10),
        ("(rectangle 3)", 9),
        ("(hex 5)", 61),
        ("(hex 2) use:Vertex", 24),
        ("(hex 2 3)", 12),
        ("(hex Limping 3)", 27),
        ("(hex Diamond 11)", 121),
        ("(hex Triangle 4)", 10),
        ("(hex Star 4)", 121),
        ("(hex Prism 2 3)", 10),
        ("(hex Rectangle 3 4)", 11),
        ("(hex Square 3)", 8),
        ("(hex {3})", 19),
        ("(tri 4)", 16),
        ("(tri 4) use:Vertex", 10),
        ("(tri Hexagon 2)", 24),
        ("(tri Diamond 3)", 18),
        ("(tri Star 1)", 12),
        ("(tri Limping 2) use:Vertex", 12),
        ("(rotate 90 (hex 5))", 61),
    ],
)
def test_sizes(text, sites):
    assert len(load_board(f"(board {text})")) == sites


def test_rotation_renames_directions():
    assert load_board("(board (rotate 90 (square 3)))").steps(0, "N") == (1,)


def test_equal_ludemes_share_a_board():
    assert load_board("(board (hex 4))") is load_board("\n(board  (hex  4))")
    assert load_board("(board (hex 4))") is not load_board("(board (hex 4) use:Vertex)")


@pytest.mark.parametrize(("text", "sites"), [("(square 100)", 10_000), ("(rotate 30 (hex 50))", 7351)])
def test_estimates_build_nothing(text, sites, monkeypatch):
    monkeypatch.delattr("engine.board.graph.BoardGraph.add_vertex")
    assert bind(parse_node(f"(board {text})"), BoardItem).estimated_sites() == sites


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (Dim, "(+ 1 (* 2 3))", 7),
        (Dim, "(+ {1 2 (* {2 2 2})})", 11),
        (Dim, "(/ (- 0 7) 2)", -3),
        (Dim, "(^ 2 (abs -3))", 8),
        (Dim, "(min 4 (max 1 2))", 2),
        (Real, "(/ (- 7 2) 2)", 2.5),
        (Real, "(+ {0.5 (* 2 3) (* {1 2 2})})", 10.5),
        (Real, "(sqrt (^ (abs -3) 2))", 3),
        (Real, "(max {1 (min 5 4) (min {7 2})})", 4),
        (Real, "(+ (log (exp 2)) (max (log10 1000) 1))", 5),
        (Real, "(- (cos 0) (+ (sin 1) (tan 1)))", -1.398879),
    ],
)
def test_arithmetic(kind, text, value):
    assert bind(parse_node(text), kind).value_of() == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "culprit", "complaint"),
    [
        ("(board (rotate 9 (square 200)))", "(square", "limit of 20,000 vertices"),
        ("(board (hex 100000000))", "(hex", "limit of 500 sites along a side"),
        ("(board (tri {9999 9999}))", "(tri", "limit of 500 units across"),
        ("(board (hex (poly {{1 1}} rotns:99999999)))", "(hex", "limit of 500 corners"),
        ("(board (square 0))", "(square", "side of 0"),
        ("(board (hex {}))", "(hex", "no sides"),
        ("(board (square (poly {{1 2 3}})))", "(square", "two numbers"),
        ("(board (square Diamond 3 pyramidal:True))", "(square", "cannot be pyramidal"),
        ("(board (square (/ 4 0)))", "(/", "divides by zero"),
        ("(board (square (^ 99 9999)))", "(^", "no size"),
        ("(board (square (* 99999 99999)))", "(*", "over the limit"),
        ("(board (rotate (sqrt -1) (square 3)))", "(sqrt", "no finite value"),
        ("(board (square 1) use:Edge)", "(board", "no Edge to play on"),
    ],
)
def test_bad_boards_are_refused_where_they_are_written(text, culprit, complaint):
    with pytest.raises(LudemeError, match=complaint) as caught:
        load_board(text)
    assert not isinstance(caught.value, Unsupported)
    assert caught.value.place.column - 1 - text.index(culprit) in (0, 1)
    assert caught.value.remedy


@pytest.mark.parametrize("extra", ["(values Cell (range 1 3))", "{(values Edge (range 0 1))}"])
def test_what_is_not_implemented_says_so(extra):
    with pytest.raises(Unsupported):
        load_board(f"(board (square 3) {extra})")
