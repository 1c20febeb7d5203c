import pytest

from tests.playing import Position, labels, region, truth, value

PIECES = {"Disc1": "C3 A1", "Disc2": "C5 D3"}
HANDS = {"equipment": '(piece "Disc" Each) (hand Each size:2)', "start": '(place "Disc1" 26 count:3)'}
STACKS = {
    "equipment": '(piece "Disc" Each) (piece "Ring" Each)',
    "start": '(place Stack items:{"Ring1" "Disc2"} 0) (place Stack items:{"Ring1" "Disc1" "Disc1"} 1)',
}
OVER_EMPTY = "(step Orthogonal (to if:(is Empty (to))))"


def numbers(sites, **parts):
    """For sites that are not on the board, or not of its kind."""
    members = value(f"(+ (results from:{sites} to:0 (^ 2 (from))))", **parts)
    return {site for site in range(31) if members >> site & 1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sites", "expected"),
    [
        ("(sites Direction from:12 (directions {N E}))", "C4 C5 D3 E3"),
        ("(sites Direction from:12 (directions {N E}) included:True stop:(is Occupied (to)))", "C3 C4"),
        ("(sites Direction from:12 E stop:(is Occupied (to)) stopIncluded:True)", "D3"),
        ("(sites Between from:0 to:24 toIncluded:True cond:(is Empty (between)))", "B2 D4 E5"),
        ("(sites Between Orthogonal from:0 to:24)", ""),
        ("(sites LineOfSight at:12)", "A1 C5 D3"),
        ("(sites LineOfSight Empty at:12 Orthogonal)", "C4 C2 C1 B3 A3"),
        ("(sites LineOfSight Farthest at:12 Orthogonal)", "C4 C1 A3"),
        ("(sites 0 {{F F R F} {F F L F}})", "B3 C2"),
        ("(sites 12 {{F R F}} rotations:False)", "D4"),
        ("(sites Distance Orthogonal from:0 (range 0 1))", "A1 A2 B1"),
        (f"(sites Distance {OVER_EMPTY} from:14 (exact 2))", "E1 D2 D4 E5"),
        ("(sites Around 13 NotOwn)", ""),
        ("(sites Around 17 NotOwn)", "C5 D3"),
        ("(sites Around 17 NotEnemy)", "C3"),
        ("(sites Incident Cell of:Cell at:17 Next)", "C5"),
        ("(sites Incident Cell of:Vertex at:7)", "A1 B1 A2 B2"),
        ("(sites Occupied by:All component:2)", "C5 D3"),
        ("(forEach of:(sites Occupied by:Mover) (sites {(+ 1 (site))}))", "B1 D3"),
        ("(forEach (players Enemy) (sites Occupied by:Player))", "C5 D3"),
    ],
)
def test_regions(sites, expected):
    assert region(sites, **PIECES) == labels(expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (f"(count Steps {OVER_EMPTY} 14 11)", 5),
        (f"(count Steps {OVER_EMPTY} 14 12)", 1_000_000_000),
        ("(count Steps (step Forward (to if:True)) newRotation:(+ 2 (value)) 12 18)", 2),
        ("(count Neighbours at:0)", 3),
        ("(count Orthogonal in:(sites {1 12}))", 3),
        ("(count Diagonal at:99)", -1),
        ("(+ {(count Cells) (count Vertices) (count Edges) (count Players) (count Phases)})", 124),
        ("(coord row:1 column:3)", 8),
        ("(coord row:1 column:5)", -1),
        ("(regionSite (sites Occupied by:All) index:2)", 13),
        ("(regionSite (sites Top) index:5)", -1),
        ("(regionSite (sites Edge (edge 7 8)) index:1)", 8),
        ("(edge 0 7)", -1),
        ("(count Sites in:(sites Horizontal))", 30),
    ],
)
def test_numbers(number, expected):
    assert value(number, **PIECES) == expected


def test_rows_columns_and_layers():
    assert value("(+ (* 10 (count Rows)) (count Columns Vertex))", board="(rectangle 2 3)") == 24
    pyramid = "(board (square 3 pyramidal:True) use:Vertex)"
    assert value("(count Sites in:(sites Layer 1))", board=pyramid) == 4
    assert value("(layer of:(regionSite (sites Layer 2) index:0))", board=pyramid) == 2


def test_a_players_side_is_the_one_they_face():
    assert region("(sites Side Next)", players="{(player N) (player E)}") == labels("E1 E2 E3 E4 E5")


