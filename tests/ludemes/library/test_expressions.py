import pytest

from tests.playing import Position, labels, region, truth, value

SETTING = {
    "equipment": """(piece "Disc" Each) (piece "King" Each) (piece "Rock" Neutral) (hand Each size:2)
        (regions "Home" P1 (sites Bottom)) (regions "Home" P2 {24}) (regions "Pit" (sites {"C3"}))""",
    "Disc1": "B2 C2",
    "King1": "E1",
    "Disc2": "C3",
    "Rock0": "A5",
    "start": '(place "King2" (handSite P2) count:3) (set Score P2 4)',
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("(+ {1 (* {2 3}) (- 4) (- 9 2) (* 2 (+ 1 1))})", 14),
        ("(/ (- (score P2)) 3)", -1),
        ("(% (- (score P2)) 3)", -1),
        ("(+ (min 2 (score P2)) (max (abs -9) (score P2)))", 11),
        ("(+ {Off End Infinity})", 999_999_997),
        ("(+ {(* 100 (mover)) (* 10 (next)) (prev)})", 120),
        ("(+ {(count Moves) (count Turns) (count MovesThisTurn)})", 1),
        ('(who at:(coord "C3"))', 2),
        ("(what at:4)", 3),
        ("(who at:-1)", 0),
        ('(id "King2")', 4),
        ('(id "King" Next)', 4),
        ("(id Shared)", 3),
        ("(centrePoint)", 12),
        ("(handSite Next 1)", 28),
        ("(+ (* 10 (row of:13)) (column of:13))", 23),
        ("(count Steps 0 24)", 4),
        ("(count Steps Orthogonal 0 (sites Occupied by:Next))", 4),
        ("(count Pieces)", 8),
        ("(count Pieces Mover)", 3),
        ("(count Pieces Enemy)", 4),
        ('(count Pieces All "King")', 4),
        ("(count Pieces of:1 in:(sites Inner))", 2),
        ("(count Pieces Mover if:(is Even (site)))", 2),
        ("(count Sites in:(sites Empty))", 20),
        ("(count at:(handSite P2))", 3),
        ("(count in:(sites Row 1))", 2),
    ],
)
def test_numbers(number, expected):
    assert value(number, **SETTING) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("(and {True (or False (not False)) (xor True False) (or {False True})})", True),
        ("(and (is Empty 0) (if (is Empty 4) True))", False),
        ("(and {(< 1 2) (<= 2 2) (> 3 2) (>= 2 2) (!= 1 2) (= 2 Next) (is Odd -3) (is Even 0)})", True),
        ("(or (is Empty -1) (is Occupied -1))", False),
        ("(!= (phase of:0) (phase of:1))", True),
        ("(is Empty (handSite Mover))", True),
        ("(is Full)", False),
        ("(and {(is Mover 1) (is Next P2) (is Friend Mover) (is Enemy Shared) (is Active 2)})", True),
        ("(or {(is Enemy 0) (is Prev 1) (is Friend 2) (is Active 3)})", False),
        ("(is In {0 4} (sites Mover))", True),
        ("(is In {0 24} (sites Mover))", False),
        ("(= (sites Row 0) (sites Bottom))", True),
        ("(!= (sites Row 0) (sites Left))", True),
        ("(all Sites (sites Row 3) if:(is Empty (site)))", True),
        ("(all Sites (sites Top) if:(is Empty (site)))", False),
        ("(no Pieces Next in:(sites Outer))", True),
        ('(no Pieces Mover "King")', False),
        ("(can Move (move Remove 0))", False),
        ("(can Move (move Remove 4))", True),
    ],
)
def test_conditions(condition, expected):
    assert truth(condition, **SETTING) is expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sites", "expected"),
    [
        ("(sites Corners)", "A1 A5 E1 E5"),
        ("(sites Side E)", "E1 E2 E3 E4 E5"),
        ("(intersection (sites Column (mover)) (sites Phase 0))", "B2 B4"),
        ("(sites {(mover) -1 7})", "B1 C2"),
        ("(sites Next)", "E5"),
        ('(sites P2 "Home")', "E5"),
        ('(sites "Pit")', "C3"),
        ("(sites Hand Next)", "#27 #28"),
        ("(sites Occupied by:Mover)", "B2 C2 E1"),
        ('(sites Occupied by:All component:"King")', "E1 #27"),
        ("(sites Occupied by:NonMover)", "C3 A5 #27"),
        ("(difference (sites Row 1) (sites Empty))", "B2 C2"),
        ("(difference (sites Corners) 0)", "A5 E1 E5"),
        ("(union {(sites Centre) (sites Next) (sites Occupied by:Neutral)})", "C3 E5 A5"),
        ("(intersection {(sites Top) (sites Empty) (sites Corners)})", "E5"),
        ("(if (is Empty 4) (sites Top) (sites Centre))", "C3"),
        ("(forEach (sites Bottom) if:(is Odd (site)))", "B1 D1"),
        ("(expand origin:0)", "A1 A2 B1 B2"),
        ("(expand (sites Occupied by:Neutral) steps:2 S)", "A5 A4 A3"),
        ("(sites Around 0 distance:2)", "A3 C1 C3"),
        ("(sites Around 12 Own)", "B2 C2"),
        ("(sites Around 7 Enemy includeSelf:True)", "C2 C3"),
        ("(sites Around (sites {6 7}) Empty Orthogonal if:(> (to) (from)))", "B3 D2"),
    ],
)
def test_regions(sites, expected):
    assert region(sites, **SETTING) == labels(expected)


def test_setting_up_counts_as_the_last_move():
    assert value("(last To)") == -1
    assert value("(last To)", Disc1="C3") == 12


def test_turns_and_moves_are_counted_apart():
    tally = "(set Score P1 (+ {(* 100 (count Moves)) (* 10 (count Turns)) (count MovesThisTurn)}))"
    play = f"(move Add (to (sites Empty)) (then (and {tally} (if (is Odd (count Moves)) (moveAgain)))))"
    assert Position(play).play("A1 A2 A3 A4").scores[0] == 421


def test_other_kinds_of_site_have_their_own_pieces():
    position = Position("(move Add (to Vertex (sites Empty Vertex)))", board="(square 2)", Disc2="A1")
    assert len(position.state.moves()) == 9
    pieces = position.state.play(position.state.moves()[0]).pieces()
    assert [(str(piece.kind), piece.site, piece.name) for piece in pieces] == [
        ("Cell", 0, "Disc2"),
        ("Vertex", 0, "Disc1"),
    ]
