import pytest

from ludemes.analysis.tilings import tiling
from ludemes.syntax import parse_node


@pytest.mark.parametrize(
    ("board", "name"),
    [
        ("(board (rotate (* 2 45) (rectangle 4 6)))", "square"),
        ("(board (square 5 diagonals:Alternating) use:Vertex)", "square Alternating diagonals vertices"),
        ("(board (dual (tiling T3464 2)))", "dual T3464"),
        ("(board (dual (dual (tiling T488 5))))", "T488"),
        ("(board (dual (hex 4)))", "tri"),
        ("(board (subdivide (square 3)))", "subdivide square"),
        ("(board (merge {(square 3) (shift 3 0 (hex 2)) (square 2)}))", "hex and square"),
        ("(board (hole (brick 6) (poly {{1 1} {1 3} {3 3}})))", "brick"),
        ("(board (wrap Torus (square 6)))", "Torus square"),
        ("(mancalaBoard 2 6)", "mancala"),
    ],
)
def test_a_tiling_is_named_without_its_size_or_shape(board, name):
    assert tiling(parse_node(board)) == name
