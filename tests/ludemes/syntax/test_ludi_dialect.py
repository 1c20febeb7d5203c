import pytest

import ludemes
from ludemes.syntax import parse
from tests.playing import describe

THREE_WINS = "(if (is Line 3) (result Mover Win))"
HEXAGON = "(board (tiling hex) (shape hex) (size 5))"
SQUARE = "(board (tiling square) (size 3 3))"
WIN = "(win (in-a-row 3))"


def outcomes(text):
    with ludemes.load(parse(text)) as game:
        results = game.playouts(300, seed=1)
    return results.plies.tolist(), results.ranks.tolist()


@pytest.mark.parametrize(
    "clauses",
    [
        "(players White Black) (board (tiling square) (shape square) (size 3 3)) (end (All win (in-a-row 3)))",
        f"{SQUARE} {WIN}",
        f"(board (tiling square i-nbors) (size 3 3)) {WIN}",
    ],
)
def test_tic_tac_toe_plays_like_the_modern_one(clauses):
    text = f"(game Tic-Tac-Toe {clauses})"
    assert outcomes(text) == outcomes(describe(board="(square 3)", end=THREE_WINS))
    assert parse(str(parse(text))) == parse(text)
    assert str(parse(text)).startswith('(game "Tic-Tac-Toe"')


def test_yavalath_plays_like_the_modern_one():
    old = f"""(game Yavalath (players White Black) {HEXAGON}
        (end (All win (in-a-row 4)) (All lose (and (in-a-row 3) (not (in-a-row 4))))))"""
    end = "(if (is Line 4) (result Mover Win)) (if (is Line 3) (result Mover Loss))"
    assert outcomes(old) == outcomes(describe(board="(hex 5)", end=end))


def test_diagonal_neighbours_of_hexagons_make_lines():
    old = f"(game G (board (tiling hex i-nbors) (shape hex) (size 5)) {WIN})"
    assert outcomes(old) == outcomes(describe(board="(hex 5)", end=THREE_WINS.replace("3", "3 All")))
    assert outcomes(old) != outcomes(f"(game G {HEXAGON} {WIN})")


def test_three_tests_become_a_list():
    tree = parse(f"(game G {SQUARE} (lose (or (in-a-row 3) (in-a-row 4) (in-a-row 5))))")
    assert "(if (or {(is Line 3) (is Line 4) (is Line 5)}) (result Mover Loss))" in str(tree)


def test_a_board_reads_by_itself():
    assert len(ludemes.load_board(HEXAGON)) == 61
    with pytest.raises(ludemes.Unsupported, match="i-nbors"):
        ludemes.load_board("(board (tiling hex i-nbors) (shape hex) (size 5))")


@pytest.mark.parametrize(
    ("clauses", "blamed"),
    [
        (f"{SQUARE} (pieces (Stone All)) {WIN}", "pieces"),
        (f"{SQUARE} (end (White win (in-a-row 3)))", "White"),
        (f"{SQUARE} (end (All draw (in-a-row 3)))", "All"),
        (f"{SQUARE} (win (connect own-regions))", "connect"),
        (f"{SQUARE} (win (in-a-row 3 4))", "in-a-row"),
        (f"(players A B C) {SQUARE} {WIN}", "players"),
        (f"(board (tiling tri) (size 3)) {WIN}", "tiling"),
        (f"(board (tiling hex) (shape rhombus) (size 3)) {WIN}", "shape"),
        (f"(board (tiling hex) (size 3)) {WIN}", "board"),
        (f"(board (tiling hex) (shape hex) (size 3 4)) {WIN}", "size"),
    ],
)
def test_what_is_not_published_is_refused_where_it_stands(clauses, blamed):
    with pytest.raises(ludemes.Unsupported, match="published part of Ludi") as caught:
        parse(f"(game G {clauses})")
    assert caught.value.text == blamed


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"(game {SQUARE} {WIN})", "no name"),
        (f"(game G {SQUARE})", "no end rule"),
        (f"(game G {SQUARE} {SQUARE} {WIN})", "second"),
        (f"(game G (board (tiling square)) {WIN})", "a tiling and a size"),
    ],
)
def test_incomplete_games_are_explained(text, said):
    with pytest.raises(ludemes.LudemeError, match=said):
        parse(text)
