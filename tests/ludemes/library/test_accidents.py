"""Pieces that are made, lost or changed where the English says only that they move."""

import pytest

import ludemes
from ludemes.syntax import parse
from tests.playing import Position, describe, load

PITS = {
    "board": '(mancalaBoard 2 3 (track "Track" "1,E,N,W" loop:True))',
    "equipment": '(piece "Seed" Shared)',
    "start": "(set Count 2 to:(sites Bottom))",
}
MIXED = PITS | {
    "equipment": '(piece "Stone" Neutral) (piece "Seed" Shared)',
    "start": '(set Count 2 at:1) (place "Stone0" 2)',
}
DISCS = {"Disc1": "A1 C1", "Disc2": "B1"}
MARKED = {"start": '(place "Disc1" 0 state:1) (place "Disc2" 1)'}
STACKED = {"start": '(place Stack "Disc1" 0 state:1) (place Stack "Disc2" 1 count:2)'}
KINGS = DISCS | {"equipment": '(piece "Disc" Each) (piece "King" Each)'}


def after(effect):
    return f"(move Select (from 1) (then {effect}))"


def quirks(effect, parts):
    """Of the fast and the general path, which must agree."""
    found = set()
    for optimise in (True, False):
        with load(after(effect), optimise=optimise, **parts) as game:
            game.playouts(1, max_plies=1)
            found.add(frozenset(game.quirks))
    (agreed,) = found
    return " ".join(agreed)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("effect", "parts", "quirk"),
    [
        ("(fromTo (from 1) (to 0) count:3)", PITS, "makes new ones"),
        ("(fromTo (from (last To)) (to 1) count:3)", PITS, "makes new ones"),
        ("(and (fromTo (from 1) (to 0) count:2) (fromTo (from 1) (to 7) count:2))", PITS, "makes new ones"),
        ("(fromTo (from 1) (to 2) count:-1)", PITS, "fewer than none"),
        ("(fromTo (from 1) (to 2) count:2)", MIXED, "are lost"),
        ("(fromTo (from 1) (to (+ (last To) 40)))", PITS, "stays where it was"),
        ("(sow count:3)", PITS, "has none left"),
        ("(sow numPerHole:0)", PITS, "fewer seeds"),
        ("(sow 0 count:1)", PITS, "not on its track"),
        ("(sow)", MIXED, "onto another"),
        ("(add (piece 2) (to 2))", MIXED, "becomes one"),
        ("(set Count at:0 3)", PITS, "of no kind"),
        ("(push (from 1) E)", PITS, "a pile is shifted"),
        ('(promote 1 (piece "Stone0"))', MIXED, "leaves only one"),
        ('(promote 9 (piece "King1"))', KINGS, "makes a piece"),
        ("(and (push (from 0) N) (push (from 0) NE))", DISCS, "shifted twice"),
        ("(push (from 0) N)", MARKED, "loses its state"),
        ("(swap Pieces 9 0)", DISCS, "makes or loses"),
        ("(swap Pieces 1 0)", MARKED, "loses its state"),
        ("(add (piece 1) (to (last From)))", DISCS, "the one there stays"),
        ("(fromTo (from (sites {0 1})) (to 9 if:(is Empty (to))))", DISCS, "onto another"),
        ("(step (from 0) (to if:(is Empty (to))))", DISCS, "has none left"),
        ("(moveAgain)", {"Disc1": "A1", "Disc2": "A1"}, "the one there stays"),
        ("(fromTo (from 0) (to 1))", STACKED, "loses its state"),
        ("(fromTo (from 1) (to 5) count:3)", STACKED, "so none is"),
        ("(add (piece 1) (to 5 level:2))", STACKED, "above the top"),
    ],
)
def test_an_untold_change_to_the_pieces_is_a_quirk(effect, parts, quirk):
    assert quirk in quirks(effect, parts)


@pytest.mark.parametrize(
    ("effect", "parts"),
    [
        ("(sow apply:(fromTo (from (to)) (to 0) count:(count at:(to))))", PITS),
        ("(and (fromTo (from 1) (to 2) count:2) (fromTo (from 1) (to 2) count:2))", PITS),
        ("(fromTo (from 0) (to 1))", DISCS),
        ("(push (from 0) E)", DISCS),
        ("(swap Pieces 1 0)", DISCS),
        ("(fromTo (from 0 level:0) (to 1))", STACKED),
    ],
)
def test_what_keeps_its_pieces_or_says_otherwise_is_no_quirk(effect, parts):
    assert quirks(effect, parts) == ""


def test_the_accident_is_still_played_as_in_ludii():
    position = Position(after("(fromTo (from 1) (to 0) count:3)"), **PITS)
    position.play(position.label(1))
    assert sum(piece.count for piece in position.state.pieces()) == 7


@pytest.mark.parametrize(
    ("effect", "warning"),
    [
        ("(fromTo (from (mapEntry 1)) (to (mapEntry 1)) count:3)", "to itself"),
        ("(fromTo (from 1) (to 0) count:1 copy:True)", "`copy`"),
        ("(fromTo (from 1) (to 2 (apply if:(is Occupied (from)) (remove 3))))", "not where the move starts"),
    ],
)
def test_what_shows_in_the_text_is_a_warning(effect, warning):
    parts = PITS | {"equipment": '(piece "Seed" Shared) (map {(pair 1 2)})'}
    assert [each for each in load(after(effect), **parts).warnings if warning in each]


@pytest.mark.parametrize(
    ("play", "parts", "words"),
    [
        (
            "(move (from (sites Occupied by:Mover)) (to (sites Around (sites Empty))))",
            DISCS,
            "takes the place",
        ),
        ("(move Add (to (sites Around (sites Empty))))", DISCS, "none is added"),
        (after("(sow apply:(remove (to)))"), PITS, "all the seeds that are there"),
        (after("(sow apply:(intervene (to if:True)))"), PITS, "all the seeds that are there"),
        (after("(sow apply:(moveAgain) includeSelf:False)"), PITS, "the emptied pit counts as the last"),
    ],
)
def test_the_english_tells_what_is_no_quirk(play, parts, words):
    text = describe(play, **parts)
    assert words in " ".join(str(ludemes.explain(parse(text))).split())
