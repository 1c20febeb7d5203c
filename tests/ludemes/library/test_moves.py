import pytest

from ludemes import LudemeError
from tests.playing import Position, labels, load

EMPTY = "(to if:(is Empty (to)))"
TAKE = "(to if:(is Enemy (who at:(to))) (apply (remove (to))))"
ENEMY_BETWEEN = "if:(is Enemy (who at:(between))) (apply (remove (between)))"
FRIEND = "(to if:(is Friend (who at:(to))))"
FACING = "{(player N) (player S)}"


def each(rule, **parts):
    return Position(f"(forEach Piece {rule})", **parts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (f"(move Step {EMPTY})", "B2 B3 B4 C2 D2 D3 D4"),
        (f"(move Step Orthogonal {EMPTY})", "B3 C2 D3"),
        (f"(move Step (directions {{N SW}}) {TAKE})", "C4"),
        (f"(move Step (directions {{FL FR}}) {EMPTY})", "B4 D4"),
        (f"(move Step (directions Backwards of:Diagonal) {EMPTY})", "B2 D2"),
        (f"(move Step (from if:(is In (from) (sites Outer))) {EMPTY})", ""),
        (f"(move Leap {{{{F F R F}} {{F F L F}}}} {EMPTY})", "A2 A4 B1 B5 D1 D5 E2 E4"),
        (f"(move Leap {{{{F F R F}}}} rotations:False {EMPTY})", "D5"),
        ("(move Slide Orthogonal)", "A3 B3 D3 E3 C1 C2"),
        (f"(move Slide N {TAKE})", "C4"),
        ("(move Slide Diagonal (between (exact 2)))", "A1 A5 E1 E5"),
        ("(move Slide N (between if:True))", "C4 C5"),
        ("(move Slide W (to (apply if:(is In (to) (sites Left)))))", "A3"),
        (f"(move Hop (between {ENEMY_BETWEEN}) {EMPTY})", "C5"),
        (f"(move Hop Orthogonal {EMPTY})", "A3 E3 C1 C5"),
    ],
)
def test_where_a_piece_can_go(rule, expected):
    assert each(rule, Disc1="C3", Disc2="C4").targets == labels(expected)


def test_pieces_face_as_their_players_do():
    position = each(f"(move Step Forward {EMPTY})", players=FACING, Disc1="A1", Disc2="E5")
    assert position.moves == {"A1-A2"}
    assert position.play("A1-A2").moves == {"E5-E4"}


def test_a_forward_leap_must_gain_a_row():
    position = each(
        f"(move Leap {{{{F F R F}} {{F F L F}}}} forward:True {EMPTY})", players=FACING, Disc1="C3"
    )
    assert position.targets == labels("A4 B5 D5 E4")


def test_a_step_takes_by_replacement():
    assert each(f"(move Step {TAKE})", Disc1="A1", Disc2="B2").play("A1-B2").pieces == {"B2": "Disc1"}


def test_a_slide_leaves_a_trail_and_acts_on_what_it_passes():
    trail = each("(move Slide E (between trail:2))", Disc1="A1").play("A1-C1")
    assert trail.pieces == {"A1": "Disc2", "B1": "Disc2", "C1": "Disc1"}
    plough = each("(move Slide E (between if:True (apply (remove (between)))))", Disc1="A1", Disc2="B1 C1 E1")
    assert plough.play("A1-D1").pieces == {"D1": "Disc1", "E1": "Disc2"}


def test_a_flying_hop_runs_up_and_runs_on():
    rule = f"(move Hop E (between before:3 after:1 {ENEMY_BETWEEN}) {EMPTY})"
    position = each(rule, board="(square 7)", Disc1="A1", Disc2="C1")
    assert position.targets == labels("D1 E1")
    assert position.play("A1-E1").pieces == {"E1": "Disc1"}


def test_a_hop_over_a_long_hurdle_takes_all_of_it():
    position = each(f"(move Hop E (between (range 1 3) {ENEMY_BETWEEN}) {EMPTY})", Disc1="A1", Disc2="B1 C1")
    assert position.play("A1-D1").pieces == {"D1": "Disc1"}


