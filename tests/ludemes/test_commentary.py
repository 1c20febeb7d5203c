import numpy as np
import pytest

import ludemes
from engine import RandomAgent
from ludemes.commentary import Mention, commented, endings_of, mentions, told_of, with_goals_apart
from ludemes.rules import bound_parts
from ludemes.syntax import parse
from tests.playing import describe
from tests.seed_games import seed_rules

NAMES = {"mover": "Ann", "next": "Bob", "other": "Bob"}


def causes(rules):
    with ludemes.load(rules := with_goals_apart(rules)) as game:
        return [ending.cause for ending in endings_of(rules, game.endings)]


@pytest.mark.parametrize("name", ["oware", "chess"])
def test_goals_are_told_apart_in_a_game_that_plays_the_same(name):
    rules = seed_rules(name)
    with ludemes.load(rules) as game, commented(game, rules).game as told:
        own, apart = (each.match([RandomAgent()] * 2, 12, max_plies=300) for each in (game, told))
        assert len(told.endings) > len(game.endings)
    assert np.array_equal(own.ranks, apart.ranks) and np.array_equal(own.plies, apart.plies)


def test_a_cause_has_what_held_and_what_did_not():
    found = causes(seed_rules("chess"))
    assert "the next player's King is under attack and the next player has no legal move" in found
    assert "the next player has no legal move and the next player's King is not under attack" in found
    assert "there are exactly 2 pieces on the board" in found


def test_a_goal_keeps_the_condition_that_it_shares():
    end = "(if (and (is Mover P1) (or (is Line 3) (is Full))) (result Mover Win))"
    found = causes(bound_parts(parse(describe(end=end)), [])[0])
    assert [cause for cause in found if "full" in cause] == ["the board is full and you are Player 1"]


def test_a_goal_of_chance_is_not_tested_twice():
    end = "(if (or (= 1 (value Random (range 1 9))) (is Full)) (result Mover Win))"
    rules = bound_parts(parse(describe(end=end)), [])[0]
    assert with_goals_apart(rules) == rules


@pytest.mark.parametrize(
    ("clause", "told"),
    [
        ("you have no pieces", "Ann has no pieces"),
        ("you own a piece and you cannot move", "Ann owns a piece and Ann cannot move"),
        (
            "a ring of your pieces surrounds an enemy Eagle",
            "a ring of Ann's pieces surrounds an Eagle of Bob's",
        ),
        ("your opponent's store holds a piece of yours", "Bob's store holds a piece of Ann's"),
        ("the young Bayou is empty", "the young Bayou is empty"),
    ],
)
def test_a_clause_is_told_of_others(clause, told):
    assert told_of(clause, NAMES) == told


def test_a_clause_can_be_told_to_the_player_that_it_names():
    def to_them(clause):
        return "".join(part.to_them if isinstance(part, Mention) else part for part in mentions(clause))

    assert to_them("the next player has no move") == "you have no move"
    assert to_them("a King of Player 2's is beside Player 2's Rook") == "a King of yours is beside your Rook"


def test_the_english_says_that_a_swap_leaves_no_last_piece():
    text = describe("(move Add (to (difference (sites Empty) (sites Around (last To)))))", meta="(swap)")
    assert "After a swap: no piece or cell counts as the last played" in str(ludemes.explain(parse(text)))
