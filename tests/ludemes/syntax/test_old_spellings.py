import pytest

import ludemes
from ludemes.syntax import format_node, parse, parse_node
from tests.playing import describe

SPELLINGS = {
    "(morris 3)": "(concentric Square rings:3)",
    "(morris 2 joinCorners:true)": "(concentric Square rings:2 joinCorners:True)",
    "(circle 8)": "(concentric {8})",
    "(board (circle {8}) use:Vertex)": "(board (concentric {8}) use:Vertex)",
    "(circle {4 8} stagger:true)": "(concentric {4 8} stagger:True)",
    "(shape 5)": "(regular 5)",
    "(rotate 30 (shape Star 5))": "(rotate 30 (regular Star 5))",
    "(quadhex 4 thirds:true)": "(quadhex 4 thirds:True)",
    "(square 3 pyramidal:false)": "(square 3 pyramidal:False)",
    "(board (tiling square) (size 3 3))": "(board (square 3))",
    "(board (tiling square) (shape square) (size 3 4))": "(board (rectangle 3 4))",
}


@pytest.mark.parametrize(("old", "new"), SPELLINGS.items())
def test_an_older_spelling_is_written_as_today_s_and_gives_the_same_board(old, new):
    assert format_node(parse_node(old)) == new
    assert ludemes.load_board(old).to_svg(labels=True) == ludemes.load_board(new).to_svg(labels=True)


@pytest.mark.parametrize(
    ("preamble", "graph"), [("", "(morris 3)"), ('(define "Rings" (morris #1))', '("Rings" 3)')]
)
def test_games_are_written_out_in_today_s_spelling(preamble, graph):
    tree = parse(
        preamble + describe(board=f"(board {graph} use:Vertex)", end="(if false (result Mover Win))")
    )
    assert "(concentric Square rings:3)" in str(tree)
    assert "(if False" in str(tree)
    assert len(ludemes.load(tree).board) == 24


def test_strings_are_left_alone():
    assert format_node(parse_node('(piece "true")')) == '(piece "true")'


def test_an_error_points_at_what_was_written():
    with pytest.raises(ludemes.LudemeError) as caught:
        ludemes.load_board("(board (morris Huge))")
    assert caught.value.text == "Huge"
