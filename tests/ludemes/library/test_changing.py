"""Moves that choose sites or change the pieces on them."""

import pytest

from tests.playing import Position, labels

KINDS = '(piece "Disc" Each (flips 1 2)) (piece "King" Each) (piece "Rook" Each)'


def after(effect, **parts):
    """The position once the first player has chosen A1, with this consequence."""
    return Position(f"(move Select (from 0) (then {effect}))", **{"equipment": KINDS, **parts}).play("A1")


def states(position):
    return [piece.state for piece in position.state.pieces()]


def test_select_changes_nothing_but_the_last_move():
    play = """(move Select (from (sites {0 1 2}) if:(is Occupied (from)))
        (to (sites {0 1 2}) if:(!= (to) (from))) (then (remove (last To))))"""
    position = Position(play, Disc1="A1", Disc2="B1")
    assert position.moves == labels("A1-B1 A1-C1 B1-A1 B1-C1")
    assert position.play("A1-B1").pieces == {"A1": "Disc1"}


def test_select_on_a_board_of_vertices_reaches_a_hand_only_as_a_cell():
    parts = {"board": "(board (square 3) use:Vertex)", "equipment": '(piece "Disc" Each) (hand Each)'}
    assert Position("(move Select (from (handSite Mover)))", **parts).moves == {"pass"}
    assert Position("(move Select (from Cell (handSite Mover)))", **parts).moves == {"#9"}


def test_promotion_offers_each_of_the_owners_pieces():
    state = Position('(move Promote 0 (piece {"King" "Rook"}) Next)', equipment=KINDS, Disc1="A1").state
    assert [state.play(move).pieces()[0].name for move in state.moves()] == ["King2", "Rook2"]


@pytest.mark.parametrize(
    ("effect", "pieces"),
    [
        ('(promote 0 (piece "Rook1"))', {"A1": "Rook1", "B1": "King2"}),
        ("(promote 0 (piece (what at:2)))", {"A1": "Disc1", "B1": "King2"}),
        ("(swap Pieces 0 1)", {"A1": "King2", "B1": "Disc1"}),
        ("(take Control of:Next by:Mover)", {"A1": "Disc1", "B1": "King1"}),
        ("(take Control of:All by:Next at:0)", {"A1": "Disc2", "B1": "King2"}),
        ("(claim (to 2))", {"A1": "Disc1", "B1": "King2", "C1": "Disc1"}),
        ("(set Count at:1 0)", {"A1": "Disc1"}),
    ],
)
def test_effects_on_pieces(effect, pieces):
    assert after(effect, Disc1="A1", King2="B1").pieces == pieces


def test_counts_are_set_and_moved():
    effect = "(set Count at:0 5 (then (fromTo (from 0) (to 1) count:2)))"
    position = after(effect, equipment=KINDS + " (hand Each)", Disc1="A1")
    assert position.pieces == {"A1": "Disc1*3", "B1": "Disc1*2"}


@pytest.mark.parametrize(("state", "flipped"), [(1, 2), (2, 1), (3, 3)])
def test_flip_exchanges_two_states(state, flipped):
    assert states(after(f"(set State at:0 {state} (then (flip 0)))", Disc1="A1")) == [flipped]


def test_a_negative_state_is_not_set():
    assert states(after("(set State at:0 4 (then (set State at:0 -2)))", Disc1="A1")) == [4]


def test_a_value_travels_with_its_piece():
    effect = "(set Value at:0 7 (then (fromTo (from 0) (to 3) (then (set Score P1 (value Piece at:3))))))"
    assert after(effect, Disc1="A1").scores[0] == 7


def test_rotation_steps_either_way_round():
    play = "(move Set Rotation (to 0) 3 (then (set Score P1 (rotation at:0))))"
    state = Position(play, Disc1="A1").state
    assert [state.play(move).scores[0] for move in state.moves()] == [3, 7, 1]


def test_captures_at_the_end_of_the_turn_stay_while_it_goes_on():
    hop = """(forEach Piece (move Hop Orthogonal
        (between if:(and (is Enemy (who at:(between))) (not (is In (between) (sites ToClear))))
            (apply (remove (between) at:EndOfTurn)))
        (to if:(is Empty (to))) (then (if (= (last To) 2) (moveAgain)))))"""
    position = Position(hop, Disc1="A1", Disc2="B1 D1").play("A1-C1")
    assert set(position.pieces) == labels("B1 C1 D1")
    assert position.moves == {"C1-E1"}
    assert position.play("C1-E1").pieces == {"E1": "Disc1"}


def test_nested_directions_go_on_from_the_way_that_the_outer_one_went():
    horse = """(forEach Piece (forEach Direction Orthogonal (to if:(is Empty (to)) (apply
        (forEach Direction (from (to)) (directions {FR FL} of:All) (move (from) (to)))))))"""
    assert Position(horse, Disc1="C3", Disc2="C4 B3").targets == labels("E2 E4 B1 D1")


def test_pieces_in_a_hand_move():
    play = "(forEach Piece container:(mover) (move (from) (to 0)))"
    parts = {"equipment": '(piece "Disc" Each) (hand Each)', "start": '(place "Disc1" 25)'}
    assert Position(play, Disc1="C3", **parts).moves == {"#25-A1"}


def test_a_slide_tests_where_to_stop_with_the_site_before_as_between():
    slide = "(move Slide (from 0) E (to if:(= (between) 1)))"
    assert Position(slide, Disc1="A1").targets == labels("B1 C1")


def test_a_shot_sees_the_site_before_as_between():
    shot = '(move Shoot (piece "Disc1") (from 0) E (to if:(!= (between) 2)))'
    assert Position(shot).targets == labels("B1 C1")


def test_a_step_finds_its_directions_before_it_sets_from():
    step = "(forEach Piece (move Step (from 7) (directions Cell from:(from) to:7) (to)))"
    assert Position(step, Disc1="B1").moves == {"C2-D3"}


def test_an_effect_offered_as_a_choice_shows_no_sites():
    state = Position("(add (to 3) (then (set Score P1 (last To))))").state
    (move,) = state.moves()
    assert (move.source, move.target, state.play(move).scores[0]) == (None, None, 3)


def test_apply_stands_for_its_effect():
    effect = "(forEach Site (sites {0 1}) (apply if:(= (site) 1) (remove (site))))"
    assert after(effect, Disc1="A1 B1").pieces == {"A1": "Disc1"}
