import pytest

import engine
from tests.playing import Position, labels, truth

TAKE = "(to if:(is Enemy (who at:(to))) (apply (remove (to))))"
ROOKS = f"""(piece "Rook" Each (move Slide Orthogonal {TAKE}))
    (piece "King" Each (move Step (to if:(not (is Friend (who at:(to)))) (apply (remove (to))))))"""
SAFELY = '(do (forEach Piece) ifAfterwards:(not (is Threatened (id "King" Mover))))'


def test_a_king_may_not_move_into_check():
    assert Position(SAFELY, equipment=ROOKS, King1="A1", Rook2="B5", King2="E5").moves == {"A1-A2"}


def test_a_pinned_piece_stays_on_its_line():
    position = Position(SAFELY, equipment=ROOKS, King1="A1", Rook1="A2", Rook2="A4", King2="E5")
    assert {move for move in position.moves if move.startswith("A2")} == labels("A2-A3 A2-A4")


def test_a_pinned_piece_still_gives_check():
    position = Position(SAFELY, equipment=ROOKS, King1="A1", Rook1="E4", Rook2="B4", King2="A4")
    assert {move for move in position.moves if move.startswith("A1")} == {"A1-A2"}


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("", False),
        ('(id "King1") at:1', True),
        ('(id "King1") at:2', False),
        ('(id "King1") in:(sites Top)', True),
    ],
)
def test_threats_by_given_moves(question, expected):
    condition = f"(is Threatened {question} (forEach Piece))"
    assert truth(condition, equipment=ROOKS, King1="A1", Rook2="B5") is expected


HOP = """(move Hop Orthogonal (between if:(is Enemy (who at:(between))) (apply (remove (between))))
    (to if:(is Empty (to))))"""
CHAIN = f"(forEach Piece {HOP} (then (if (can Move (forEach Piece {HOP})) (moveAgain))))"


def test_the_longest_chain_is_compulsory():
    position = Position(f"(max Moves {CHAIN})", Disc1="A1", Disc2="A2 B1 D1")
    assert position.moves == {"A1-C1"}
    assert position.play("A1-C1").moves == {"C1-E1"}


def test_the_greatest_capture_is_compulsory():
    take_all = "(then (remove (sites Around (last To) Enemy)))"
    position = Position(f"(max Captures (move Add (to (sites Empty)) {take_all}))", Disc2="A1 C1 E5")
    assert position.targets == labels("B1 B2")


def after(effect):
    return Position(f"(move Add (to 0) (then {effect}))").play("A1")


DOUBLE = "(set Score P1 (* 2 (score P1)))"


def test_each_part_of_a_sequence_sees_those_before():
    assert after(f"(seq {{(addScore P1 3) {DOUBLE} {DOUBLE}}})").scores[0] == 12


def test_while_repeats_until_its_condition_fails():
    assert after("(while (< (score P1) 10) (addScore P1 4))").scores[0] == 12
    with pytest.raises(engine.RuleFault, match="still going"):
        after("(while True (addScore P1 4))")


def test_append_makes_one_move_of_many():
    position = Position("(append (add (to (sites Top))) (then (addScore P1 1)))").play("A5")
    assert (set(position.pieces), position.scores[0]) == (labels("A5 B5 C5 D5 E5"), 1)


def test_all_combinations_pair_every_move_with_every_other():
    state = Position("(allCombinations (move Add (to (sites Top))) (add (to (sites {0 1}))))").state
    assert len({frozenset(piece.site for piece in state.play(move).pieces()) for move in state.moves()}) == 10


def test_a_loop_over_sites_falls_back():
    play = "(forEach Site (sites Occupied by:Next) (move Remove (site)) noMoveYet:(move Add (to 12)))"
    position = Position(play)
    assert position.moves == {"C3"}
    assert position.play("C3 C3").pieces == {}


def test_a_move_named_after_those_done_first_leaves_no_last_site():
    position = Position("(do (move Add (to 7)) next:(addScore P1 5) (then (addScore P1 (last To))))")
    assert position.play("C2").scores[0] == 4


def test_playouts_keep_to_a_priority():
    play = "(priority (move Add (to (sites Top) if:(is Empty (to)))) (move Add (to (sites Empty))))"
    end = "(if (= 5 (count Pieces All in:(sites Top))) (result Mover Win))"
    assert set(Position(play, end=end).game.playouts(30, seed=1).plies) == {5}


def test_a_hop_starts_at_its_piece_whatever_region_it_is_given():
    play = f"(forEach Piece {HOP.replace('Hop', 'Hop (from (sites Top))')})"
    assert Position(play, Disc1="A1", Disc2="A2").moves == {"A1-A3"}
