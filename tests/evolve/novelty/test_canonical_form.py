import pytest

from evolve.novelty.canonical_form import canonical_form
from evolve.novelty.variants import variants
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
    ],
)
def test_size_and_set_up_do_not_make_a_new_game(placement, change):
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
        {"end": WIN.replace("4", "5")},
        {"end": WIN.replace("Win", "Loss")},
    ],
)
def test_tiling_and_rules_do(placement, change):
    assert sketch(placement(**{"end": WIN} | change)) != sketch(placement(WIN))


def test_sides_to_be_joined_count_only_by_which_are_opposite(placement):
    def joining(*sides):
        regions = "(regions P1 {{(sites Side {}) (sites Side {})}}) (regions P2 {{(sites Side {}) (sites Side {})}})"
        text = placement("(if (is Connected Mover) (result Mover Win))")
        return sketch(text.replace("(piece", regions.format(*sides) + " (piece"))

    assert joining("N", "S", "E", "W") == joining("NW", "SE", "NE", "SW")
    assert joining("N", "S", "E", "W") not in (joining("N", "E", "S", "W"), joining("N", "S", "N", "S"))


def test_a_bare_table_is_a_board(placement):
    game = placement("(if (is Line 4) (result Mover Win))")
    small, large, hexagonal = (
        parse_node(game.replace("(board (square 5))", f"(boardless {grid})"))
        for grid in ("Square 9", "Square 21", "Hexagonal 9")
    )
    assert canonical_form(small) == canonical_form(large) != canonical_form(hexagonal)
    assert small in variants(parse_node(game), [small])
