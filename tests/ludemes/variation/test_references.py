from random import Random

import pytest

from ludemes.catalogue import bind, library, to_line
from ludemes.library.base import Condition, Moves
from ludemes.library.game import GameRules
from ludemes.syntax import parse
from ludemes.variation import Graft, Reason, Refused, graft
from ludemes.variation.points import mutation_points
from ludemes.variation.semantics import broadest_kind
from tests.playing import PLACE, describe

OLD = "(is Line 4)"


def game(test=OLD, play=PLACE, board="(square 5)", tracks="", items=""):
    board = f"(board {board} {tracks and f'{{{tracks}}}'})"
    end = f"(if {test} (result Mover Win))"
    text = describe(play, board=board, equipment=f'(piece "Disc" Each) {items}', end=end)
    return bind(parse(text).game, GameRules)


def spot_of(rules, text):
    return next(
        point for point in mutation_points(rules) if point.value is not None and to_line(point.value) == text
    )


def crossed(mother, father, test):
    edit = Graft(spot_of(mother, OLD), spot_of(father, test).value, father)
    return to_line(graft(mother, edit, Random(0)))


def refusal(*arguments):
    with pytest.raises(Refused) as caught:
        crossed(*arguments)
    return caught.value.reason


@pytest.mark.parametrize(("theirs", "ours"), [("Road2", "Path2"), ("Road", "Path")])
def test_a_track_is_renamed_to_the_mothers(theirs, ours):
    test, tracks = '(is In (last To) (sites Track "{}"))', '(track "{0}1" "0,E" P1) (track "{0}2" "5,E" P2)'
    father = game(test.format(theirs), tracks=tracks.format("Road"))
    assert test.format(ours) in crossed(game(tracks=tracks.format("Path")), father, test.format(theirs))
    assert refusal(game(), father, test.format(theirs)) is Reason.MISSING_TRACK


def test_the_donors_board_is_not_brought_for_its_tracks():
    test = "(is In (last To) (sites Track))"
    assert refusal(game(), game(test, tracks='(track "Road" "0,E")'), test) is Reason.MISSING_FEATURE


@pytest.mark.parametrize("name", ["", '"Goal" '])
def test_a_map_is_brought_but_only_to_the_same_board(name):
    test, goals = f"(= (last To) (mapEntry {name}Mover))", f"(map {name}{{(pair P1 0) (pair P2 24)}})"
    assert goals in crossed(game(), game(test, items=goals), test)
    assert refusal(game(board="(square 4)"), game(test, items=goals), test) is Reason.MISSING_MAP


@pytest.mark.parametrize(
    ("effect", "test"),
    [
        ('(set Var "Goal" (last To))', '(= (var "Goal") 3)'),
        ("(set Var (last To))", "(= (var) 3)"),
        ('(remember Value "Seen" (last To))', '(is In 3 (values Remembered "Seen"))'),
    ],
)
def test_a_value_is_read_only_where_something_sets_it(effect, test):
    play = f"(move Add (to (sites Empty)) (then {effect}))"
    assert test in crossed(game(play=play), game(test, play), test)
    assert refusal(game(), game(test, play), test) is Reason.NEVER_SET


def test_dice_do_not_come_without_a_throw():
    test = "(= (count Pips) 6)"
    father = game(test, f"(do (roll) next:{PLACE})", items="(dice num:1)")
    assert refusal(game(), father, test) is Reason.MISSING_FEATURE


@pytest.mark.parametrize("kind", [Condition, Moves])
def test_a_base_that_only_shares_code_does_not_set_a_ludeme_apart(kind):
    assert {broadest_kind(written.ludeme) for written in library().members(kind)} == {kind}
