"""A game is not lost, and the board stays under the finger."""

import json

import pytest

import ludemes
from engine import Record
from ludemes.syntax import parse
from tests.browser import PHONE, downloaded, fits_its_width
from tests.clicking import Sitting
from tests.playing import describe

pytestmark = pytest.mark.slow

THREE = "(if (is Line 3) (result Mover Win))"


def load(page, file):
    page.set_input_files("input[type=file]", file)


def test_a_game_is_dragged_reloaded_saved_and_loaded_in_any_browser(any_page, tmp_path):
    page, sitting = any_page, Sitting(any_page, tmp_path, "breakthrough", ["person", "beginner"])
    source, target = sitting.spot("B2"), sitting.spot("C3")
    page.mouse.move(*source)
    page.mouse.down()
    page.mouse.move(*target, steps=3)
    page.mouse.up()
    page.wait_for_selector(".lg-log li:nth-child(2)")
    played = sitting.state
    assert page.text_content(".lg-log li") == "Player 1: B2 → C3"
    page.reload()
    assert (sitting.wait(), sitting.state, fits_its_width(page)) == ("person", played, True)
    record = downloaded(page, "Save", tmp_path)
    for answer, plies in (("Keep playing", 2), ("Start a new game", 0)):
        sitting.press("New game")
        sitting.press(answer)
        assert sitting.state.plies == plies
    load(page, record)
    page.wait_for_selector(".lg-log li:nth-child(2)")
    assert sitting.state == played


def test_undo_and_redo_step_over_the_ais_moves_and_a_new_move_ends_redo(page, tmp_path):
    sitting = Sitting(page, tmp_path, describe(), ["person", "random"])
    for _ in range(2):
        sitting.click(min(sitting.offered()))
    played, plies = sitting.state, []
    for name in ("Undo", "Undo", "Redo", "Redo"):
        sitting.press(name)
        plies.append(sitting.state.plies)
    assert (plies, sitting.state) == ([2, 0, 2, 4], played)
    sitting.press("Undo")
    sitting.click(max(sitting.offered()))
    assert page.get_by_role("button", name="Redo").is_disabled()


def test_a_hint_shows_the_winning_move_and_plays_nothing(page, tmp_path):
    sitting = Sitting(page, tmp_path, describe(end=THREE, Disc1="A1 B1", Disc2="A5 B5"))
    page.get_by_role("button", name="Hint").click()
    page.wait_for_selector(".lg-hint")
    assert (sitting.status.endswith("Hint: C1."), sitting.state.plies) == (True, 0)


def test_a_record_is_read_by_its_sites_and_a_bad_one_leaves_the_game_alone(page, tmp_path):
    sitting, file = Sitting(page, tmp_path, describe()), tmp_path / "record.json"
    record = {
        "format": "ludogen game record 1",
        "game": "Test",
        "seed": "1",
        "moves": [["C3", 0], ["A1", 99]],
    }
    file.write_text(json.dumps(record), encoding="utf-8-sig")
    load(page, file)
    page.wait_for_selector(".lg-log li:nth-child(2)")
    assert sitting.says("C3") == "C3: Player 1's Disc"
    faulty = {
        "{": "not JSON",
        "[]": "not a record",
        json.dumps(record | {"moves": [["Z9", 0]]}): "its move 1, Z9",
        json.dumps(record | {"game": "<i>Go"}): "a game of <i>Go",
    }
    for text, words in faulty.items():
        file.write_text(text)
        load(page, file)
        page.get_by_role("button", name="Load the other game").click()
        page.wait_for_selector(".lg-question:has-text('cannot be loaded')")
        assert words in page.text_content(".lg-question")
        assert (sitting.press("OK"), sitting.state.plies) == ("person", 2)


def test_on_a_phone_the_board_never_moves_and_in_landscape_it_is_whole(page, tmp_path):
    page.set_viewport_size(PHONE)
    sitting, tops = Sitting(page, tmp_path, "nine-mens-morris"), set()
    for site in ("A1", "A7", "D1", "D7", "G1", "A7"):
        page.touchscreen.tap(*sitting.spot(site))
        sitting.wait()
        tops.add(page.locator(".lg-board").bounding_box()["y"])
    assert (len(tops), sitting.state.plies) == (1, 6)
    page.set_viewport_size({"width": 740, "height": 360})
    for part in (".lg-board", ".lg-status"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 360


def test_labels_lie_inside_bricks_and_can_be_read_on_a_phone(page, tmp_path):
    sitting = Sitting(page, tmp_path, describe(board="(brick Diamond 4)"))
    label, cell = page.locator(".coordinates text").first, page.locator('[data-slot="0"] .lg-hit')
    assert label.text_content() == sitting.game.board.label(0)
    assert sum(label.bounding_box()[key] for key in ("y", "height")) <= sum(
        cell.bounding_box()[key] for key in ("y", "height")
    )
    Sitting(page, tmp_path, describe(board="(hex 6)"))
    page.set_viewport_size(PHONE)
    assert label.bounding_box()["height"] >= 11


HANDS, IN_HAND = '(piece "Disc" Each) (hand Each)', '(place "Disc" "Hand" count:3)'


def test_python_and_the_page_read_each_others_records(page, tmp_path):
    text = describe("(move (from (handSite Mover)) (to (sites Empty)))", equipment=HANDS, start=IN_HAND)
    sitting, game = Sitting(page, tmp_path, text), ludemes.load(parse(text))
    record = Record.of(game, ["hand1-C3", "hand2-A1"], seed=2**63 + 1)
    record.save(file := tmp_path / "python.json")
    load(page, file)
    page.wait_for_selector(".lg-log li:nth-child(2)")
    assert sitting.says("C3") == "C3: Player 1's Disc"
    assert Record.load(downloaded(page, "Save", tmp_path)) == record
