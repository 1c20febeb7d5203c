"""The shortcuts for sowing, pairs of sites, look-ahead, threats and repetition play the general path's game."""

import pytest

from ludemes.syntax import parse
from tests import agreement
from tests.playing import Position, describe, truth


def agrees(*play, **parts):
    compared = agreement.check(parse(describe(*play, **parts)), plies=60, audits=4, playouts=0)
    return compared["draws"] > 0


def sowing(options="", seeds=4):
    sow = f"(sow {options})"
    return f"(move Select (from (sites Board) if:(< 0 (count at:(from)))) (then {sow}))", {
        "board": '(mancalaBoard 2 3 store:None (track "Ring" "0,E,N,W" loop:True))',
        "equipment": '(piece "Seed" Shared)',
        "start": f"(set Count {seeds} to:(sites Track))",
    }


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [1, 6])
@pytest.mark.parametrize(
    "options",
    [
        "",
        "includeSelf:False",
        "count:2",
        "if:(= 2 (count at:(to))) apply:(addScore Mover 1) backtracking:True",
        "apply:(addScore Mover (last To afterConsequence:True))",
    ],
)
def test_sowing(options, seeds):
    play, parts = sowing(options, seeds)
    assert agrees(play, **parts)


@pytest.mark.parametrize(
    "wrapper", ["(do {} ifAfterwards:(< 0 (count at:0)))", "(do {} next:(move Select (from (sites Empty))))"]
)
def test_sowing_in_a_trial(wrapper):
    play, parts = sowing("2", seeds=1)
    assert agrees(wrapper.format(play), **parts)


MINE = "(sites Occupied by:Mover)"
STEP = "(then (fromTo (from (last From)) (to (last To))))"


@pytest.mark.slow
@pytest.mark.parametrize(
    "play",
    [
        f"(move (from {MINE}) (to (sites Empty)))",
        f"(move (from {MINE} if:(is Even (from))) (to (sites Empty) if:(< (from) (+ 9 (to)))))",
        f"(move (from {MINE}) (to (sites Around (from) Empty)))",
        f"(move (from {MINE}) (to (from)))",
        f"(move (from {MINE}) (to (% (+ (from) 5) 16)))",
        '(move (from (where "Disc" Mover)) (to (sites Around (from) Empty)))',
        f"(move Select (from {MINE}) (to (sites Empty)) {STEP})",
        f"(move Select (from {MINE}) (to (sites Around (to) Empty)) {STEP})",
        f'(move Select (from (where "Disc" Mover)) (to (sites Around (to) Empty)) {STEP})',
        "(or (move Remove (sites Occupied by:Next)) (move Add (to (sites Empty))))",
    ],
)
def test_pairs_of_sites(play):
    assert agrees(play, board="(square 4)", Disc1="A1 B1 C2", Disc2="A4 D4")


@pytest.mark.parametrize(
    "moves",
    [
        "(move Add (to (sites Empty)))",
        f"(move (from {MINE}) (to (sites Around (from) Empty)))",
        "(forEach Piece (move Step (to if:(is Empty (to)))))",
    ],
)
def test_only_the_drawn_move_is_tried(moves):
    play = f"(do {moves} ifAfterwards:(not (is Line 2)) (then (addScore Mover 1)))"
    end = "(if (no Moves Next) (result Mover Win))"
    assert agrees(play, board="(square 4)", end=end, Disc1="A1 C1", Disc2="A4 D4")


TAKE = "(to if:(is Enemy (who at:(to))) (apply (remove (to))))"
KING = '(piece "King" Each (move Step (to if:(not (is Friend (who at:(to)))))))'
SAFE = '(not (is Threatened (id "King" Mover)))'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "open_line", "blocked"),
    [
        (f"(move Slide {TAKE})", True, False),
        (f"(move Slide (between if:(is Empty (between))) {TAKE})", True, False),
        (f"(move Slide (between if:True) {TAKE})", True, True),
        (f"(move Slide (between (max 2)) {TAKE})", False, False),
        (f"(move Slide (between (max 3)) {TAKE})", True, False),
        (f"(forEach Value min:1 max:3 (move Slide (between (exact (value))) {TAKE}))", True, False),
        ("(move (from) (to (- (from) 15)))", True, True),
    ],
)
def test_a_threat_along_a_line(rule, open_line, blocked):
    parts = {
        "equipment": f'{KING} (piece "Rook" Each {rule}) (piece "Dot" Neutral)',
        "King1": "A1",
        "Rook2": "A4",
    }
    question = '(is Threatened (id "King" P1) (forEach Piece))'
    assert truth(question, **parts) is open_line
    assert truth(question, Dot0="A2", **parts) is blocked


@pytest.mark.slow
@pytest.mark.parametrize(
    "play",
    [
        f"(do (forEach Piece) ifAfterwards:{SAFE})",
        f"(do (or (forEach Piece) (move (from {MINE}) (to (difference (sites Empty) 0)))) ifAfterwards:{SAFE})",
        f"(do (or (forEach Piece) (move (from {MINE}) (to (difference (sites Top) 0)))) ifAfterwards:{SAFE})",
        f"(do (forEach Piece) ifAfterwards:(and (is Even (last To)) {SAFE}))",
        '(do (forEach Piece) ifAfterwards:(not (and (is Threatened (id "King" Mover)) (is Even (last To)))))',
        f'(do (or (forEach Piece) (move (from (where "Rook" Mover)) (to (sites Top)))) ifAfterwards:{SAFE})',
        f"(do (or (forEach Piece) (move (from {MINE}) (to (sites Corners) if:(is Odd (from))))) ifAfterwards:{SAFE})",
    ],
)
def test_threats_under_other_conditions(play):
    end = "(if (no Moves Next) (result Mover Win))"
    equipment = f'{KING} (piece "Rook" Each (move Slide {TAKE}))'
    assert agrees(play, equipment=equipment, end=end, King1="A1", Rook1="B1 C1", King2="E4", Rook2="D5 B4")


@pytest.mark.parametrize("sameness", ["Positional", "Situational"])
def test_repetition_on_a_board_where_it_is_common(sameness):
    play = "(forEach Piece (move Step (to if:(is Empty (to)))))"
    assert agrees(play, board="(square 3)", meta=f"(no Repeat {sameness})", Disc1="A1", Disc2="C3")


def test_a_broken_cycle_is_counted_afresh():
    play, end = "(forEach Piece (move Step (to if:(is Empty (to)))))", "(if (is Cycle) (result Mover Win))"
    lap = "A1-A2 E5-E4 A2-A1 E4-E5 "
    position = Position(play, end=end, Disc1="A1", Disc2="E5").play(lap * 2 + "A1-B1 E5-D5 B1-A1 D5-E5 ")
    assert position.play(lap * 2 + "A1-A2 E5-E4 A2-A1").ranks is None
    assert position.play("E4-E5").ranks == (2, 1)
