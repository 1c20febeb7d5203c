"""A word in the wrong case gets its right spelling suggested."""

import pytest

import ludemes
from ludemes.syntax import parse
from tests.playing import describe

GAME = """(define "Three" (is Line 3 exact:True))
(game "G" (players 2)
    (equipment {(board (square <Size:n>) (track "T" "0,E,N1,End")) (piece "Disc" Each) (hand Each)})
    (rules (start {(place "Disc1" coord:"A1") (place "Disc2" {"B2"})}) phases:{
        (phase "P" (play (move (from (handSite Mover)) (to (sites Empty) if:("IsEnemyAt" 0)))))}
        (end {(if "Three" (result Next Win)) (if (not "SameTurn") (result Next Loss))})))
(option "Size" <Size> args:{<n>} {(item "Small" <3> "")*})
(rulesets {(ruleset "Ruleset/Classic" {"Size/Small"})})
(metadata (info {}))"""
SLIPS = [
    *("(define", "(game", "(players", "(square", "(option", "(item", "(rulesets", "(ruleset ", "(metadata"),
    *("Line", "Each", "Empty", "Mover", "Win", "exact:", "phases:", "coord:", "<Size:n>", "N1", ",End"),
    *('"Disc1"', '"A1"', '"B2"', '"IsEnemyAt"', '"SameTurn"', '"Three" (result'),
]


def complaints(path, **arguments):
    try:
        with ludemes.load(path, **arguments) as game:
            return "\n".join(game.warnings)
    except ludemes.LudemeError as error:
        return str(error)


@pytest.mark.parametrize("right", SLIPS)
def test_in_a_description(tmp_path, right):
    word = right.split()[0].strip('(",:')
    (tmp_path / "g.lud").write_text(GAME.replace(right, right.replace(word, word.swapcase()), 1))
    assert f'did you mean "{word}"?' in complaints(tmp_path / "g.lud")


@pytest.mark.parametrize(
    ("arguments", "meant"),
    [
        ({"options": "size/small"}, "Size/Small"),
        ({"ruleset": "classic"}, "Classic"),
        ({"ruleset": "ruleset/Classic"}, "Classic"),
    ],
)
def test_in_a_choice(tmp_path, arguments, meant):
    (tmp_path / "g.lud").write_text(GAME)
    assert complaints(tmp_path / "g.lud") == ""
    assert f'did you mean "{meant}"?' in complaints(tmp_path / "g.lud", **arguments)


def test_in_the_name_of_a_subgame(tmp_path):
    match = (
        '(match "M" (players 2) (games {(subgame "Rows")}) (end (if (> (matchScore P1) 1) (result P1 Win))))'
    )
    (tmp_path / "Rows.LUD").write_text(GAME)
    (tmp_path / "m.lud").write_text(match.replace("Rows", "rows"))
    assert 'did you mean "Rows"?' in complaints(tmp_path / "m.lud")
    (tmp_path / "m.lud").write_text(match)
    assert complaints(tmp_path / "m.lud") == ""


@pytest.mark.parametrize("own", ["", '(define "Three" (is Line 3))'])
@pytest.mark.parametrize(
    ("parts", "meant"),
    [
        ({"end": '"nomoves"'}, "NoMoves"),
        ({"end": '"allgone"'}, "AllGone"),
        ({"equipment": '(piece "Disc" Each "steptoempty")'}, "StepToEmpty"),
    ],
)
def test_in_a_call_of_a_librarys_define_without_brackets(tmp_path, own, parts, meant):
    (tmp_path / "a.def").write_text('(define "AllGone" (if (no Pieces Next) (result Mover Win)))')
    tree = parse(own + describe(**parts), defines=tmp_path)
    assert f'did you mean "{meant}"?' in complaints(tree)