def test_a_cannon_lands_only_on_the_first_piece_beyond_its_screen():
    rule = """(move Hop E (between before:5 after:5 if:(is Occupied (between)))
        (to if:(is Empty (to)) (apply if:(is Enemy (who at:(to))) (remove (to)))))"""
    assert each(rule, Disc1="A1", Disc2="B1 D1 E1").moves == {"A1-D1"}


def test_a_shot_follows_the_move_that_was_just_made():
    play = '(if (is Prev Mover) (move Shoot (piece "Dot0") Orthogonal) (forEach Piece (move Slide (then (moveAgain)))))'
    position = Position(play, equipment='(piece "Disc" Each) (piece "Dot" Neutral)', Disc1="B1", Disc2="A3")
    assert (position.play("B1-A1").mover, position.targets) == (1, labels("A2 B1 C1 D1 E1"))
    assert (position.play("C1").mover, position.pieces["C1"]) == (2, "Dot0")


def test_a_hand_gives_up_one_piece_at_a_time_unless_copied():
    parts = {"equipment": '(piece "Disc" Each) (hand Each)', "start": '(place "Disc" "Hand" count:2)'}
    drop = "(move (from (handSite Mover)) (to (sites Empty)) {})"
    assert Position(drop.format(""), **parts).play("#25-A1 #26-B1 #25-C1").pieces == {
        "A1": "Disc1",
        "B1": "Disc2",
        "C1": "Disc1",
        "#26": "Disc2",
    }
    assert Position(drop.format("copy:True"), **parts).play("#25-A1").pieces["#25"] == "Disc1*2"


def test_adding_to_an_occupied_site_keeps_its_piece():
    assert Position("(move Add (to 0) count:2)", Disc2="A1").play("A1").pieces == {"A1": "Disc2*3"}
    assert Position("(move Add (to 0))", Disc2="A1").play("A1").pieces == {"A1": "Disc2"}


def test_a_piece_keeps_its_state_as_it_moves():
    add = '(move Add (piece "Disc1" state:7) (to 0) (then (moveAgain)))'
    play = f"(priority (forEach Piece (move Step {EMPTY})) {add})"
    (piece,) = Position(play).play("A1 A1-B2").state.pieces()
    assert (piece.site, piece.state) == (6, 7)


@pytest.mark.parametrize(
    ("reach", "left"), [("", "D1 A3 A1"), ("(max 1)", "B1 C1 D1 A3 A1"), ("(exact 2)", "D1 A2 A3 A1")]
)
def test_custodial_capture(reach, left):
    play = f"(move Add (to 0) (then (custodial (between {reach} {ENEMY_BETWEEN}) {FRIEND})))"
    position = Position(play, Disc1="D1 A3", Disc2="B1 C1 A2 B2").play("A1")
    assert set(position.pieces) == labels(left + " B2")


@pytest.mark.parametrize(("spare", "left"), [("", "B2"), ("except:2", "")])
def test_surround_capture(spare, left):
    capture = f"(surround (from (last To)) Orthogonal (between {ENEMY_BETWEEN}) {FRIEND} {spare})"
    position = Position(f"(move Add (to 1) (then {capture}))", Disc1="A2", Disc2="A1 B2").play("B1")
    assert set(position.pieces) == labels("A2 B1 " + left)


def test_a_consequence_is_worked_out_whole_before_any_of_it_is_done():
    score = "(addScore Mover (count Pieces Next))"
    parts = {"Disc2": "B1 C1"}
    assert Position(f"(move Add (to 0) (then (and (remove 1) {score})))", **parts).play("A1").scores == (2, 0)
    assert Position(f"(move Add (to 0) (then (remove 1 (then {score}))))", **parts).play("A1").scores == (
        1,
        0,
    )


def test_a_then_runs_once_for_each_move_generated():
    play = "(move Add (to 0) (then (remove (sites Top) (then (addScore Mover 1)))))"
    assert Position(play, Disc2="A5 B5 E5").play("A1").scores == (3, 0)
    assert Position(play).play("A1").scores == (0, 0)


