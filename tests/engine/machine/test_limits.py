"""Ludii's storage overflows at numbers that follow from the description. Play notes passing them."""

import pytest

from tests.playing import load

STACK = '(place Stack "Disc1" 0)'
ROOMY = '(piece "Disc" Each maxState:9 maxCount:40 maxValue:2000)'
CASES = [
    ("(set Count at:0 {})", 25, {"Disc1": "A1", "start": '(place "Disc2" 1 count:2)'}),
    ("(set Count at:0 {})", 27, {"Disc1": "A1", "equipment": '(piece "Disc" Each) (hand Each)'}),
    ("(set Count at:0 {})", 35, {"start": "(set Count 7 to:(sites Bottom))"}),
    (
        "(set Count at:0 {})",
        53,
        {"start": '(place "Disc1" (sites Bottom) counts:{2}) (place "Disc2" 9 count:3)'},
    ),
    ("(set Count at:0 {})", 40, {"start": '(place "Disc1" 0 count:2)', "equipment": ROOMY}),
    ("(set State at:0 {})", 5, {"Disc1": "A1"}),
    ("(set State at:0 {})", 9, {"start": '(place "Disc1" 0 state:7)'}),
    ("(set State at:0 {})", 11, {"Disc1": "A1", "equipment": ROOMY}),
    ("(set State at:0 {})", 3, {"start": STACK}),
    ("(set Value at:0 {})", 1024, {"Disc1": "A1"}),
    ("(set Value at:0 {})", 2000, {"Disc1": "A1", "equipment": ROOMY}),
    ("(set Value at:0 {})", 1024, {"start": STACK, "equipment": ROOMY}),
    ("(set Rotation (to 0) {} previous:False next:False)", 8, {"Disc1": "A1"}),
    ("(add (piece 1) (to 1) count:{} stack:True)", 31, {"start": STACK}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("effect", "most", "parts"), CASES)
def test_outgrowing_ludiis_storage_is_a_quirk(effect, most, parts):
    def quirks(amount):
        game = load(f"(move Add (to 24) (then {effect.format(amount)}))", **parts)
        state = game.start()
        state.play(state.moves()[0])
        return game.quirks

    assert not quirks(most)
    assert [quirk for quirk in quirks(most + 1) if "Ludii fails" in quirk and f"{most:,}" in quirk]
