"""The pairings of a board's sites that copying may use."""

import pytest

import ludemes
from evolve.judge.attacks import pairings


@pytest.mark.parametrize(
    "text", ["(square 6)", "(square 5)", "(hex 4)", "(tri Hexagon 2)", "(rectangle 1 8)"]
)
def test_a_pairing_is_its_own_inverse_and_leaves_one_site_at_most(text):
    board = ludemes.load_board(text)
    found = pairings.of_graph(board) + pairings.shifts(board)
    assert found
    for images, _ in found:
        assert [images[image] for image in images] == list(range(len(images)))
        assert sum(site == image for site, image in enumerate(images)) <= 1


def test_rows_are_exchanged_with_their_neighbours_or_with_the_other_half():
    found = {images for images, _ in pairings.shifts(ludemes.load_board("(square 4)"))}
    assert {tuple(site ^ step for site in range(16)) for step in (1, 2, 4, 8)} <= found


def test_equal_areas_are_paired_wherever_they_lie():
    area = "(remove (square 3) cells:{1})"
    board = ludemes.load_board(f"(merge {area} (shift 5 1 (rotate 30 {area})))")
    images = pairings.of_graph(board)[0].images
    assert sorted(images[:8]) == list(range(8, 16))
    for site in range(16):
        moved = {images[other] for other in board.neighbours(site, "Orthogonal")}
        assert moved == set(board.neighbours(images[site], "Orthogonal"))


def test_a_lopsided_board_has_no_pairing():
    board = ludemes.load_board("(remove (square 4) cells:{1 6})")
    assert pairings.of_graph(board) == pairings.shifts(board) == []
