"""What the player tells a newcomer."""

import pytest

from tests.clicking import Sitting
from tests.playing import describe

pytestmark = pytest.mark.slow

THREE = "(if (is Line 3) (result Mover Win))"


def play(sitting, moves):
    for move in moves.split():
        source, _, target = move.partition("-")
        is_chosen = target and sitting.game.board.site_at(source) in sitting.offered("chosen")
        sitting.click(*[source] * (not is_chosen), *[target] * bool(target))


def story(page):
    return page.text_content(".lg-story")


def test_chess_explains_check_castling_and_mate_and_undoes_one_forced_move(page, tmp_path):
    sitting = Sitting(page, tmp_path, "chess")
    play(sitting, "E2-E4 F7-F6 D1-H5")
    assert "Your King is under attack, and your move must change that." in sitting.status
    play(sitting, "G7-G6")
    sitting.press("Undo")
    assert sitting.state.plies == 3
    sitting.press("Redo")
    play(sitting, "G1-F3 G6-H5")
    assert story(page) == "Player 2 moved a Pawn from G6 to H5 and captured Player 1's Queen on H5."
    play(sitting, "F1-C4 A7-A6 E1-G1")
    assert (
        page.locator(".lg-log li").last.text_content() == "Player 1: E1 → G1 also moved a Rook from H1 to F1"
    )
    sitting.press("New game")
    sitting.press("Start a new game")
    play(sitting, "F2-F3 E7-E5 G2-G4 D8-H4")
    assert sitting.status == "Player 2 wins: Player 1's King is under attack and Player 1 has no legal move."
    page.locator("select").last.select_option("casual")
    page.wait_for_selector("text=You lost")
    assert sitting.status == "You lost: your King is under attack and you have no legal move."


@pytest.mark.parametrize(
    ("name", "moves", "prompt"),
    [
        ("amazons", "B1-B3", "Your turn goes on. Place a Dot on a marked site."),
        (
            "nine-mens-morris",
            "A1 A7 D1 D7 G1",
            "3 or more pieces of its colour, so you move again. Choose a ringed enemy Disc to remove.",
        ),
        ("draughts", "C3-D4 F6-E5", "You must capture. From D4, choose where to go."),
        ("oware", "", "Choose a ringed pit to sow from."),
    ],
)
def test_the_prompt_says_what_to_do_and_why(page, tmp_path, name, moves, prompt):
    sitting = Sitting(page, tmp_path, name)
    play(sitting, moves)
    assert sitting.status.endswith(prompt)


def test_a_promotion_asks_at_once_and_is_logged(page, tmp_path):
    promote = '(move Promote (last To) (piece {"Queen" "Rook"}) Mover)'
    step = "(forEach Piece (move Step (to if:(is Empty (to))) (then (moveAgain))))"
    equipment = '(piece "Pawn" Each) (piece "Queen" Each) (piece "Rook" Each)'
    sitting = Sitting(
        page, tmp_path, describe(f"(if (is Prev Mover) {promote} {step})", equipment=equipment, Pawn1="A1")
    )
    sitting.click("A2")
    assert sitting.status.endswith("Choose what the Pawn becomes.")
    sitting.press("Rook")
    assert story(page) == "Player 1 promoted a Pawn to a Rook."


def test_sowing_is_told_and_stores_have_owners_and_scores(page, tmp_path):
    sitting = Sitting(page, tmp_path, "kalah")
    sitting.click("G1")
    assert story(page) == "Player 1 sowed 4 seeds from G1 and put 1 seed in their store."
    assert page.locator(".lg-score").all_text_contents() == ["1 in store", "0 in store"]
    assert sitting.says("H1") == "Player 1's store: 1 seed"


def test_a_piece_is_borne_off_at_the_end_of_its_track(page, tmp_path):
    board = '(board (rectangle 1 4) (track "Track" "0,E,End" directed:True))'
    sitting = Sitting(
        page, tmp_path, describe("(forEach Piece (move Remove (from)))", board=board, Disc1="D1")
    )
    assert sitting.status.endswith("Choose a ringed Disc to bear off.")
    sitting.click("D1")
    assert page.text_content(".lg-log li") == "Player 1: bears off D1"


def test_a_swap_is_told_and_the_result_follows_the_seat(page, tmp_path):
    end = "(if (or (is Line 3) (is In (last To) (sites Corners))) (result Mover Win))"
    sitting = Sitting(page, tmp_path, describe(meta="(swap)", end=end))
    sitting.click("C3")
    sitting.press("Swap sides")
    assert story(page).endswith("The second seat is now Player 1.")
    sitting.click("A1")
    assert sitting.status == "Player 2 (the first seat) wins: the piece just played is in a corner."


def test_a_person_is_told_which_side_is_theirs_after_a_swap(page, tmp_path):
    sitting = Sitting(page, tmp_path, describe(meta="(swap)", end=THREE), ["random", "person"])
    assert sitting.status.startswith("Your move") and page.locator(
        ".lg-score"
    ).last.text_content().startswith("you")
    sitting.press("Swap sides")
    assert "You swapped sides, and the pieces stay as they are. You are now Player 1." in story(page)
    assert page.locator(".lg-score").first.text_content().startswith("you")


def test_a_capture_is_animated(page, tmp_path):
    page.emulate_media(reduced_motion="no-preference")
    sitting = Sitting(page, tmp_path, "draughts")
    play(sitting, "C3-D4 F6-E5")
    page.evaluate("""() => {
        const { animate } = Element.prototype;
        globalThis.animated = [];
        Element.prototype.animate = function (frames, timing) {
            animated.push(...Object.keys(frames));
            return animate.call(this, frames, timing);
        };
    }""")
    play(sitting, "D4-F6")
    assert page.evaluate("animated") == ["translate", "opacity"]


@pytest.mark.parametrize(
    ("rule", "pieces", "moves", "told"),
    [
        (
            "(move Select (from 0) (to 1) (then (push (from 0) E)))",
            {"Disc1": "A1 B1"},
            "B1",
            "moved a Disc from A1 to B1 and also moved a Disc from B1 to C1",
        ),
        (
            "(move Remove 0 (then (remove 1)))",
            {"Dot0": "A1 B1"},
            "A1",
            "removed a Dot on A1 and also removed a Dot on B1",
        ),
        (
            "(move (from 0) (to 1) stack:True)",
            {"start": '(place Stack items:{"Disc2" "Disc1"} 0)'},
            "B1",
            "moved a stack of 2 from A1 to B1",
        ),
        (
            "(move Hop (from 0) E (between if:True (apply (fromTo (from 1) (to 2)))) (to if:True) stack:True)",
            {"start": '(place Stack "Disc1" 0) (place Stack "Disc2" 1)'},
            "C1",
            "moved a Disc from A1 to C1 and captured Player 2's Disc on B1",
        ),
    ],
    ids=["push", "neutral", "stack", "under"],
)
def test_a_move_is_told_as_what_it_is(page, tmp_path, rule, pieces, moves, told):
    sitting = Sitting(
        page, tmp_path, describe(rule, equipment='(piece "Disc" Each) (piece "Dot" Neutral)', **pieces)
    )
    play(sitting, moves)
    assert story(page) == f"Player 1 {told}."
