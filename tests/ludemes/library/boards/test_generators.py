from collections import Counter

import pytest

from ludemes import LudemeError, load_board


def on(graph, kind="Cell"):
    return load_board(f"(board {graph} use:{kind})")


def cells_by_sides(graph):
    board = on(graph)
    return Counter(len(board.incident(cell, "Vertex")) for cell in range(len(board)))


def joined(board, site):
    return set(board.neighbours(site, "Orthogonal"))


@pytest.mark.parametrize(
    ("graph", "cells"),
    [
        ("(tiling T3464 1)", {6: 1, 4: 6, 3: 6}),
        ("(tiling T3464 1 2)", {6: 2, 4: 11, 3: 10}),
        ("(tiling T488 2 3)", {8: 6, 4: 2}),
        ("(tiling T488 (poly {{0 0} {0 3} {3 3} {3 0}}))", {8: 4, 4: 1}),
        ("(tiling T3636 2)", {6: 7, 3: 12}),
        ("(tiling T3636 {2})", {6: 7, 3: 12}),
        ("(tiling T31212 2)", {12: 7, 3: 12}),
        ("(tiling T4612 2)", {12: 7, 6: 6, 4: 12}),
        ("(tiling T33336 1)", {6: 1, 3: 18}),
        ("(tiling T33344 2)", {4: 4, 3: 4}),
        ("(tiling T33434 1)", {4: 4, 3: 8}),
        ("(tiling T333333_33434 1)", {6: 1, 4: 6, 3: 6}),
        ("(brick 2)", {6: 5}),
        ("(brick 2 trim:True)", {6: 3, 4: 2}),
        ("(brick Diamond 3)", {6: 9}),
        ("(brick Spiral 2)", {6: 4, 4: 1}),
        ("(celtic 2)", {4: 5, 3: 8}),
        ("(quadhex 2)", {4: 24}),
        ("(quadhex 2 thirds:True)", {4: 24, 6: 3, 3: 1}),
        ("(concentric {4 4})", {3: 4, 4: 4}),
        ("(concentric Target rings:3)", {8: 3}),
        ("(concentric Square rings:2)", {8: 1, 6: 4}),
        ("(regular 5)", {5: 1}),
        ("(repeat 2 2 step:{{1 0} {0.5 1}} (poly {{0 0} {0.5 1} {1 0}}))", {3: 5}),
        ("(graph vertices:{{0 0} {1 0} {1 1} {0 1}} edges:{{0 1} {1 2} {2 3} {3 0} {0 2} {2 0}})", {3: 2}),
    ],
)
def test_cells_have_the_right_shapes(graph, cells):
    assert cells_by_sides(graph) == cells


def test_a_morris_board_is_numbered_in_rows_and_joined_at_midpoints():
    board = on("(concentric Square rings:3)", "Vertex")
    assert (len(board), joined(board, 0), joined(board, 4)) == (24, {1, 9}, {1, 3, 5, 7})
    assert joined(on("(concentric Square rings:3 joinCorners:True)", "Vertex"), 0) == {1, 3, 9}


def test_a_wheel_has_a_hub_and_a_negative_ring_has_no_rim():
    wheel = on("(concentric {1 4 4})", "Vertex")
    assert (joined(wheel, 0), joined(wheel, 1)) == ({1, 2, 3, 4}, {0, 2, 4, 5})
    assert wheel.steps(1, "Out") == (5,)
    assert joined(on("(concentric {1 -4 4})", "Vertex"), 1) == {0, 5}


def test_a_wedge_is_numbered_from_its_apex():
    board = on("(wedge 3)", "Vertex")
    assert [board.position(site)[:2] for site in (0, 1, 6)] == [(2, 2), (1, 1), (4, 0)]
    assert (joined(board, 0), joined(board, 2)) == ({1, 2, 3}, {0, 1, 3, 5})


def test_a_star_joins_its_lowest_points_to_its_top():
    assert joined(on("(regular Star 5)", "Vertex"), 4) == {0, 1}


def test_a_spiral_is_one_path_and_can_be_mirrored():
    right, left = (on(f"(spiral turns:3 sites:20 clockwise:{way})", "Vertex") for way in (True, False))
    assert [joined(right, site) for site in (0, 7, 19)] == [{1}, {6, 8}, {18}]
    assert right.position(5)[0] == -left.position(5)[0] != 0


def test_mancala_stores_come_first_and_last():
    board = load_board("(mancalaBoard 2 6)")
    assert (len(board), joined(board, 0), joined(board, 13)) == (14, {1, 7}, {6, 12})
    assert joined(load_board("(mancalaBoard 3 4 store:None)"), 5) == {1, 4, 6, 9}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("(board (tiling T4612 400))", "over the limit"),
        ("(board (brick 0))", "side of 0"),
        ("(board (celtic 400))", "over the limit"),
        ("(board (quadhex 400))", "over the limit"),
        ("(board (concentric Square))", "how many rings"),
        ("(board (concentric sides:2 rings:2))", "2 sides"),
        ("(board (concentric Target rings:2) use:Vertex)", "only cells"),
        ("(board (wedge 3 1))", "1 column"),
        ("(board (spiral turns:2 sites:9))", "cannot be spread"),
        ("(board (graph vertices:{{0 0} {1 0}} edges:{{0 2}}))", "cannot join"),
        ("(board (graph vertices:{{0}}))", "two or three numbers"),
        ("(mancalaBoard 7 3)", "7 rows"),
        ("(surakartaBoard (hex 3))", "cannot be fitted"),
        ("(surakartaBoard (square 6) loops:9)", "do not fit"),
    ],
)
def test_bad_boards_are_explained(text, complaint):
    with pytest.raises(LudemeError, match=complaint):
        load_board(text)
