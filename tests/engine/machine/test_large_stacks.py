"""The expected values are those of Ludii 1.3.12."""

import pytest

from engine import RuleFault
from tests.playing import Position

BARE, MARKED = '(place Stack "Disc1" 0)', '(place Stack "Disc2" 0 state:2 rotation:3 value:1)'
ADD = '(add (piece "Disc1") (to 0) stack:True)'

# The digits are the site's height, what is read with no level, and then its levels from 0 to 2.
CASES = {
    "placed": ("Cell", BARE + MARKED, "(set Var 1)", "state", 0, 22220),
    "set with no entry": ("Cell", BARE * 2, "(set State at:0 level:1 2)", "state", 0, 22200),
    "set with no level": ("Cell", MARKED, "(set Value at:0 4)", "value Piece", 0, 14100),
    "left over": ("Cell", MARKED, f"(and (remove 0) {ADD})", "rotation", 0, 13300),
    "moved by level": ("Cell", BARE + MARKED, "(fromTo (from 0 level:0) (to 1))", "state", 1, 12200),
    "moved by count": (
        "Cell",
        BARE + MARKED,
        "(fromTo (from 0) (to 1) count:2 stack:True)",
        "state",
        1,
        22220,
    ),
    "moved whole": ("Cell", BARE * 2 + MARKED, "(fromTo (from 0) (to 1) stack:True)", "state", 1, 30220),
    "taken from above": ("Cell", MARKED * 2, "(remove 0 level:5)", "state", 0, 12200),
    "value of the top": ("Cell", BARE + MARKED, "(set Value at:0 level:1 4)", "what", 0, 21120),
}


def position_of(kind, start, effect, number, site, large=True):
    digits = [f"(size Stack at:{site})", f"({number} at:{site})"]
    digits += [f"({number} at:{site} level:{level})" for level in range(3)]
    total = " ".join(f"(* {10**place} {digit})" for place, digit in enumerate(reversed(digits)))
    score = f"(move Select (from 3) (then (set Score P1 (+ {{ {total} }}))))"
    play = f"(if (= 0 (count Moves)) (move Select (from 3) (then {effect})) {score})"
    return Position(play, board=f"(board (square 3) use:{kind} largeStack:{large})", start=start)


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_lists_of_a_large_stack_fall_out_of_step(name):
    *parts, expected = CASES[name]
    position = position_of(*parts).play("A2 A2")
    assert position.scores[0] == expected
    assert any("Ludii muddles" in quirk for quirk in position.game.quirks)


def test_a_state_that_stays_with_its_piece_is_no_quirk():
    position = position_of("Cell", MARKED, "(set State at:0 level:0 2)", "state", 0).play("A2 A2")
    assert (position.scores[0], position.game.quirks) == (12200, ())


ON_EDGE = '(place Stack "Disc2" Edge 0 count:2)'
STOPPED = [
    ("Cell", BARE + MARKED + BARE, "(set State at:0 level:0 1)", "pushed out"),
    ("Cell", BARE * 2, '(add (piece "Disc2") (to 0 level:0))', "pushed out"),
    ("Vertex", BARE + MARKED, "(set Value at:0 level:0 4)", "pushed out"),
    ("Cell", BARE + MARKED, "(set Value at:0 level:0 4)", "another's owner"),
    ("Cell", BARE + MARKED, "(remove 0 level:5)", "another's owner"),
    ("Cell", BARE * 2, "(remove 0 level:5)", "above the top"),
    ("Cell", BARE * 2, "(fromTo (from 0 level:2) (to 1))", "above the top"),
    ("Cell", BARE * 2 + ON_EDGE, "(remove 0 level:0)", "edge of that number"),
    ("Cell", BARE * 2 + ON_EDGE, "(fromTo (from 0 level:0) (to 1))", "edge of that number"),
    ("Cell", MARKED + ON_EDGE, "(set State at:0 level:0 1)", "edge of that number"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "start", "effect", "cause"), STOPPED)
def test_play_stops_where_it_would_leave_ludiis(kind, start, effect, cause):
    position = position_of(kind, start, effect, "what", 0)
    with pytest.raises(RuleFault, match=cause):
        position.play("A2")


def test_a_level_may_leave_a_cell_whose_edge_is_empty():
    start = BARE * 2 + '(place Stack "Disc2" Edge 1)'
    position = position_of("Cell", start, "(fromTo (from 0 level:0) (to 1))", "what", 0)
    assert position.play("A2 A2").scores[0] == 11100


@pytest.mark.parametrize("large", [True, False])
def test_a_move_that_names_both_levels_cannot_end_on_a_vertex(large):
    """In Ludii the piece does not arrive."""
    position = position_of("Vertex", BARE, "(fromTo (from 0 level:0) (to 1 level:0))", "what", 1, large)
    with pytest.raises(RuleFault, match="names both its levels"):
        position.play("A2")
