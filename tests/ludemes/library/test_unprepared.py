"""The expected values are those of Ludii 1.3.12."""

import pytest

from ludemes import Unsupported
from tests.playing import Position, load, value

PARTS = {
    "board": "(board (square 5) use:Vertex)",
    "start": '(place Stack "Disc1" 0 count:6) (place Stack "Disc2" 1 count:3) '
    '(place "Disc2" 2) (place Stack "Disc2" 6)',
}
REMOVE = "(move Remove 0 level:{} (then (set Score P1 (last LevelTo))))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "in_ludii", "warning"),
    [
        ("(size Stack at:1)", 0, "reads cells"),
        ("(what Vertex at:1)", 2, None),
        ("(count Stack at:1)", 3, None),
        ("(count Sites in:(sites Occupied by:P2))", 0, "reads cells"),
        ('(+ 1 (where Level (id "Disc2") at:1))', 0, "reads cells"),
        ('(+ 1 (where Level "Disc" P2 at:1))', 0, "never finds"),
        ('(+ 1 (where "Disc" P2))', 0, "never finds"),
        ("(count Sites in:(sites Around 6 Empty))", 3, None),
    ],
)
def test_the_level_to_remove_is_not_prepared(level, in_ludii, warning):
    position = Position(REMOVE.format(level), **PARTS).play("A1")
    assert position.scores[0] == in_ludii
    assert [warning in text for text in position.game.warnings] == [True] * bool(warning)


def test_the_last_level_is_kept_for_a_level_to_remove():
    remove = "(remove 0 level:(last LevelTo) (then (set Score P1 (what at:0 level:1))))"
    start = '(place Stack "Disc1" 0) (place Stack "Disc2" 0) (place Stack "Disc1" 0 count:2)'
    position = Position(f"(move Select (from 0 level:1) (to 0 level:1) (then {remove}))", start=start)
    assert position.play("A1").scores[0] == 1


def test_nor_is_the_level_to_add_at():
    play = '(move Add (piece "Disc2") (to 0 level:(what at:1)) (then (set Score P1 (what at:0 level:0))))'
    assert Position(play, **PARTS).play("A1").scores[0] == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "in_ludii"),
    [
        ("(count Pieces All if:(= @ 2))", 0),
        ("(edge 1 @)", 0),
        ("(count Sites in:(forEach Level at:0 FromBottom startAt:@))", 6),
        ("(count Sites in:(sites To (slide (from 10) E (between (min (+ 1 @))))))", 4),
        ("(regionSite (sites To (slide (from 10) E (between (exact (+ 1 @))))) index:0)", 13),
        ("(count Sites in:(sites To (forEach Piece (step (to if:True)) (player (max 1 @)))))", 2),
        ("(count Sites in:(sites To (step (from 0) (if (= @ 2) E N) (to if:(= (to) 1)))))", 1),
        (
            "(count Sites in:(sites To (hop (from 0) (if (= @ 2) E N) (between if:True) (to if:(= (to) 2)))))",
            0,
        ),
    ],
)
def test_which_other_arguments_read_cells(number, in_ludii):
    assert value(number.replace("@", "(what at:1)"), **PARTS) == in_ludii


@pytest.mark.parametrize(
    "level", ['(where (id "Disc2"))', "(count Sites in:(sites Distance from:1 (exact 1)))"]
)
def test_what_cannot_be_followed_is_refused(level):
    with pytest.raises(Unsupported, match=r"in this argument of \(move Remove"):
        load(REMOVE.format(level), **PARTS)
