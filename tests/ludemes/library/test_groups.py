import pytest

from tests.playing import Position, labels, region, truth, value

# 5  . . . . 2
# 4  . . . . .
# 3  2 . 1 . .
# 2  1 1 . . .
# 1  1 . . . 1
#    A B C D E
STONES = {"Disc1": "A1 A2 B2 C3 E1", "Disc2": "A3 E5"}
MINE = "(= (who at:(to)) (mover))"
ENEMY = "(between if:(is Enemy (who at:(between))) (apply (remove (between))))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("(count Groups)", 3),
        ("(count Groups Orthogonal)", 4),
        (f"(count Groups Orthogonal if:{MINE})", 3),
        (f"(count Groups Orthogonal if:{MINE} min:2)", 1),
        ("(count Groups Orthogonal if:(is Empty (to)))", 1),
        ("(size Group at:0)", 4),
        ("(size Group at:0 Orthogonal)", 3),
        ("(size Group at:0 Orthogonal if:(is Occupied (to)))", 4),
        ("(size Group at:1 Orthogonal)", 18),
        ("(size Group at:1 if:(is Occupied (to)))", 0),
        ("(max (sizes Group Mover))", 4),
        ("(max (sizes Group))", 5),
        ("(size Array (sizes Group Orthogonal of:1))", 3),
        ("(size Array (sizes Group Orthogonal Mover min:2))", 1),
        ("(count Liberties at:0 Orthogonal)", 3),
        ("(count Liberties at:24)", 3),
        ("(count Liberties at:0 Orthogonal if:(= (column of:(to)) 0))", 1),
    ],
)
def test_counting(number, expected):
    assert value(number, **STONES) == expected


def test_the_sites_of_groups():
    assert region("(sites Around (sites Group at:4) Orthogonal)", **STONES) == labels("D1 E2")
    assert value("(count Sites in:(sites Group from:(sites {0 6 24}) Orthogonal))", **STONES) == 4


@pytest.mark.parametrize(("size", "expected"), [(4, False), (5, True)])
def test_all_groups(size, expected):
    assert truth(f"(all Groups if:(< (count Sites in:(sites)) {size}))", **STONES) is expected


def test_each_group_is_the_region_in_turn():
    lone = "(if (= 1 (count Sites in:(sites))) (move Remove (sites)))"
    assert Position(f"(forEach Group Orthogonal {lone})", **STONES).moves == labels("C3 E1")
    assert Position(f"(forEach Group if:(is Occupied (to)) {lone})", **STONES).moves == labels("E1 E5")


def test_territory_touches_only_one_player():
    walls = {"Disc1": "A2 B2 C1", "Disc2": "D5 E4"}
    assert value("(size Territory P1 Orthogonal)", **walls) == 2
    assert value("(size Territory P2 Orthogonal)", **walls) == 1
    assert value("(size Territory P1)", **walls) == 0


@pytest.mark.parametrize(
    ("prey", "hunters", "exception", "left"),
    [
        ("A1 A2", "B1 B2", "", ""),
        ("A1 A2", "B1", "", "A1 A2"),
        ("A1 A2", "B2", "numException:1", "A1 A2"),
        ("A1 A2", "B2 C1", "numException:1", ""),
    ],
)
def test_enclosure(prey, hunters, exception, left):
    play = f"(move Add (to (sites Empty)) (then (enclose (from (last To)) Orthogonal {ENEMY} {exception})))"
    pieces = Position(play, Disc1=hunters, Disc2=prey).play("A3").pieces
    assert {site for site, piece in pieces.items() if piece == "Disc2"} == labels(left)


def test_within_asks_for_one_kind_of_piece():
    assert truth('(is Within (id "Disc2") in:(sites Top))', **STONES)
    assert not truth('(is Within (id "Disc2") in:(sites Bottom))', **STONES)
    assert truth('(is Within (id "Disc1") at:4)', **STONES)


@pytest.mark.parametrize(("wall", "expected"), [("A3 B3 C3 D3 E3", True), ("A3 B3 C3 D3", False)])
def test_blocked(wall, expected):
    assert truth("(is Blocked {(sites Bottom) (sites Top)})", Disc2=wall) is expected


@pytest.mark.parametrize(("number", "expected"), [("4", True), ("", False)])
def test_no_chain_joins_every_side_unless_they_are_counted(number, expected):
    assert truth(f"(is Connected {number} at:0 Sides)", Disc1="A1 B2 C3 D4 E5") is expected
