import pytest

from tests.playing import labels, region, truth, value


def listed(numbers, **parts):
    """A short list of digits."""
    digits = " ".join(f"(* {10**at} (+ 1 (arrayValue {numbers} index:{at})))" for at in range(7))
    return [int(digit) - 1 for digit in reversed(str(value(f"(+ {{ {digits} }})", **parts)).lstrip("0"))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ("(array {3 1 3})", [3, 1, 3]),
        ("(array (sites {3 1 3}))", [1, 3]),
        ("(array (sites Around 0))", [1, 5, 6]),
        ("(regions {4 2})", [4, 2]),
        ("(union {1 1 2} {2 3 3})", [1, 1, 2, 3]),
        ("(union {{2} {1 2} (array {4})})", [2, 1, 4]),
        ("(intersection {1 2 3} {3 3 4 1})", [3, 3, 1]),
        ("(intersection {{1 2 3} {3 3 4 1}})", [1, 3]),
        ("(difference {1 2 1 3 1} {1 3 1 4})", [2, 1]),
        ("(difference {1 2 1} 1)", [2, 1]),
        ("(if (is Mover P1) {1} {2 3})", [1]),
        ("(if (is Mover P2) {1})", []),
        ("(results from:(sites {1 2}) to:(sites {(from) 4}) (+ (from) (to)))", [2, 5, 4, 6]),
        ("(rotations {E N W})", [2, 0, 6]),
        ("(rotations Orthogonal)", [0, 2, 4, 6]),
    ],
)
def test_lists(numbers, expected):
    assert listed(numbers) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "alone", "in_teams"),
    [
        ("All", [0, 1, 2, 3, 4], [0, 1, 2, 3, 4]),
        ("NonMover", [0, 2, 3], [0, 2, 3]),
        ("Enemy", [2, 3], [2]),
        ("Enemy of:2", [1, 3], [3]),
        ("Friend", [1], [1, 3]),
        ("Ally", [], [3]),
        ("Team1", [1], [1, 3]),
        ("All if:(is Odd (player))", [1, 3], [1, 3]),
    ],
)
def test_players(players, alone, in_teams):
    assert listed(f"(players {players})", players="3") == alone
    teams = "(set Team 1 {P1 P3}) (set Team 2 {P2})"
    assert listed(f"(players {players})", players="3", start=teams) == in_teams


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("(size Array {4 4})", 2),
        ("(arrayValue {4 5} index:2)", -1),
        ("(count Value 4 in:{4 5 4})", 2),
        ("(+ (array {4 5}))", 9),
        ("(* (array {4 5}))", 20),
        ("(* (difference {4} 4))", 0),
        ("(min {4 -5 2})", -5),
        ("(max {-4 -5})", -4),
        ("(max (difference {4} 4))", -1),
        ("(^ 3 4)", 81),
        ("(^ (- (mover) 3) 3)", -8),
        ("(^ (+ (mover) 1) 40)", 2**31 - 1),
        ("(^ (+ (mover) 1) -1)", 0),
        ("(^ (- (mover)) 41)", -1),
        ("(toInt (toBool 7))", 1),
        ("(toInt -2.7)", -2),
    ],
)
def test_numbers(number, expected):
    assert value(number) == expected


def test_conditions_and_regions_from_lists():
    assert truth("(is In {-1 2} (array {2 -1}))")
    assert not truth("(is In {1 2} (array {2 -1}))")
    assert truth("(all Values {2 4} if:(is Even (value)))")
    assert not truth("(all Values {2 3} if:(is Even (value)))")
    assert region("(sites (array {1 -1 5}))") == labels("B1 A2")
