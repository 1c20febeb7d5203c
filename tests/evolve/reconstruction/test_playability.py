import pytest

from evolve.history import Concepts
from evolve.reconstruction.trial import try_out
from ludemes.catalogue import bind
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node

LINE = "(if (is Line 4) (result Mover Win))"
RACE = """(game "Race" (players 4)
    (equipment {(board (rectangle 1 4)) (dice num:1) (piece "Disc" Each)})
    (rules
        (play (do (roll) next:(move Select (from 0) (then (addScore Mover (count Pips))))))
        (end (if (>= (score Mover) 40) (byScore)))))"""


def outcome(text):
    return try_out(bind(parse_node(text), GameRules), Concepts(), 0, "")


@pytest.mark.parametrize(
    ("end", "play", "reason"),
    [
        ("(if (is Line 1) (result Mover Win))", None, "too short"),
        ("(if (is Line 6) (result Mover Win))", None, "drawish"),
        ("(if (is Full) (result P1 Win))", None, "one-sided"),
        ("(if (is Full) (result Mover Win))", "(move Select (from (sites Board)))", "endless"),
    ],
)
def test_a_flawed_game_is_turned_down_for_its_flaw(placement, end, play, reason):
    assert outcome(placement(end, **({"play": play} if play else {}))).reason == reason


@pytest.mark.parametrize("players", [1, 2, 3, 16])
def test_any_number_can_play(placement, players):
    end = "(if (is Line 4) (byScore))" if players > 2 else LINE
    play = "(move Add (to (sites Empty)) (then (if (is Line 3) (addScore Mover 1))))"
    text = placement(
        end.replace("(is Line 4)", "(is Full)") if players > 2 else end, "(square 9)", play, players=players
    )
    found = outcome(text).playability
    assert found.parts["termination"] == 1
    assert found.parts["decisiveness"] > 0.5
    assert found.score > 0.6


def test_a_game_of_pure_chance_is_playable_and_marked_down_for_it():
    found = outcome(RACE).playability
    assert found.parts["choice"] == 0
    assert found.parts["coherence"] == 1
    assert 0.6 < found.score < 0.9


def test_a_game_scores_less_for_each_part_that_it_leaves_idle(placement):
    sound = placement(LINE)
    scores = [
        outcome(text).playability.score
        for text in (
            sound,
            placement(f"{{{LINE} (if (is Line 7) (result Mover Loss))}}"),
            sound.replace("(piece", "(dice num:1) (piece"),
        )
    ]
    assert scores[0] > scores[1] > scores[2]


def test_behaviour_follows_play_and_not_wording(placement):
    line, reworded, reversed_ = (
        outcome(placement(f"(if (is Line 4) (result {result}))")).behaviour
        for result in ("Mover Win", "Next Loss", "Mover Loss")
    )
    assert line == reworded != reversed_
