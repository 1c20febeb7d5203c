import pytest

from tests.playing import Position, labels, region, value

FACING = "{(player N) (player S)}"


def steps(direction, **parts):
    return region(f"(sites Direction from:12 {direction} distance:1)", players=FACING, **parts)


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        ("(union Orthogonal NE)", "C4 D3 C2 B3 D4"),
        ("(difference Orthogonal Forward)", "C4 D3 B3"),
        ("(if (is Mover P1) Forward W)", "C2"),
        ("(if (is Mover P2) Forward (directions {FL FR}))", "B2 D2"),
        ("(directions Cell from:0 to:18)", "D4"),
        ("(directions Cell from:0 to:7)", ""),
        ("(directions Random Orthogonal num:9)", "C4 D3 C2 B3"),
    ],
)
def test_directions_of_a_piece_that_faces_south(direction, expected):
    assert steps(direction, Disc2="C3") == labels(expected)


def test_random_directions_are_distinct():
    drawn = steps("(directions Random Diagonal num:3)")
    assert len(drawn) == 3
    assert drawn < labels("B2 B4 D2 D4")


def test_rotation_turns_a_piece_clockwise():
    assert steps("Forward", start='(place "Disc1" 12 rotation:3)') == labels("D2")


@pytest.mark.parametrize(("way", "expected"), [("SameDirection", "C3"), ("OppositeDirection", "A1")])
def test_directions_of_the_last_move(way, expected):
    step = "(forEach Piece (move Step {} (to if:(is Empty (to)))) (then (moveAgain)))"
    position = Position(f"(if (= 0 (count Moves)) {step.format('')} {step.format(way)})", Disc1="A1")
    assert position.play("A1-B2").targets == labels(expected)


@pytest.mark.parametrize(
    ("ahead", "expected"),
    [("12", 7), ("12 steps:2 E", 14), ("12 steps:3 E", 12), ("-2 E", -1), ("12 (directions {W E})", 11)],
)
def test_ahead(ahead, expected):
    assert value(f"(ahead {ahead})", players=FACING, Disc2="C3") == expected


def test_ahead_continues_the_move_being_considered():
    push = "(forEach Piece (move Step (to if:(is Occupied (ahead (to) SameDirection)))))"
    assert Position(push, Disc1="C3", Disc2="E5 A3").targets == labels("D4 B3")
