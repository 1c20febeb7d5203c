"""The rotations and reflections of boards."""

import pytest

import ludemes
from engine.board import symmetries


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("(square 1)", 1),
        ("(square 8)", 8),
        ("(square 19)", 8),
        ("(rectangle 6 7)", 4),
        ("(rectangle 1 5)", 2),
        ("(hex 5)", 12),
        ("(hex Diamond 6)", 4),
        ("(hex Triangle 7)", 6),
        ("(tri Hexagon 3)", 12),
        ("(rotate 17 (square 4))", 8),
        ("(tiling T3464 2)", 12),
        ("(remove (square 4) cells:{0})", 2),
        ("(remove (square 4) cells:{1})", 1),
        ("(board (concentric Square rings:3) use:Vertex)", 8),
        ("(board (square 4 pyramidal:True) use:Vertex)", 8),
        ("(board (square 3) use:Edge)", 8),
        ("(board (add (square 3) edges:{{0 4}}) use:Vertex)", 2),
    ],
)
def test_the_symmetries_of_a_board_are_a_group_that_keeps_adjacency(text, count):
    board = ludemes.load_board(text)
    found = symmetries(board)
    group, sites = {each.images for each in found}, range(len(board))
    assert len(group) == len({each.name for each in found}) == count
    assert found[0] == ("the identity", tuple(sites))
    assert all(tuple(one[site] for site in other) in group for one in group for other in group)
    for images in group:
        for site in sites:
            moved = {images[other] for other in board.neighbours(site, "Adjacent")}
            assert moved == set(board.neighbours(images[site], "Adjacent"))


def test_a_name_says_where_a_site_goes():
    board = ludemes.load_board("(square 8)")
    assert {name: board.label(images[board.site_at("B1")]) for name, images in symmetries(board)} == {
        "the identity": "B1",
        "a quarter turn anticlockwise": "H2",
        "a half turn": "G8",
        "a quarter turn clockwise": "A7",
        "the mirror from top to bottom": "B8",
        "the mirror in the rising diagonal": "A2",
        "the mirror from left to right": "G1",
        "the mirror in the falling diagonal": "H7",
    }
