"""The words of a game's kind are used where its rules and board bear them out, and only there."""

from pathlib import Path

import pytest

import ludemes
from ludemes.syntax import parse
from tests.playing import PLACE, describe

SEEDS = Path(__file__).parents[3] / "seeds"
TRAP = "(between (max 1) if:(is Enemy (who at:(between)))) (to if:(is Friend (who at:(to))))"
CAPTURE = f"(custodial (from (last To)) {TRAP})"
HOP = "(move Hop (between if:(is Enemy (who at:(between))) {}) (to if:(is Empty (to))))"
STEP = "(move Step (to if:(is Empty (to))))"


def english(text):
    return " ".join(str(ludemes.explain(parse(text))).split())


def seed(name, old="", new=""):
    text = (SEEDS / f"{name}.lud").read_text()
    assert old in text
    return english(text.replace(old, new))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("kalah", "capture the seeds in the last pit and in the opposite pit."),
        ("kalah", "each player scores the seeds in their store and on their side."),
        ("mangala", "the seeds in their store and on their opponent's side."),
        ("congkak", "Player 1's track runs clockwise"),
        ("ayoayo", "If the last pit holds more than 1 seed, sow on from the last pit."),
        ("oware", "holds exactly 2 or 3 seeds"),
        (
            "oware",
            "If you can, you must move so that, afterwards, there is at least 1 seed on your opponent's side.",
        ),
        ("senet", "the throw (0 counts as 5) would take it beyond the end of the track"),
        ("ludo", "Send any enemy piece that it lands on to your opponent's hand."),
        ("go", "the group of the piece just played has at least 1 liberty"),
        ("dots-and-boxes", "if every edge touching that cell is occupied"),
        ("gekitai", "some piece of yours is in an orthogonal or diagonal line"),
        ("lasca", "an Officer of yours on top"),
        ("murus-gallicus", "Move a piece from the piece's cell to the cell jumped over."),
        ("halma", "if every cell in that player's region is occupied, and"),
        ("seega", "every enemy piece (but not on C3)"),
        ("taiji", "place an enemy Disc"),
        ("cram", "every cell that it covers must be empty"),
        ("fox-and-geese", "if it could jump again in the same way, move again"),
        ("konane", "On your turn, jump one of your pieces in an orthogonal line"),
    ],
)
def test_a_seed_says(name, words):
    assert words in seed(name)


@pytest.mark.parametrize(
    ("old", "new"),
    [("(+ (to) 6)", "(+ (to) 5)"), ("(is In (to) (sites Mover))", "(is In (to) (sites Next))")],
)
def test_a_pit_is_opposite_only_if_it_lies_across_the_board(old, new):
    text = seed("kalah", old, new)
    assert "opposite" not in text and "in number order" in text


@pytest.mark.parametrize(
    ("play", "words"),
    [
        (
            "(move Add (to (sites Empty)) (then (if (is Even (count Moves)) (moveAgain))))",
            "an even-numbered move",
        ),
        (
            "(move Add (to (sites Empty)) (then (if (not (is Even (count Moves))) (moveAgain))))",
            "an odd-numbered",
        ),
        (f"(if (is Even (count Moves)) {PLACE} (move Pass))", "an odd-numbered move"),
        (
            "(move Add (to (sites Empty)) (then (addScore Mover (count Pieces Next in:(sites Top)))))",
            "score 1 point for each enemy piece in row 5",
        ),
        (
            "(move Add (to (sites Empty)) (then (addScore Mover (count Pieces Mover in:(sites Top)))))",
            "score 1 point for each piece of yours in row 5",
        ),
    ],
)
def test_counts_are_told_as_a_player_would_keep_them(play, words):
    assert words in english(describe(play))


def test_a_mark_without_another_move_is_no_relay():
    text = seed("ayoayo", "(moveAgain)", "(addScore Mover 1)")
    assert "sow on" not in text and "marked by the last move" in text


@pytest.mark.parametrize("guard", ["", f" if:(can Move (custodial (from (to)) {TRAP}))"])
def test_a_capture_that_can_be_declined_is_one_that_you_may_make(guard):
    capturing = f"(move Add (to (sites Empty){guard}) (then {CAPTURE}))"
    assert "any empty cell. Then you may capture every enemy" in english(
        describe(f"(or {PLACE} {capturing})")
    )
    assert "may capture" not in english(describe(f"(or (move Add (to (sites Top))) {capturing})"))


@pytest.mark.parametrize(("effect", "is_said"), [("(apply (remove (between)))", True), ("", False)])
def test_a_capture_that_comes_first_is_one_that_you_must_make(effect, is_said):
    play = f"(priority (forEach Piece {HOP.format(effect)}) (forEach Piece {STEP}))"
    assert ("you must capture" in english(describe(play))) == is_said
    assert (
        "that piece must capture"
        in english(describe(f"(forEach Piece (priority {HOP.format(effect)} {STEP}))"))
    ) == is_said


def test_an_effect_on_the_piece_jumped_over_knows_the_destination():
    hop = HOP.format("(apply (fromTo (from (between)) (to (to))))")
    assert "from the cell jumped over to the destination" in english(describe(f"(forEach Piece {hop})"))


def test_a_swap_is_said_to_lift_a_rule_about_the_last_piece():
    apart = "(move Add (to (difference (sites Empty) (sites Around (last To)))))"
    text = describe(apart, meta="(swap)")
    assert "After a swap: no piece or cell counts as the last played" in english(text)
    state = ludemes.load(parse(text)).start()
    state = state.play(state.moves()[0])
    assert len(state.play(next(move for move in state.moves() if move.is_swap)).moves()) == 24
    assert "After a swap" not in english(
        describe(f"(move Add (to (sites Empty)) (then {CAPTURE}))", meta="(swap)")
    )
