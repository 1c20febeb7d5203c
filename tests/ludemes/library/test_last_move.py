"""What rules can learn about moves, made or possible."""

import pytest

from tests.playing import Position, labels, region

SLIDE = "(move Slide (from 0) E (then (fromTo (from 24) (to 23))))"


@pytest.mark.parametrize(
    ("sites", "expected"),
    [
        ("(last To)", "D1"),
        ("(last To afterConsequence:True)", "D5"),
        ("(last From afterConsequence:True)", "E5"),
        ("(last To afterConsequence:False)", "D1"),
        ("(last Between)", "B1 C1"),
        ("(sites LastFrom)", "A1 E5"),
        ("(sites LastTo)", "D1 D5"),
    ],
)
def test_the_last_move(sites, expected):
    play = f"(if (= (count Moves) 0) {SLIDE} (move Select (from {sites})))"
    assert Position(play, Disc1="A1", Disc2="E5").play("A1-D1").targets == labels(expected)


def test_consequences_do_not_see_one_another_as_the_last_action():
    play = "(move Add (to 3) (then (add (to 9) (then (set Score P1 (last To afterConsequence:True))))))"
    assert Position(play).play("D1").scores[0] == 3


@pytest.mark.parametrize(("end", "expected"), [("From", "A1"), ("To", "B1 C1 D1"), ("Between", "B1 C1")])
def test_the_sites_of_moves(end, expected):
    assert region(f"(sites {end} (slide (from 0) E))", Disc1="A1", Disc2="E1") == labels(expected)


def test_the_start_of_the_turn():
    step = "(forEach Piece (move Step E (to) (then (and (moveAgain) (set Score P1 (from at:StartOfTurn))))))"
    assert Position(step, Disc1="B1").play("B1-C1 C1-D1").scores[0] == 1


@pytest.mark.parametrize(("kind", "score"), [("Edge", 1), ("Cell", 2)])
def test_the_kind_of_the_last_site(kind, score):
    then = "(set Score P1 (if (is LastTo Edge) 1 (if (is LastFrom Cell) 2 3)))"
    assert Position(f"(move Add (to {kind} 0) (then {then}))").play("A1").scores[0] == score
