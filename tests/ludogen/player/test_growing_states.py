"""The page plays the same module as Python, so what grows there grows here."""

import pytest

from tests.clicking import Sitting
from tests.playing import describe


@pytest.mark.slow
def test_the_page_plays_on_with_many_stacked_pieces_and_remembered_values(page, tmp_path):
    remember = "(forEach Value min:1 max:301 (remember Value (value)))"
    source = describe(
        f"(move Add (to (sites Board)) stack:True (then {remember}))",
        board="(square 4)",
        start='(place Stack "Disc2" (sites Board) count:20)',
        end="(if (= 903 (size Array (values Remembered))) (result Mover Win))",
    )
    sitting = Sitting(page, tmp_path, source, ["person", "beginner"])
    sitting.click("A1", "B1")
    assert sitting.status.startswith("You won")
    assert len(sitting.state.pieces()) == 323
    assert page.locator(".lg-score").all_text_contents() == ["you, 2 in play", "321 in play"]
