"""Play on stacks."""

import pytest

from tests.playing import Position

KINDS = '(piece "A" P1 (flips 0 1)) (piece "B" P2) (piece "C" P1)'
START = '(place Stack items:{"A1" "B2" "C1"} 0) (place Stack "B2" 1)'


def stacks(play):
    """The first three stacks after the first move, from the bottom up, with any state."""
    state = Position(play, equipment=KINDS, start=START).state
    pieces = state.play(state.moves()[0]).pieces()
    return ["".join(f"{p.name[0]}{p.state or ''}" for p in pieces if p.site == site) for site in range(3)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("(move (from 0) (to 1))", ["AB", "BC", ""]),
        ("(move (from 0) (to 1) stack:True)", ["", "BABC", ""]),
        ("(move (from 0) (to 1) count:2)", ["A", "BBC", ""]),
        ("(move (from 0) (to 1) count:4)", ["ABC", "B", ""]),
        ("(move (from 0) (to 1) copy:True)", ["ABC", "BC", ""]),
        ("(move (from 0 level:0) (to 1))", ["BC", "BA", ""]),
        ("(move (from 0) (to 1 level:0))", ["AB", "CB", ""]),
        ("(move Step (from 0 level:0) E (to))", ["BC", "BA", ""]),
        ("(move Step (from 0) E (to) stack:True)", ["", "BABC", ""]),
        ("(move Slide (from 1) E stack:True)", ["ABC", "", "B"]),
        ("(move Hop (from 0) E (between if:True) (to if:True) stack:True)", ["", "B", "ABC"]),
        ("(move Remove 0)", ["AB", "B", ""]),
        ("(move Remove 0 level:1)", ["AC", "B", ""]),
        ("(move Remove 0 count:2)", ["A", "B", ""]),
        ("(move Remove 0 at:EndOfTurn)", ["BC", "B", ""]),
        ('(move Add (piece "A1") (to 0 level:2))', ["ABAC", "B", ""]),
        ('(move Add (piece "A1") (to 1) count:2)', ["ABC", "BAA", ""]),
        ('(move Promote 0 (piece "A1"))', ["ABA", "B", ""]),
        ("(move Pass (then (flip 0)))", ["CBA1", "B", ""]),
        ("(move Pass (then (forEach Level 0 (set State at:0 level:(level) (level)))))", ["AB1C2", "B", ""]),
        ("(move Pass (then (forEach Level 0 (fromTo (from 0 level:(level)) (to 2)))))", ["", "B", "CBA"]),
    ],
)
def test_moves_on_stacks(play, expected):
    assert stacks(play) == expected


def test_a_step_keeps_a_pieces_state_and_a_plain_move_drops_it():
    marked = "(do (set State at:0 5) next:{})"
    assert stacks(marked.format("(move Step (from 0) E (to))"))[1] == "BC5"
    assert stacks(marked.format("(move (from 0) (to 1))"))[1] == "BC"


@pytest.mark.parametrize(("top", "levels"), [("", {0, 2}), ("top:True", {2})])
def test_each_piece_of_a_stack_moves_unless_only_the_top_may(top, levels):
    move = "(move (from (from) level:(level)) (to 5) (then (set Score P1 (last LevelFrom))))"
    state = Position(f"(forEach Piece {move} {top})", equipment=KINDS, start=START).state
    assert {state.play(move).scores[0] for move in state.moves()} == levels


def test_one_stacking_move_makes_every_site_a_stack():
    position = Position("(or (move Add (to 0)) (move Add (to 1) stack:True))").play("A1 A1")
    assert [piece.name for piece in position.state.pieces()] == ["Disc1", "Disc2"]


def test_a_piece_with_no_attributes_picks_up_those_left_at_its_level():
    refill = '(move Step (from 0) E (to) (then (add (piece "A1") (to 0))))'
    assert stacks(f"(do (set State at:0 5) next:{refill})") == ["ABA5", "BC5", ""]


def test_the_copy_of_a_stacked_piece_takes_its_state_along():
    assert stacks("(do (set State at:0 5) next:(move (from 0) (to 2) copy:True))") == ["ABC", "B", "C5"]
