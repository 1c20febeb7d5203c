import pytest

from tests.playing import Position, labels, region, value

EMPTY = "(to if:(is Empty (to)))"
STEP_EAST = f"(move Step (from 0) E {EMPTY})"


def after(effect, **parts):
    """The position once the first player has placed on E5, with this consequence."""
    return Position(f"(move Add (to 24) (then {effect}))", **parts).play("E5")


@pytest.mark.parametrize(
    ("number", "expected"),
    [("(count Active)", 2), ("(value MoveLimit)", 10_000), ("(value TurnLimit)", 1250)],
)
def test_numbers(number, expected):
    assert value(number) == expected


def test_a_start_rule_sets_an_amount():
    assert value("(amount P2)", start="(set Amount 7)") == 7


@pytest.mark.parametrize(
    ("sites", "expected"),
    [
        (f"(sites From {STEP_EAST})", "A1"),
        (f"(sites To {STEP_EAST})", "B1"),
    ],
)
def test_the_ends_of_moves(sites, expected):
    assert region(sites, Disc1="A1") == labels(expected)


def test_a_cell_has_four_vertices():
    assert value("(count Sites in:(sites Cell Vertex 0))") == 4


@pytest.mark.parametrize(
    ("effect", "occupied"),
    [
        (f"(leap (from 0) {{{{F F R F}}}} rotations:False {EMPTY})", "B3 E5"),
        ('(shoot (piece "Disc2") S)', "A1 E1 E2 E3 E4 E5"),
        ("(pass (then (remove 0)))", "E5"),
        ("(select (from 0) (then (remove 0)))", "E5"),
    ],
)
def test_moves_as_effects(effect, occupied):
    assert set(after(effect, Disc1="A1").pieces) == labels(occupied)


def test_setting_the_next_player():
    assert after("(set NextPlayer (player 3))", players="3").mover == 3


def test_swapping_seats_leaves_the_same_colour_to_move():
    assert after("(swap Players P1 P2)").mover == 1


def test_proposing_and_voting_as_effects():
    end = '(if (is Proposed "End") (result Mover Win))'
    assert after('(propose "End")', end=end).ranks == (1, 2)
    position = after('(vote "End")', end='(if (is Decided "End") (result Mover Win))')
    assert position.ranks is None
    assert position.play("E5").ranks == (2, 1)


def test_claiming_and_swapping_pieces_as_choices():
    assert Position("(move Claim (to 0))").play("A1").pieces == {"A1": "Disc1"}
    start = Position("(move Swap Pieces 0 1)", Disc1="A1", Disc2="B1").state
    assert [piece.name for piece in start.play(start.moves()[0]).pieces()] == ["Disc2", "Disc1"]


def test_a_bet_is_a_choice_of_each_stake():
    assert len(Position("(move Bet Mover (range 2 4))", start="(set Amount 9)").state.moves()) == 3


def test_the_level_that_a_piece_was_added_at():
    play = "(move Add (to 0) stack:True (then (set Score P1 (last LevelTo))))"
    assert Position(play).play("A1 A1 A1").scores[0] == 2
