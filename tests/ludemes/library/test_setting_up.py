from collections import Counter

import pytest

from engine import RuleFault
from ludemes import LudemeError
from tests.playing import Position, labels, load, region, value

PIECES = '(piece "Disc" Each) (piece "Dot" Neutral)'
HANDS = f"{PIECES} (hand Each size:2)"


def stacks(start, equipment=PIECES, seed=0):
    found = {}
    for piece in load(start=start, equipment=equipment).start(seed).pieces():
        found.setdefault(piece.site, []).append(piece.name)
    return found


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ('(place Stack "Disc1" 3 count:2)', {3: ["Disc1"] * 2}),
        ('(place Stack items:{"Disc1" "Dot0"} coord:"B1" count:2)', {1: ["Disc1", "Disc1", "Dot0", "Dot0"]}),
        ('(place Stack "Dot0" (sites {4 2}) counts:{1 3})', {2: ["Dot0"], 4: ["Dot0"] * 3}),
        ('(place Stack "Dot0" (sites {4 2}) count:2)', {2: ["Dot0"] * 2, 4: ["Dot0"] * 2}),
        ('(place Stack "Disc2" "Hand2")', {27: ["Disc2"], 28: ["Disc2"]}),
        ('(place Stack items:{"Disc2" "Dot0"} "Hand2" 1)', {28: ["Disc2", "Dot0"]}),
        ('(place Stack "Disc1" 0) (place "Dot0" 0 count:3)', {0: ["Disc1", "Dot0"]}),
    ],
)
def test_stacks_are_piled_from_the_bottom(start, expected):
    assert stacks(start, HANDS) == expected


def test_a_stack_that_ludii_cannot_place_is_flagged():
    assert "Ludii fails" in load(start='(place Stack "Disc1" coord:"A1")').warnings[0]
    assert not load(start='(place Stack "Disc1" 0)').warnings


def test_heights_must_match_the_region():
    with pytest.raises(RuleFault, match="counts"):
        load(start='(place Stack "Disc1" (sites Top) counts:{1 2})').start()


@pytest.mark.parametrize(
    "start",
    [
        '(place Random {(count "Disc1" 2) (count "Dot0" 1)} 0)',
        '(place Random {"Disc1" "Dot0"} count:{2 1} 0)',
    ],
)
def test_a_shuffled_stack_comes_in_every_order(start):
    game = load(start=start, equipment=PIECES)
    orders = Counter(tuple(piece.name for piece in game.start(seed).pieces()) for seed in range(150))
    assert {order.index("Dot0") for order in orders} == {0, 1, 2}
    assert all(sorted(order) == ["Disc1", "Disc1", "Dot0"] and times > 25 for order, times in orders.items())


def test_scattered_pieces_take_empty_sites_while_there_are_any():
    game = load(
        start='(place "Dot0" 0) (place Random (sites Bottom) {"Disc1" "Disc2"} count:3)', equipment=PIECES
    )
    starts = [{piece.site: piece.name for piece in game.start(seed).pieces()} for seed in range(30)]
    assert all(Counter(start.values()) == {"Dot0": 1, "Disc1": 3, "Disc2": 1} for start in starts)
    assert {site for start in starts for site in start if start[site] == "Disc2"} == {1, 2, 3, 4}
    assert game.start(7) == game.start(7)


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("(set P2 {0 1})", {"A1": "Disc2", "B1": "Disc2"}),
        ('(set Neutral coord:"C3")', {"C3": "Dot0"}),
        ("(set Count 4 to:(sites {0 1}))", {"A1": "Dot0*4", "B1": "Dot0*4"}),
        ('(forEach Value min:1 max:2 (place "Dot0" (value)))', {"B1": "Dot0", "C1": "Dot0"}),
        ("(forEach Player (set Player (* 5 (player))))", {"A2": "Disc1", "A3": "Disc2"}),
        ("(forEach {2 9} (set Player (player)))", {"C1": "Disc2"}),
        ('(forEach Site (sites Bottom) if:(< 3 (site)) (place "Dot0" (site)))', {"E1": "Dot0"}),
    ],
)
def test_setting_sites(start, expected):
    assert Position(start=start, equipment=PIECES).pieces == expected


def test_counted_pieces_have_no_owner():
    assert value("(who at:3)", start="(set Count 2 at:3)") == 0


def test_costs_are_summed():
    start = "(set Cost 3 to:(sites Top)) (set Cost 10 at:24)"
    assert [value(cost, start=start) for cost in ("(cost at:0)", "(cost in:(sites Top))")] == [0, 22]


def test_a_site_can_be_given_a_phase():
    start = "(set Phase 3 at:0)"
    assert [value(f"(phase of:(+ (mover) {offset}))", start=start) for offset in (-1, 0)] == [3, 1]


def test_opening_sites_stay_when_pieces_move():
    play = "(if (= 0 (count Moves)) (move (from 1) (to 2)) (move Add (to (sites Start (piece 1)))))"
    assert Position(play, Disc1="B1 E5", Disc2="A1").play("B1-C1").targets == labels("B1 E5")
    assert region("(sites Start (piece 0))") == set()


@pytest.mark.parametrize(
    ("players", "equipment", "names"),
    [
        ("1", PIECES, ["Disc", "Dot0"]),
        ("3", '(piece "Disc" Each) (piece "Ring" Shared)', ["Disc1", "Disc2", "Disc3", "Ring"]),
        ("2", "", ["Ball11", "Ball22"]),
        ("2", '(piece "Ring" P3) (die "Die" P1 numFaces:6) (tile "Square")', ["Ring3", "Die", "Square"]),
    ],
)
def test_pieces_are_named_and_numbered_as_in_ludii(players, equipment, names):
    numbers = [value(f'(id "{name}")', players=players, equipment=equipment) for name in names]
    assert numbers == list(range(1, len(names) + 1))


def test_equipment_of_an_absent_player_is_flagged():
    assert "no P3" in load(equipment='(piece "Disc" Each) (hand P3)').warnings[0]
    with pytest.raises(LudemeError, match="Mover cannot own"):
        load(equipment='(piece "Disc" Mover)')


def test_large_stacks_hold_hundreds():
    board = "(board (square 3) largeStack:True)"
    assert value("(size Stack at:1)", board=board, start='(place Stack "Disc1" 1 count:400)') == 400
