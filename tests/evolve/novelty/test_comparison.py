"""Variants and new games, told apart by the agents' games."""

from pathlib import Path

import pytest

import ludemes
from engine import Uct
from evolve.genome import canonical, rules_of
from evolve.novelty.comparison import Relative, compare
from evolve.similarity.skilled_play import ALIKE
from tests.seed_games import seed_file

pytestmark = pytest.mark.slow

EMPTY = "(sites Empty)"


def seed(name, *changes):
    text = canonical(rules_of(str(ludemes.read(seed_file(name)))))
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def likeness(text, known, games=12):
    rules = rules_of(text)
    with ludemes.load(rules) as game:
        played = game.match([Uct(40)] * 2, games, max_plies=200, record=True).transcripts
    return compare(rules, played, 200, [Relative("Known", known)])


def agreement(text, known):
    return likeness(text, known).agreements["Known"]


def with_goal(name, goal, result="Win"):
    first = {"y": "(is Connected 3 Sides)", "havannah": "(is Loop)"}[name]
    rule = f"(if {first} (result Mover Win))"
    both = f"(if {goal} (result Mover {result})) {rule}"
    return seed(name, (rule, f"{{{both}}}" if name == "y" else both))


def test_breakthrough_in_other_words_is_breakthrough():
    disguised = str(ludemes.read(Path(__file__).with_name("disguised.lud")))
    assert agreement(disguised, seed("breakthrough")) >= ALIKE


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("gomoku", [("(square 9)", "(tri 6)"), ("5 exact:True", "4"), ("Mover Win", "Next Loss")]),
        ("gomoku", [("(square 9)", "(square 7)"), (EMPTY, f"(difference {EMPTY} (sites Centre))")]),
        (
            "amazons",
            [("(square 6)", "(hex 3)"), ('"B1" "E6"', '"A1"'), ('"A5" "F2"', '"E5"'), ("Queen", "Lady")],
        ),
    ],
)
def test_a_known_game_is_found_on_another_board_with_other_numbers_and_names(name, changes):
    assert agreement(seed(name, *changes), seed(name)) >= ALIKE


def test_the_misere_form_of_a_known_game_is_a_variant():
    assert agreement(seed("y", ("Mover Win", "Mover Loss")), seed("y")) == 1


def test_a_known_game_is_found_with_its_colours_swapped(placement):
    handicap = (
        "{{(if (and (is Mover {0}) (is Line 3)) (result {0} Loss)) (if (is Line 4) (result Mover Win))}}"
    )
    assert agreement(placement(handicap.format("P1")), placement(handicap.format("P2"))) == 1


def test_a_known_game_is_found_whatever_its_pieces_are_called(placement):
    known = placement("(if (is Line 4) (result Mover Win))")
    started = known.replace("(play ", '(start (place "Disc2" 12)) (play ')
    assert agreement(started, known.replace('(piece "Disc" Each)', '(piece "O" P1) (piece "X" P2)')) == 1


@pytest.mark.parametrize("name", ["y", "havannah"])
def test_a_second_goal_that_seldom_decides_adds_nothing(name):
    found = likeness(with_goal(name, "(is Line 7)"), seed(name))
    assert found.agreements["Known"] >= ALIKE
    assert "is Line" not in canonical(found.core)


def test_a_second_goal_that_often_decides_does():
    found = likeness(with_goal("y", "(and (is Line 4) (is In (last To) (sites Outer)))"), seed("y"))
    assert found.agreements["Known"] < ALIKE
    assert "is Line" in canonical(found.core)


def test_a_prohibition_counts_though_good_players_never_break_it():
    found = likeness(seed("yavalath"), seed("gomoku"))
    assert found.agreements["Known"] < 0.5
    assert canonical(found.core) == seed("yavalath")


@pytest.mark.parametrize("name", ["pente", "connect-four"])
def test_captures_and_gravity_make_a_new_game(name):
    assert agreement(seed(name), seed("gomoku")) < ALIKE


def test_a_game_that_begins_like_another_agrees_in_part():
    assert 0 == agreement(seed("connect-four"), seed("gomoku")) < agreement(seed("pente"), seed("gomoku"))


def test_a_known_game_that_cannot_be_set_out_agrees_in_nothing():
    assert agreement(seed("squava"), seed("kalah")) == 0
