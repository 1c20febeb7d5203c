import pytest

from tests.playing import Position, value

PIECES = '(piece "Disc" Each) (piece "Dot" Neutral)'
STACKS = """(place Stack items:{"Disc1" "Dot0" "Disc1"} 6) (place Stack "Disc2" 6 state:2 rotation:3 value:4)
    (place Stack "Disc2" 2 state:1)"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("(who at:6)", 2),
        ("(who at:6 level:1)", 0),
        ("(what at:6)", 1),
        ("(what at:6 level:-1)", 2),
        ("(what at:6 level:9)", 0),
        ("(state at:6)", 2),
        ("(state at:6 level:0)", 0),
        ("(rotation at:6 level:3)", 3),
        ("(value Piece at:6)", 4),
        ("(size Stack at:6)", 4),
        ("(size Stack in:(sites Board))", 5),
        ("(size Stack)", 1),
        ("(topLevel at:6)", 3),
        ("(topLevel at:7)", 0),
        ("(count Stack at:6 if:(= 1 (who at:(to) level:(level))))", 2),
        ("(count Stack to:(sites Board) stop:(= 0 (who at:(to) level:(level))))", 2),
        ("(count Stack FromTop at:6 stop:(= 0 (who at:(to) level:(level))))", 2),
        ("(where 3)", 6),
        ('(where "Disc" P2)', 6),
        ('(where "Disc" P2 state:2)', 6),
        ("(where Level 1 at:6)", 2),
        ("(where Level 1 at:6 fromTop:False)", 0),
        ('(where Level "Dot" Neutral at:6)', 1),
        ('(where Level "Disc" P2 state:1 at:6)', -1),
    ],
)
def test_stacks(number, expected):
    assert value(number, equipment=PIECES, start=STACKS) == expected


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("(what at:6 level:3)", 2),
        ("(rotation at:6)", 3),
        ("(value Piece at:6)", 4),
        ('(where "Disc" Next)', 6),
        ('(where "Disc" Mover)', -1),
        ("(where 0)", -1),
    ],
)
def test_flat_sites(number, expected):
    start = '(place "Disc2" 6 rotation:3 value:4) (place "Disc1" (handSite P1))'
    assert value(number, equipment=f"{PIECES} (hand Each)", start=start) == expected


def test_measuring_a_stack_makes_sites_stack():
    assert value("(size Stack at:1)", start='(place "Disc1" 1) (place "Disc2" 1)') == 2


@pytest.mark.parametrize(
    ("board", "hand", "expected"),
    [("(square 5)", "", [9, 7]), ("(board (square 5) use:Vertex)", "(hand Each)", [9, 3])],
)
def test_where_goes_by_order_of_arrival(board, hand, expected):
    play = """(move Remove 9 (then (set Score P2 (where "Disc" P1))))"""
    parts = {"board": board, "equipment": PIECES + hand, "start": '(place "Disc1" {9 3 7})'}
    assert [value('(where "Disc" P1)', **parts), Position(play, **parts).play("E2").scores[1]] == expected