def test_containers():
    assert numbers("(sites Occupied by:Mover)", Disc1="B1", **HANDS) == {1, 26}
    assert numbers('(sites Occupied by:Mover container:"Board")', Disc1="B1", **HANDS) == {1}
    assert numbers('(sites Occupied by:Mover container:"Hand")', Disc1="B1", **HANDS) == {26}
    assert numbers("(sites Empty (mover))", **HANDS) == {25}
    assert value('(count Sites "Hand2")', **HANDS) == 2
    assert value("(count Pieces Mover)", **HANDS) == 3
    assert value("(count Pieces Cell Mover)", **HANDS) == 0


@pytest.mark.slow
def test_stacks():
    assert numbers("(sites Occupied by:P1)", **STACKS) == {1}
    assert numbers("(sites Occupied by:P1 top:False)", **STACKS) == {0, 1}
    assert numbers('(sites Occupied by:P1 component:"Ring")', **STACKS) == {1}
    assert numbers("(forEach Level at:1 if:(= 1 (what at:1 level:(level))))", **STACKS) == {1, 2}
    assert numbers("(forEach Level at:1 startAt:1)", **STACKS) == {0, 1}
    assert value("(count Pieces P1)", **STACKS) == 4
    assert value("(count Pieces P1 if:(= 0 (level)))", **STACKS) == 2
    assert not truth('(no Pieces P1 "Ring")', **STACKS)
    assert truth("(is Target {3 1 1} {0 1})", **STACKS)
    assert not truth("(is Target {3 1} {0 1})", **STACKS)


def test_a_stack_is_counted_once_for_each_owner_as_in_ludii():
    assert value("(count Pieces)", **STACKS) == 2 * 2 + 3


def test_states():
    assert region("(sites State 2)", start='(place "Disc1" 3 state:2) (place "Disc1" 4 state:1)') == {"D1"}


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("(is Related Diagonal 0 6)", True),
        ("(is Related Orthogonal 0 (sites {2 6}))", False),
        ("(all Different (sites {12 13 14}) if:True)", True),
        ("(all Different (sites {0 12}) if:True)", False),
        ("(is Target {1 2 0} {12 13 14})", True),
        ("(is Target {2} 12)", False),
        ("(is Right at:0 (= (site) 12) (= (site) 13))", True),
        ("(is Obtuse at:0 (= (site) 12) (= (site) 13))", False),
    ],
)
def test_conditions(condition, expected):
    assert truth(condition, **PIECES) == expected


@pytest.mark.parametrize(("angle", "expected"), [("Acute", False), ("Obtuse", True)])
def test_the_angle_of_a_site_straight_above_another(angle, expected):
    """As in Ludii 1.3.12."""
    board = "(board (square 3 pyramidal:True) use:Vertex)"
    assert truth(f"(is {angle} at:0 (= (site) 4) (= (site) 13))", board=board) == expected


def test_crossing_edges():
    board = "(board (graph vertices:{{0 0} {1 1} {0 1} {1 0}} edges:{{0 1} {2 3} {0 2}}) use:Edge)"
    parts = {"board": board, "start": '(place "Disc2" {1 2})'}
    assert numbers("(sites Crossing at:0 All)", **parts) == {1}
    assert numbers("(sites Crossing at:0 P1)", **parts) == set()


def test_winning_sites():
    position = Position(
        "(move Add (to (sites Winning Next (add (to (sites Empty))))))",
        end="(if (is Line 3) (result Mover Win))",
        Disc1="A5 B5",
        Disc2="B1 C1",
    )
    assert position.targets == labels("A1 D1")


def test_a_consequence_before_next_sees_the_piece_that_is_moving():
    note = '(set Var 0 (then (set Var "Origin" (from))))'
    play = f'(forEach Piece (do {note} next:(move (from) (to (+ 1 (var "Origin"))))))'
    assert Position(play, Disc1="A1 A2").moves == labels("A1-B1 A2-B2")


def test_no_container_means_anywhere():
    assert numbers("(sites Occupied by:Mover container:(var))", Disc1="B1", **HANDS) == {1, 26}


def test_vertices_are_related_as_vertices():
    assert truth("(is Related Adjacent 0 5)", board="(board (square 5) use:Vertex)")


def test_regions_that_ludii_leaves_empty():
    assert region("(sites Incident Cell of:Cell at:17 P2)", **PIECES) == set()
    assert region('(sites Occupied by:Friend component:"Disc")', **PIECES) == set()


def test_a_hand_is_counted_as_cells():
    parts = {"board": "(board (square 5) use:Vertex)", **HANDS}
    assert value("(count Cell at:26)", **parts) == 3
    assert value("(count at:26)", **parts) == 0


def test_a_row_with_no_number_is_empty():
    assert region("(sites Row)") == set()
