"""Rules that lie just outside what a pass may assume."""

import pytest

import ludemes
from ludemes.syntax import parse
from tests.agreement import check
from tests.playing import describe

SMALL = {"board": "(square 3)"}
MANCALA = {
    "board": '(rectangle 2 3) (track "Track" "0,E,N,W" loop:True)',
    "equipment": '(piece "Seed" Shared)',
    "start": "(set Count 2 to:(sites Board))",
    "end": "(if (> (count Moves) 12) (byScore))",
}
RULES = {
    "a test that fails outside its region": (
        "(move Add (to (forEach (sites Board) if:(< 0 (site))) if:(= 0 (% 6 (to)))))",
        SMALL,
    ),
    "a threat that slides over another kind of site": (
        "(if (is Threatened at:2 (forEach Piece (move Slide (between if:(is Empty Vertex (between))))))"
        " (move Pass) (move Add (to (sites Empty))))",
        SMALL | {"start": '(place "Disc1" {1 2}) (place "Disc2" 0)'},
    ),
    "chance at the end of a sowing": (
        "(move Select (from (sites Board) if:(< 0 (count at:(from))))"
        " (then (sow if:(< 49 (value Random (range 0 99))) apply:(remove (to)))))",
        MANCALA,
    ),
    "a register that is lent inside a question": (
        "(forEach Site (sites Empty) (if (can Move (max Moves (do (move Pass (then (add (to (site)))))"
        " ifAfterwards:(is Occupied (site))))) (move Add (to (site)))))",
        SMALL,
    ),
    "large pieces in every pose": (
        "(move Add (to (sites Empty)))",
        {"board": "(square 4)", "equipment": '(tile "Ell" Each {F R F})'},
    ),
    "a kind of site that is only looked at": (
        "(move Add (to (sites Random) if:(is Empty Cell 0)))",
        {"board": "(square 3) use:Vertex"},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_both_paths_agree(name):
    play, parts = RULES[name]
    assert check(parse(describe(play, **parts)), plies=20, audits=2, playouts=50)["plies"] == 20


def test_a_list_of_one_number_that_is_no_site_is_an_empty_region():
    with ludemes.load(parse(describe("(move Add (to (sites Around (sites {(- (last To) 1)}))))"))) as game:
        assert [move.is_pass for move in game.start().moves()] == [True] and not game.quirks
