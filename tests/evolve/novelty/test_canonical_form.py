import pytest

from evolve.novelty.canonical_form import canonical_form
from ludemes.syntax import parse, parse_node

WIN = "(if (is Line 4) (result Mover Win))"


def sketch(text):
    return canonical_form(parse(text).game)


@pytest.mark.parametrize(
    "change",
    [
        {"board": "(square 7)"},
        {"board": "(rotate 45 (rectangle 4 6))"},
        {"board": "(dual (square 7))"},
        {"before": "(meta (swap))"},
        {"end": WIN.replace("Mover Win", "Next Loss")},
        {"before": '(start (place "Disc2" 3))'},
        {"end": f"{{{WIN}}}"},
        {"end": WIN.replace("4", "5 Orthogonal exact:True")},
    ],
)
def test_size_numbers_directions_and_set_up_do_not_make_a_new_game(placement, change):
    assert sketch(placement(**{"end": WIN} | change)) == sketch(placement(WIN))


def test_names_do_not_make_a_new_game(placement):
    text = placement(WIN, play='(move Add (piece "Disc1") (to (sites Empty)))')
    assert sketch(text.replace("Disc", "Ball").replace("Test", "Other")) == sketch(text)
    assert sketch(text.replace("Disc1", "Disc2")) == sketch(text)
    assert sketch(text.replace("Disc1", "Disc0")) != sketch(text)


@pytest.mark.parametrize(
    "change",
    [
        {"board": "(hex 5)"},
        {"board": "(subdivide (square 5))"},
        {"board": "(wrap Torus (square 5))"},
        {"board": "(square 5) use:Vertex"},
        {"end": WIN.replace("Line 4", "Loop")},
        {"end": WIN.replace("Win", "Loss")},
    ],
)
def test_tiling_and_rules_do(placement, change):
    assert sketch(placement(**{"end": WIN} | change)) != sketch(placement(WIN))


def test_the_order_of_alternatives_does_not_count_and_that_of_endings_does(placement):
    either = "(if (or {} {}) (result Mover Win))"
    tests, loss = ["(is Loop)", "(is Line 4)"], "(if (is Line 3) (result Mover Loss))"
    assert sketch(placement(either.format(*tests))) == sketch(placement(either.format(*tests[::-1])))
    assert sketch(placement(f"{{{WIN} {loss}}}")) != sketch(placement(f"{{{loss} {WIN}}}"))


def test_a_bare_table_is_a_board(placement):
    game = placement("(if (is Line 4) (result Mover Win))")
    small, large, hexagonal = (
        parse_node(game.replace("(board (square 5))", f"(boardless {grid})"))
        for grid in ("Square 9", "Square 21", "Hexagonal 9")
    )
    assert canonical_form(small) == canonical_form(large) != canonical_form(hexagonal)
