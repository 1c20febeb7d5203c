import pytest

from engine import RuleFault
from ludemes import Unsupported
from ludemes.catalogue import bind
from ludemes.library.base import Moves
from ludemes.syntax import parse_node
from ludemes.variation.semantics import Purpose, purpose_of
from tests.playing import Position

TAKE = "(fromTo (from (to)) (to 6) count:(count at:(to)))"


def sow(arguments, pits, *, track='(track "Ring" {0 1 2 3 4 5} loop:True)', start=""):
    """Sows from the first of six pits, beside which is a store."""
    counts = " ".join(f"(set Count {seeds} at:{pit})" for pit, seeds in enumerate(pits) if seeds)
    return Position(
        f"(move Select (from 0) (then (sow {arguments})))",
        board=f"(board (rectangle 1 7) {track})",
        equipment='(piece "Seed" Shared)',
        start=f"{counts} {start}",
    ).play("A1")


def seeds(position):
    pieces = position.pieces
    return [int((pieces.get(f"{column}1", "*0") + "*1").split("*")[1]) for column in "ABCDEFG"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "before", "after"),
    [
        ("", [3, 0, 1, 0, 0, 0], [0, 1, 2, 1, 0, 0, 0]),
        ("", [7, 0, 0, 0, 0, 0], [1, 2, 1, 1, 1, 1, 0]),
        ("includeSelf:False", [7, 0, 0, 0, 0, 0], [0, 2, 2, 1, 1, 1, 0]),
        ("4 count:2", [1, 0, 0, 0, 3, 0], [2, 0, 0, 0, 1, 1, 0]),
        ("numPerHole:2", [5, 0, 0, 0, 0, 0], [0, 2, 2, 1, 0, 0, 0]),
        ("origin:True", [3, 0, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0, 0]),
        ("skipIf:(is Occupied (to))", [2, 1, 0, 1, 0, 0], [0, 1, 1, 1, 1, 0, 0]),
        ("skipIf:(and (= (value) 1) (< (to) 4))", [2, 0, 0, 0, 0, 0], [0, 1, 0, 0, 1, 0, 0]),
        ("sowEffect:(if (= (to) 2) (remove 2))", [2, 0, 5, 0, 0, 0], [0, 1, 1, 0, 0, 0, 0]),
        ('"Other"', [2, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0, 0]),
        (f"if:(= (count at:(to)) 2) apply:{TAKE}", [3, 1, 1, 1, 0, 0], [0, 2, 2, 0, 0, 0, 2]),
        (f"if:(= (count at:(to)) 3) apply:{TAKE}", [3, 1, 1, 1, 0, 0], [0, 2, 2, 2, 0, 0, 0]),
        (
            f"if:(= (count at:(to)) 2) apply:{TAKE} backtracking:True",
            [4, 1, 0, 1, 1, 0],
            [0, 2, 1, 0, 0, 0, 4],
        ),
        (f"apply:{TAKE} backtracking:True", [2, 0, 0, 0, 0, 3], [0, 0, 0, 0, 0, 3, 2]),
        (f"apply:{TAKE} forward:(is Occupied (to))", [1, 0, 2, 3, 0, 1], [0, 0, 0, 0, 0, 1, 6]),
        (f"apply:{TAKE} includeSelf:False", [7, 0, 0, 0, 0, 0], [0, 2, 0, 1, 1, 1, 2]),
        ("apply:(if (< 1 (count at:(to))) (sow (to)))", [1, 1, 0, 0, 0, 0], [0, 0, 1, 1, 0, 0, 0]),
    ],
)
def test_sowing(arguments, before, after):
    assert seeds(sow(arguments, before)) == after


def test_a_last_seed_that_skips_the_first_pit_tests_that_pit_for_a_capture():
    position = sow("apply:(set Score P1 (+ 10 (to))) includeSelf:False", [6, 0, 0, 0, 0, 0])
    assert position.scores[0] == 10


def test_the_consequence_of_a_capture_sees_the_last_pit_and_follows_the_capture():
    capture = TAKE[:-1] + " (then (set Score P1 (+ (* 10 (to)) (count at:6)))))"
    assert sow(f"apply:{capture}", [2, 0, 4, 0, 0, 0]).scores[0] == 25


def test_each_player_sows_along_their_own_track():
    tracks = '{(track "Way2" {0 1 2} loop:True P2) (track "Way1" {0 5 4 3} loop:True P1)}'
    assert seeds(sow('"Way" owner:(mover)', [2], track=tracks)) == [0, 0, 0, 0, 1, 1, 0]


def test_a_pit_keeps_its_state():
    position = sow(
        "sowEffect:(if (= (to) 1) (set State at:3 2)) (then (set Score P1 (state at:3)))", [1, 0, 0, 1]
    )
    assert position.scores[0] == 2
    marked = '(place "Seed" 2 state:3)'
    assert sow("(then (set Score P1 (state at:2)))", [3], start=marked).scores[0] == 3


def test_running_off_the_track_is_a_fault():
    with pytest.raises(RuleFault, match="ran off"):
        sow("", [3], track='(track "Short" {0 1 2})')


@pytest.mark.parametrize("effect", ["(sow 1)", "(roll)"])
def test_a_sowing_or_a_roll_that_is_a_whole_move_ends_on_site_0(effect):
    parts = {
        "board": '(board (rectangle 1 4) {(track "Ring" {0 1 2 3} loop:True)})',
        "equipment": '(piece "Seed" Shared) (dice num:1)',
        "start": "(set Count 2 at:1)",
    }
    position = Position(f"(if (= 0 (count Moves)) {effect} (move Select (from (last To))))", **parts)
    assert "is offered as a move" in position.game.warnings[0]
    assert position.state.play(position.state.moves()[0]).moves()[0].target == 0
    with pytest.raises(Unsupported, match="a choice that is made from"):
        Position(f"(append {effect})", **parts)


def test_variation_takes_a_sowing_for_an_effect():
    assert purpose_of(bind(parse_node("(sow)"), Moves)) is Purpose.EFFECT
