"""Ludii's list of the pieces: its order, and the entries that outlast a piece. The orders here are Ludii's."""

import pytest

from engine.machine.pieces import owned_list, piece_order
from tests.playing import Position, load

PIECES = '(piece "Disc" Each) (piece "Ball" Each)'
ROW = {"Disc1": "B1 C1 D1 E1", "equipment": PIECES}
TAKE = "(move Remove (sites Occupied by:All))"
STACKS = '(place Stack "Disc2" 24)'


def spell(number):
    """Each time that it is carried out, this adds a number to the digits of the first player's score."""
    return f'(set Var "digit" {number} (then (set Score P1 (+ (* 10 (score P1)) (var "digit")))))'


def after(move, effect):
    return f"(if True {move} (then {effect}))"


EACH_PIECE = f"(forEach Piece {spell('(from)')})"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("effect", "parts", "digits"),
    [
        (EACH_PIECE, {}, 423),
        (EACH_PIECE, {"Ball1": "A2", "start": '(place "Disc1" 6)'}, 62345),
        (EACH_PIECE, {"board": "(board (square 5) use:Vertex) (hand Each)", "Disc1": "B1 E1 C1 D1"}, 423),
        (EACH_PIECE, {"start": STACKS, "Disc1": "B1 E1 C1 D1"}, 423),
        (f"(forEach Piece on:Cell {spell('(from)')})", {}, 324),
        (f"(forEach Group Diagonal {spell('(regionSite (sites) index:0)')})", {}, 423),
        (f"(forEach Group {spell('(from)')})", {}, 4),
        (f"(forEach Value (sizes Group Mover) {spell('(value)')})", {"Disc1": "B1 A1 A2 E5"}, 12),
        (spell("(size Array (sizes Group E Mover))"), {}, 2),
        (spell("(if (all Groups if:(= (from) 4)) 1 2)"), {}, 1),
        (spell('(where "Disc" Mover)'), {"start": STACKS, "Disc1": "B1 E1 C1"}, 4),
    ],
)
def test_rules_go_through_pieces_in_the_order_of_their_history(effect, parts, digits):
    assert Position(after(TAKE, effect), **ROW | parts).play("B1").scores[0] == digits


@pytest.mark.parametrize(
    ("move", "name", "digits"),
    [
        ('(move Promote 1 (piece "Disc") Mover)', "B1", 4231),
        ("(move (from 1) (to 3))", "B1-D1", 423),
        ("(move (from 1) (to 5) copy:True)", "B1-A2", 42351),
        ("(move Pass (then (and (remove 2 at:EndOfTurn) (remove 1 at:EndOfTurn))))", "pass", 34),
    ],
)
def test_each_kind_of_change_keeps_the_order(move, name, digits):
    play = f"(if (is Mover P1) {move} (move Add (to 24) (then (forEach Piece {spell('(from)')} P1))))"
    assert Position(play, **ROW).play(f"{name} E5").scores[0] == digits


def test_pieces_that_move_together_get_in_each_others_way():
    march = "(forEach Piece (step E (to if:True)))"
    assert Position(after("(move Add (to 24))", march), Disc1="B1 A1").play("E5").pieces.keys() >= {
        "B1",
        "C1",
    }


def test_a_groups_effect_sees_the_last_site_that_its_search_tested():
    position = Position(after(TAKE, f"(forEach Group Orthogonal {spell('(to)')})"), **ROW)
    assert position.play("B1").scores[0] == 1
    assert any("search for the group" in warning for warning in position.game.warnings)


def test_a_piece_promoted_alone_in_its_stack_stays_in_the_list():
    promote = '(move Promote 1 (piece "Ball") Mover)'
    position = Position(after(promote, EACH_PIECE), Disc1="B1 C1", equipment=PIECES, start=STACKS)
    assert position.play("B1").scores[0] == 121
    assert any("has left its place" in quirk for quirk in position.game.quirks)


@pytest.mark.parametrize(
    "number",
    [
        '(if (is Within (id "Disc" P1) at:1) 1 0)',
        '(count Sites in:(sites Occupied by:P1 component:"Disc"))',
    ],
)
def test_other_rules_find_it_there_too(number):
    play = after('(move Promote 1 (piece "Ball") Mover)', spell(number))
    assert Position(play, Disc1="B1", equipment=PIECES, start=STACKS).play("B1").scores[0] == 1


@pytest.mark.parametrize(
    "rule", ["(forEach Piece (move Select (from)))", "(move Select (from (sites Occupied by:P1)))"]
)
@pytest.mark.parametrize("joining", ["(move (from 0) (to 1) count:1)", "(move (from 1) (to 1) copy:True)"])
def test_a_flat_site_that_is_listed_twice_is_still_listed_once_cleared(joining, rule):
    play = f"(if (= 0 (count Moves)) (if True {joining} (then (and {{ (remove 1) (remove 0) (moveAgain) }}))) {rule})"
    position = Position(play, Disc1="A1 B1 E5", equipment='(piece "Disc" Each) (hand Each)')
    assert position.play(position.moves.pop()).moves == {"B1", "E5"}


def test_a_stack_taken_under_max_moves_can_still_be_moved_by_its_owner():
    hop = """(move Hop E (between if:(is Occupied (between)) (apply (remove (between) at:EndOfTurn count:2)))
        (to if:(is Empty (to))) stack:True)"""
    play = f"""(priority {{ (if (= 0 (count Moves)) (max Moves (forEach Piece {hop})))
        (forEach Piece (move Select (from))) }})"""
    position = Position(play, Disc1="A1", Disc2="E5", start='(place Stack "Disc2" 1 count:2)').play("A1-C1")
    assert position.pieces == {"C1": "Disc1", "E5": "Disc2"}
    assert position.moves == {"B1", "E5"}


def test_moving_a_piece_that_is_gone_stacks_a_blank():
    play = "(move Add (to 24) (then (and (remove 1) (fromTo (from 1) (to 2)))))"
    position = Position(play, Disc1="B1", start=STACKS).play("E5")
    assert position.pieces["C1"] == ""
    assert any("blank" in quirk for quirk in position.game.quirks)


@pytest.mark.parametrize(
    ("play", "kept"),
    [
        ("(forEach Piece (move Step (to if:(is Empty (to)))))", False),
        (after(TAKE, "(forEach Group (if (< 2 (count Sites in:(sites))) (remove (sites))))"), False),
        (after(TAKE, "(set Score Mover (max (sizes Group Mover)))"), False),
        (after(TAKE, "(if (can Move (forEach Piece (move Step (to if:True)))) (moveAgain))"), False),
        (after(TAKE, EACH_PIECE), True),
    ],
)
@pytest.mark.parametrize("start", ["", STACKS])
def test_the_order_is_kept_only_where_it_can_show(play, kept, start):
    layout = load(play, start=start, **ROW)._program.layout
    fields = (piece_order._LATER, owned_list._ENTRIES)
    in_stacks = start and "forEach Group" in play
    assert any(layout.offset(field) is not None for field in fields) == bool(kept or in_stacks)


def test_take_control_comes_to_a_stack_once_as_a_choice_as_it_does_as_an_effect():
    game = load("(take Control of:P2 by:Mover)", start='(place Stack "Disc2" 24 count:2)', **ROW)
    assert len(game.start().moves()) == 1
