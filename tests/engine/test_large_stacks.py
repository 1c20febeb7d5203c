"""The expected values are those of Ludii 1.3.12."""

import pytest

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
    "set below the top": ("Cell", BARE + MARKED + BARE, "(set State at:0 level:0 1)", "what", 0, 31120),
    "put in below the top": ("Cell", BARE * 2, '(add (piece "Disc2") (to 0 level:0))', "what", 0, 32210),
    "value of a cell": ("Cell", BARE + MARKED, "(set Value at:0 level:0 4)", "what", 0, 21120),
    "value of a vertex": ("Vertex", BARE + MARKED, "(set Value at:0 level:0 4)", "what", 0, 31110),
}


def position_of(kind, start, effect, number, site):
    digits = [f"(size Stack at:{site})", f"({number} at:{site})"]
    digits += [f"({number} at:{site} level:{level})" for level in range(3)]
    total = " ".join(f"(* {10**place} {digit})" for place, digit in enumerate(reversed(digits)))
    score = f"(move Select (from 3) (then (set Score P1 (+ {{ {total} }}))))"
    play = f"(if (= 0 (count Moves)) (move Select (from 3) (then {effect})) {score})"
    return Position(play, board=f"(board (square 3) use:{kind} largeStack:True)", start=start)


@pytest.mark.parametrize("name", CASES)
def test_the_lists_of_a_large_stack_fall_out_of_step(name):
    *parts, expected = CASES[name]
    position = position_of(*parts).play("A2 A2")
    assert position.scores[0] == expected
    assert any("Ludii muddles" in quirk for quirk in position.game.quirks)


def test_a_state_that_stays_with_its_piece_is_no_quirk():
    position = position_of("Cell", MARKED, "(set State at:0 level:0 2)", "state", 0).play("A2 A2")
    assert (position.scores[0], position.game.quirks) == (12200, ())
