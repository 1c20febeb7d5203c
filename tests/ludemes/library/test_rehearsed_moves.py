"""What rules add to the moves of others, and moves that are frozen once tried. Ludii gives each value here."""

import pytest

from tests.playing import Position, load

TWIN = "(move Add (to (sites Empty) (apply if:(is Even (to)) (addScore P2 1))) (then (addScore P1 1)))"
LATER = "(apply (remove (between) at:EndOfTurn))"
HOP = f"(move Hop (from 0) E (between if:(is Occupied (between)) {LATER}) (to if:(is Empty (to))))"


@pytest.mark.parametrize(
    ("play", "move", "scores"),
    [
        (f"(if True {TWIN} (then (addScore P1 10)))", "A1", (21, 1)),
        (f"(if True {TWIN} (then (addScore P1 10)))", "B1", (11, 0)),
        (f"(do {TWIN} ifAfterwards:True (then (addScore P1 10)))", "A1", (21, 1)),
        (f"(do (addScore P1 10) next:{TWIN})", "A1", (21, 1)),
        (f"(if True (max Moves {TWIN}) (then (addScore P1 10)))", "A1", (11, 1)),
    ],
)
def test_a_move_that_is_listed_twice_gets_twice_what_the_rules_around_it_add(play, move, scores):
    assert Position(play).play(move).scores == scores


def test_do_files_its_third_move_after_as_many_actions_as_the_second_had():
    long = "(set Score P1 1 (then (set Score P1 2 (then (set Score P1 3)))))"
    first = f"(and {{ {long} (set Score P2 4) (set Score P1 5) }})"
    assert Position(f"(do {first} next:(move Add (to 0)))").play("A1").scores == (3, 4)


def test_do_is_named_after_the_choice_that_comes_earliest():
    capture = "(move (from 0) (to 5 (apply (and (remove 5) (addScore P1 1)))))"
    first = f"(or {{ {capture} (move (from 1) (to 6)) (move (from 2) (to 7)) }})"
    assert Position(f"(do {first} next:(addScore P1 0))", Disc1="A1 B1 C1", Disc2="A2").moves == {"C1-C2"}


@pytest.mark.parametrize("following", ["(add (to 7))", "(move Add (to 7))"])
def test_a_move_named_after_an_earlier_choice_keeps_its_own_sites_as_the_last_move(following):
    position = Position(f"(do (move Add (to 0)) next:{following} (then (set Score P1 (last To))))")
    assert position.moves == {"A1"}
    assert position.play("A1").scores[0] == 7


@pytest.mark.parametrize(("rule", "seen"), [("max Moves", 0), ("max Captures", 1)])
def test_max_moves_takes_its_pieces_before_an_outer_consequence(rule, seen):
    play = f"(if True ({rule} {HOP}) (then (set Score P1 (count Pieces P2))))"
    assert Position(play, Disc1="A1", Disc2="B1").play("A1-C1").scores[0] == seen


def test_max_moves_clears_a_site_before_the_piece_lands_on_it():
    play = "(max Moves (move (from 0) (to 1 (apply (remove 1 at:EndOfTurn)))))"
    assert Position(play, Disc1="A1", Disc2="B1").play("A1-B1").pieces == {"B1": "Disc1"}


def test_the_consequences_of_max_moves_see_the_rules_around_it():
    play = "(forEach Site (sites Empty) (max Moves (move Add (to (site)) (then (set Score P1 (site))))))"
    assert Position(play).play("C1").scores[0] == 2


def test_max_moves_keeps_the_chance_that_it_drew():
    draw = "(move Add (to (sites Empty)) (then (set Score P1 (value Random (range 1 2)))))"
    state = load(f"(do (max Moves {draw}) ifAfterwards:(= (score P1) 1))").start(seed=1)
    assert 1 < len(state.moves()) < 25
    assert {state.play(move).scores[0] for move in state.moves()} == {1}


def test_value_is_counted_where_it_stood_before_the_move():
    cheap, dear = "(move Remove 1)", "(move (from 0) (to 2 (apply (remove 2))) (then (remove 2)))"
    start = '(place "Disc1" 0 value:1) (place "Disc2" 1 value:5) (place "Disc2" 2 value:3)'
    assert Position(f"(max Captures withValue:True (or {cheap} {dear}))", start=start).moves == {"A1-C1"}


def test_max_moves_counts_the_value_at_the_level_that_is_taken():
    start = """(place Stack "Disc2" 1 value:1) (place Stack "Disc2" 1 value:5) (place Stack "Disc2" 1 value:1)
        (place Stack "Disc2" 2 value:3)"""
    play = "(max Moves withValue:True (or (move Remove 1 level:1) (move Remove 2)))"
    assert Position(play, start=start).moves == {"B1"}


def test_for_each_level_leaves_the_level_changed_for_the_rest_of_a_pieces_rule():
    rule = "(and (forEach Level 24 FromBottom (addScore P2 1)) (set Score P1 (level)))"
    start = '(place Stack "Disc2" 24 count:3)'
    position = Position(f"(move Add (to 0) (then (forEach Piece {rule})))", start=start).play("A1")
    assert position.scores == (2, 3)
    assert any("changed the (level)" in quirk for quirk in position.game.quirks)
