"""Each ludeme, in its shortest form, is put into a game that has nothing else of its kind."""

import re

import pytest

from engine import PlayError
from ludemes import LudemeError
from ludemes.catalogue import library
from ludemes.catalogue.reference import Reference
from tests.playing import PLACE, load

STAND_INS = {
    "<Number>": "(last To)",
    "<Condition>": "(is Empty 1)",
    "<Region>": "(sites Empty)",
    "<Role>": "Mover",
    "<Moves>": PLACE,
    "<Effect>": "(remove 0)",
    "<string>": '"Disc1"',
    "<integer>": "1",
    "<Direction>": "Orthogonal",
    "<Numbers>": "(array (sites Empty))",
    "<Real>": "1.0",
    "(to ...)": "(to (sites Empty))",
    "(from ...)": "(from (last To))",
    "(player ...)": "(player 1)",
    " ...}": "}",
}
SLOTS = [
    ("end", "(if {} (result Mover Win))"),
    ("end", "(if (= 1 {}) (result Mover Win))"),
    ("end", "(if (is In 1 {}) (result Mover Win))"),
    ("play", "(move Add (to (sites Empty)) (then {}))"),
    ("play", "{}"),
    ("start", "{}"),
    ("meta", "{}"),
]


def shortest_forms():
    for text in re.findall(r"^- `(\(.*?\))`", Reference(library()).page(), re.MULTILINE):
        while (shorter := re.sub(r" ?\[[^\[\]]*\]", "", text)) != text:
            text = shorter
        text = re.sub(r"\|(\{[^}]*\}|\([^)]*\)|[^ )}]+)", "", text)
        for pattern, stand_in in STAND_INS.items():
            text = text.replace(pattern, stand_in)
        if not re.search(r"<\w|\.\.\.", text):
            yield text


def plays_somewhere(form):
    for part, slot in SLOTS:
        try:
            with load(board="(square 3)", **{part: slot.format(form)}) as game:
                return len(game.playouts(2, max_plies=20, fuel=10**8)) == 2
        except LudemeError:
            continue
        except PlayError:
            return True
    return False


@pytest.mark.slow
def test_every_ludeme_plays_or_is_refused_with_a_reason():
    assert sum(map(plays_somewhere, dict.fromkeys(shortest_forms()))) > 250


@pytest.mark.parametrize(
    "parts", [{"meta": "(no Repeat)"}, {"end": "(if (is Tree Mover) (result Mover Win))"}]
)
def test_rules_about_what_no_other_rule_touches(parts):
    assert len(load(**parts).start().moves()) == 25


def test_the_ludemes_that_ludii_calls_random_say_that_they_draw_on_chance():
    classes = [written.ludeme for written in library().signatures]
    assert [cls for cls in classes if cls.by_chance] == [
        cls for cls in classes if "random" in cls.form.lower()
    ]


def test_placing_more_at_random_than_there_is_room_for_fills_the_board():
    assert len(load(start='(place Random {"Disc1"} count:2000000000)').start().pieces()) == 25


@pytest.mark.parametrize("number", ["(state at:{})", "(what at:{})", "(ahead {} S)"])
@pytest.mark.parametrize(("offset", "quirks"), [(0, 0), (30, 1)])
def test_a_site_that_ludii_cannot_look_up_is_a_quirk(number, offset, quirks):
    site = f"(+ (last To) {offset})"
    game = load(f"(move Add (to (sites Empty)) (then (set Score P1 {number.format(site)})))")
    game.playouts(1, max_plies=3)
    assert len(game.quirks) == quirks
