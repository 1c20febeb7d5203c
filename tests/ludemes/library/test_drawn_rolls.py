"""A playout draws a move after a roll without listing the moves, and draws just those that it would list."""

import pytest

from ludemes.rules import bound_parts, ir_listing
from ludemes.syntax import parse
from tests.agreement import check
from tests.playing import describe

AHEAD = "(trackSite Move steps:(pips))"
RUN = f"(move (from (from) level:(level)) (to {AHEAD} if:(not (is Enemy (who at:(to))))))"
BY_DICE = f"(forEach Die if:(!= (pips) 0) {RUN} (then (if (not (all DiceUsed)) (moveAgain))))"
FIRST_OF_TURN = "(if (not (is Prev Mover)) (roll))"
RULES = {
    "each piece of a stack": (f"(do {FIRST_OF_TURN} next:(forEach Piece {BY_DICE}))", True),
    "top pieces": (f"(do {FIRST_OF_TURN} next:(forEach Piece {BY_DICE} top:True))", True),
    "combined dice": (f"(do (roll) next:(forEach Piece (forEach Die combined:True {RUN})))", True),
    "another's pieces": (f"(do (roll) next:(forEach Piece {BY_DICE} Next))", True),
    "often blocked": (
        f"(do (roll) next:(forEach Piece (if (all DiceEqual) {BY_DICE})) (then (addScore Mover (count Pips))))",
        True,
    ),
    "a roll with a consequence": (
        f"(do (roll (then (addScore Mover 1))) next:(forEach Piece {BY_DICE}))",
        False,
    ),
    "a look ahead": (
        f"(do (roll) next:(do (forEach Piece {BY_DICE}) ifAfterwards:(is Even (+ (last To) (count Pips)))))",
        False,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_both_paths_agree_and_a_plain_roll_needs_no_trial(name):
    play, is_foreseen = RULES[name]
    text = describe(
        play,
        board='(rectangle 1 9) (track "Track" "0,E" loop:True)',
        equipment='(piece "Disc" Each) (dice d:3 num:2)',
        start='(place Stack "Disc1" 0 count:3) (place Stack "Disc2" 4 count:3)',
        end="(if (> (count Moves) 20) (byScore))",
    )
    assert check(parse(text), plies=25, audits=4, playouts=200)["draws"] > 0
    listing = ir_listing(*bound_parts(parse(text), ()), optimise=True)
    assert "number for pieces" in listing and ("after roll" in listing) == is_foreseen
