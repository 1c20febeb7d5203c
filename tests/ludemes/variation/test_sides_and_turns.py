"""A change is judged by the whole game: who its players are, and how its turns end."""

from random import Random

import pytest

from ludemes.catalogue import bind
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node
from ludemes.variation import Graft, Refused, graft
from ludemes.variation.points import mutation_points
from tests.ludemes.variation.test_usage import PLAIN, game, point_of


def test_a_change_to_one_side_of_a_hunt_is_not_mirrored_to_the_other():
    text = """(game "Hunt" (players 2)
        (equipment {(board (square 5)) (piece "Fox" P1 (move Slide)) (piece "Goose" P2 (move Slide Diagonal))})
        (rules (start {(place "Fox1" (sites Centre)) (place "Goose2" (sites Top))})
            (play (forEach Piece)) (end (if (no Moves Next) (result Mover Win)))))"""
    hunt = bind(parse_node(text), GameRules)
    for old, new in (("(move Slide)", "(move Slide Orthogonal)"), ("(sites Centre)", "(sites Bottom)")):
        expected = bind(parse_node(text.replace(old, new)), GameRules)
        edit = Graft(point_of(hunt, old), point_of(expected, new).value)
        assert graft(hunt, edit, Random(0)) == expected


def test_a_turn_that_would_never_end_is_refused(placement):
    rules = game(placement, PLAIN)
    again = game(placement, PLAIN, play="(move Add (to (sites Empty)) (then (moveAgain)))")
    point = next(each for each in mutation_points(rules) if each.slot.name == "then")
    with pytest.raises(Refused, match="pointless"):
        graft(rules, Graft(point, point_of(again, "(then (moveAgain))").value), Random(0))
