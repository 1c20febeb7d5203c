import pytest

from tests.playing import PLACE, Position, labels

STEP = "(forEach Piece (move Step Orthogonal (to if:(is Empty (to))){}))"
WANDER = STEP.format("")
AGAIN = STEP.format(" (then (moveAgain))")
CORNERS = {"Disc1": "A1", "Disc2": "E5"}
THERE_AND_BACK = "A1-A2 E5-E4 A2-A1 E4-E5"


def test_no_move_may_bring_back_a_position():
    position = Position(WANDER, meta="(no Repeat)", **CORNERS).play("A1-A2 E5-E4 A2-A1")
    assert position.targets == labels("E3 D4")


def test_a_situation_differs_by_who_made_it():
    position = Position(WANDER, meta="(no Repeat Situational)", **CORNERS).play(THERE_AND_BACK + " A1-A2")
    assert position.targets == labels("D5")


def test_a_state_keeps_its_own_history():
    start = Position(WANDER, meta="(no Repeat)", **CORNERS)
    before = start.play("A1-A2 E5-E4").state
    start.play("A2-B2 E4-D4 B2-B1")
    back = before.play(next(move for move in before.moves() if move.target == 0))
    assert {start.name(move) for move in back.moves()} == labels("E4-E3 E4-D4")


def test_playouts_draw_no_repeating_move():
    game = Position(WANDER, board="(rectangle 1 3)", meta="(no Repeat)", Disc1="A1").game
    assert set(game.playouts(20, seed=1).plies) == {5}


def test_repetition_within_a_turn():
    position = Position(AGAIN, meta="(no Repeat PositionalInTurn)", **CORNERS).play("A1-A2 A2-B2")
    assert position.targets == labels("B1 B3 C2")


def test_is_repeat_ends_a_game():
    position = Position(WANDER, end="(if (is Repeat) (result Mover Loss))", **CORNERS)
    assert position.play(THERE_AND_BACK).ranks == (1, 2)


def test_a_cycle_takes_three_rounds():
    position = Position(WANDER, end="(if (is Cycle) (result Mover Draw))", **CORNERS)
    assert position.play(f"{THERE_AND_BACK} " * 3).ranks is None
    assert position.play("A1-B1").ranks == (1.5, 1.5)


def test_the_stored_position_is_avoided():
    play = f"(avoidStoredState {STEP.format(' (then (and (moveAgain) (if (= 1 (count Moves)) (remember State))))')})"
    assert Position(play, **CORNERS).play("A1-A2 A2-A3").targets == labels("A4 B3")


def test_visits_last_for_the_turn():
    play = """(forEach Piece (move Step Orthogonal (to if:(not (is Visited (to))))
        (then (if (< (count MovesThisTurn) 2) (moveAgain)))))"""
    position = Position(play, **CORNERS).play("A1-A2 A2-B2")
    assert position.targets == labels("B1 B3 C2")
    assert "B2" in position.play("B2-B1 E5-E4 E4-E3 E3-E2").targets


def test_no_move_may_lose_at_once():
    position = Position(
        meta="(no Suicide)", end="(if (is Line 2) (result Mover Loss))", board="(square 3)", Disc1="A1"
    )
    assert position.targets == labels("C1 C2 C3 A3 B3")


def test_automove_makes_the_moves_that_have_no_rival():
    play = f"""(if (= 0 (count Moves)) {PLACE}
        (or (move Add (to (intersection (sites Empty) (sites Top)))) (if (is Empty 20) (move Add (to 20)))))"""
    assert set(Position(play, meta="(automove)").play("A1").pieces) == labels("A1 B5 C5 D5 E5")


@pytest.fixture
def pyramid():
    play = "(move Remove (sites Occupied by:All))"
    board = "(board (square 3 pyramidal:True) use:Vertex)"
    return lambda meta, sites: Position(play, board=board, meta=meta, start=f'(place "Disc1" {sites})').state


def test_a_piece_under_two_is_pinned(pyramid):
    assert {move.target for move in pyramid("(pin SupportMultiple)", "{0 1 2 3 4}").moves()} == {0, 2, 3, 4}


def test_a_piece_drops_into_the_gap(pyramid):
    state = pyramid("(gravity)", "{0 1 3 5 6}")
    after = state.play(next(move for move in state.moves() if move.target == 0))
    assert {piece.site for piece in after.pieces()} == {0, 1, 5, 6}
