"""Rules on which Ludii fails, or that it reads oddly, are flagged or read its way."""

import pytest

from ludemes import LudemeError
from tests.playing import load, value

HANDS = {"equipment": '(piece "Disc" Each) (hand Each)', "start": '(place "Disc1" 25)'}
CAPTURE = "(between if:(is Occupied (between))) (to if:(is Occupied (to)))"


@pytest.mark.parametrize(
    "effect",
    [
        f"(custodial (from @) {CAPTURE})",
        f"(surround (from @) {CAPTURE})",
        "(attract (from @))",
        "(slide (from @))",
        "(hop (from @) (to if:True))",
    ],
)
def test_starting_from_a_hand_is_a_quirk(effect):
    for site, fails in (("25", True), ("Off", False)):
        game = load(f"(move Add (to 0) (then {effect.replace('@', site)}))", **HANDS)
        game.playouts(1, max_plies=1, fuel=10**7)
        assert any("not on the board" in quirk for quirk in game.quirks) == fails


@pytest.mark.parametrize(("kind", "owner"), [("", 0), ("Cell", 1)])
def test_who_sees_a_hand_only_as_a_cell(kind, owner):
    assert value(f"(who {kind} at:25)", board="(board (square 5) use:Vertex)", **HANDS) == owner


@pytest.mark.parametrize(("sites", "fails"), [("(sites Occupied by:Next)", True), ("(sites Top)", False)])
def test_a_count_that_is_set_by_the_position_is_warned_of(sites, fails):
    assert bool(load(start=f"(set Count 2 to:{sites})").warnings) == fails


def test_a_sowing_cannot_capture_both_ways():
    with pytest.raises(LudemeError, match="forward"):
        load(
            "(move Select (from 1) (then (sow backtracking:True forward:True)))",
            board='(mancalaBoard 2 6 (track "Track" "1,E,N,W" loop:True))',
        )