def test_inner_consequences_come_before_outer_ones():
    play = "(or {(move Add (to 0) (then (set Score P1 3)))} (then (set Score P1 (* 2 (score P1)))))"
    assert Position(play).play("A1").scores == (6, 0)


def test_an_effect_sees_the_position_and_the_last_move_from_before():
    play = "(move Add (to (sites Empty) (apply (set Score Mover (+ (* 100 (count Pieces)) (last To))))))"
    assert Position(play).play("C1 D1").scores == (-1, 102)


def test_priority_offers_only_the_first_rule_with_moves():
    play = f"(priority {{(forEach Piece (move Step {TAKE})) (move Add (to 12))}})"
    assert Position(play, Disc1="A1", Disc2="B1").moves == {"A1-B1"}
    assert Position(play, Disc1="A1", Disc2="C1").moves == {"C3"}


def test_if_afterwards_sees_consequences_and_leaves_no_trace():
    play = "(do (move Add (to (sites Bottom)) (then (remove (+ 5 (last To))))) ifAfterwards:(no Pieces Next))"
    position = Position(play, Disc2="D2")
    assert (position.moves, position.pieces) == ({"D1"}, {"D2": "Disc2"})
    assert position.play("D1").pieces == {"D1": "Disc1"}


def test_another_players_pieces_move_as_if_they_were_the_mover():
    position = Position(f"(forEach Piece (move Step {TAKE}) Next)", Disc1="A1", Disc2="B1 C1")
    assert (position.moves, position.mover) == ({"B1-A1"}, 1)


def test_each_kind_of_piece_has_its_own_moves():
    equipment = (
        f'(piece "Rook" Each (move Slide N)) (piece "Pawn" Each (move Step E {EMPTY})) (piece "Wall" Each)'
    )
    parts = {"equipment": equipment, "Rook1": "A3", "Pawn1": "A1", "Wall1": "A5"}
    assert Position("(forEach Piece)", **parts).moves == {"A3-A4", "A1-B1"}
    assert Position('(forEach Piece "Pawn")', **parts).moves == {"A1-B1"}


def test_for_each_site_and_remove():
    position = Position("(forEach Site (sites Bottom) (move Remove (site)))", Disc2="B1 B2")
    assert position.moves == {"B1"}
    assert position.play("B1").pieces == {"B2": "Disc2"}


def test_scores_for_several_players():
    play = "(move Pass (then (and (addScore All 1) (addScore {P1 P3} {10 30}))))"
    assert Position(play, players="3").play("pass").scores == (11, 1, 31)


@pytest.mark.parametrize(
    ("play", "warning"),
    [
        ("(move Add (to (sites Empty)) (then (remove (to))))", "(to) is used where nothing sets it"),
        ("(forEach Piece (move Step (to (sites Top))))", "makes no use of the `where`"),
        ("(move Add (to (sites Empty) (rotations N)))", "makes no use of the `rotations`"),
        ("(move Set Rotation (to 0 if:False))", "makes no use of the `if`"),
        ("(move Add (to 0) (then (set Count at:0 level:1 2)))", "makes no use of its `level`"),
        ("(forEach Piece)", "finds no piece that has moves"),
        ("(move Add (to 99))", "site 99 is not on the board"),
        ("(move Add (to (sites Side NE)))", "no side NE"),
    ],
)
def test_rules_that_mislead_are_warned_of(play, warning):
    assert any(warning in found for found in load(play).warnings)


def test_a_piece_cannot_move_by_its_own_moves():
    with pytest.raises(LudemeError, match="its own moves"):
        load("(forEach Piece)", equipment='(piece "Disc" Each (forEach Piece))')


@pytest.mark.parametrize(("landing", "quirks"), [("is Empty", 0), ("is Occupied", 1)])
def test_a_hop_that_ludii_would_land_on_its_own_site_is_a_quirk(landing, quirks):
    position = each(
        f"(move Hop (between (max 1) {ENEMY_BETWEEN}) (to if:({landing} (to))))", Disc1="A1", Disc2="B1"
    )
    assert position.moves
    assert len(position.game.quirks) == quirks
