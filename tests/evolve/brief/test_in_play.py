import pytest

import ludemes
from evolve.brief import Brief
from evolve.brief.in_play import BriefStages
from evolve.genome import rules_of
from evolve.judge.playtest import Playtest
from evolve.judge.verdict import Rejection
from evolve.run.evaluation import Job, evaluate
from evolve.variation import Constraints
from tests import judging
from tests.seed_games import seed_file

LENIENT = judging.as_judging(
    judging.BRIEF | judging.LENIENT | {"playtest.random_games": 20, "playtest.max_plies": 300}
)
WIN = "(if (is Line 4) (result Mover Win))"
IDLE = "(if (is Line 9) (result Mover Loss))"
FLANKING = """(move Add (to (sites Empty)) (then (custodial (from (last To))
    (between (exact {}) if:(is {} (who at:(between))) (apply (remove (between))))
    (to if:(is Friend (who at:(to)))))))"""
ANYWHERE = (
    "(or (move Add (to (sites Empty))) (move (from (sites Occupied by:Mover)) (to (sites Occupied by:Next))))"
)


def missed(text, **brief):
    """The detail of the miss, in text and in random play, which stands in for the agents'."""
    rules = rules_of(text)
    stages = BriefStages(Brief(**brief), rules)
    with ludemes.load(rules) as game:
        test = Playtest(game, 1, 0, LENIENT.standard())
        test.matches.play_at_random(10**8)
        verdict = test.verdict(stages.text, stages.agent_play)
    assert verdict.reason in (None, Rejection.OFF_BRIEF)
    return verdict.detail


def seed(name):
    return seed_file(name).read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("oware", ["sow", "capture", "scoring"]),
        ("ur", ["race", "dice", "replace capture", "bear off"]),
        ("bagh-chal", ["unequal sides", "hunt", "place", "move", "hop capture"]),
        ("score-four", ["stack", "line"]),
    ],
)
def test_a_classic_has_its_mechanisms_in_play(name, words):
    assert missed(seed(name), include=words) == ""
    assert missed(seed(name), avoid=words[0]) == f'brief.avoid has "{words[0]}": its rules have that'


@pytest.mark.parametrize("word", ["capture", "flank capture"])
def test_a_capture_must_take_enemies(placement, word):
    never = f'brief.include has "{word}": it occurs in 0 of 16 games'
    assert missed(placement(WIN, play=FLANKING.format(1, "Enemy")), include=word) == ""
    assert missed(placement(WIN, play=FLANKING.format(4, "Enemy")), include=word) == never
    assert missed(placement(WIN, play=FLANKING.format(1, "Friend")), include=word) == never


def test_a_goal_must_decide_games(placement):
    text = placement("(if (or (is Line 9) (is In (last To) (sites Corners))) (result Mover Win))")
    assert missed(text, include="reach") == ""
    assert missed(text, include="line") == 'brief.include has "line": it occurs in 0 of 16 games'


def test_a_capture_that_no_ludeme_names_is_not_avoided(placement):
    assert missed(placement(WIN), avoid="capture") == ""
    assert (
        missed(placement(WIN, play=ANYWHERE), avoid="capture")
        == 'brief.avoid has "capture": it occurs in play'
    )


def test_no_game_needs_more_pieces_than_are_owned(placement):
    assert missed(placement(WIN), pieces=13) == ""
    assert missed(placement(WIN), pieces=12) == "brief.pieces: a game takes 13 for player 1"


@pytest.mark.parametrize(
    ("name", "brief", "detail"),
    [
        ("tablut", {"pieces": 16}, "brief.pieces: the start takes 8 + 1, of 2 kinds, for player 1"),
        ("tablut", {"pieces": [1, 16]}, ""),
        ("amazons", {"pieces": 4}, "brief.shared_pieces: a game takes "),
        ("ur", {"pieces": 7}, "brief.dice: it rolls 4d2"),
        ("ur", {"pieces": 7, "dice": 4}, ""),
        ("twenty-squares", {"dice": 4}, "brief.dice: it rolls 1d4"),
        ("tablut", {"include": ["hunt", "unequal sides"]}, ""),
        ("breakthrough", {"include": "hunt"}, 'brief.include has "hunt": its rules lack that'),
        (
            "breakthrough",
            {"include": "asymmetry"},
            'brief.include has "unequal sides": only 0% of its pieces',
        ),
        ("clobber", {"board": "6x5"}, ""),
        ("clobber", {"board": "6x6"}, "brief.board: it is played on (board (rectangle 5 6))"),
        ("kalah", {"board": "2x6 pits"}, ""),
        ("gomoku", {"max_sentences": 2}, ""),
        ("havannah", {"max_sentences": 2}, "brief.max_sentences: its rules take "),
        ("tic-tac-toe", {"minutes": [1, 3]}, ""),
        (
            "tic-tac-toe",
            {"minutes": [1, 3], "seconds_per_move": 60},
            "brief.minutes: a game of ",
        ),
    ],
)
def test_each_demand_is_held_to(name, brief, detail):
    found = missed(seed(name), **brief)
    assert found.startswith(detail) and bool(found) == bool(detail)


def test_a_shortage_is_found_before_any_agent_plays(placement):
    verdict = evaluate(
        Job(placement(WIN), 0, LENIENT, constraints=Constraints(brief=Brief(pieces=5)))
    ).verdict
    assert (verdict.reason, verdict.stage) == (Rejection.OFF_BRIEF, "random play")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("constraints", "detail"),
    [
        (Constraints(frozen=[IDLE]), f"variation.frozen has {IDLE}: it makes no difference in play"),
        (
            Constraints(required=["(is Line 9)"]),
            "variation.required has (is Line 9): it makes no difference in play",
        ),
        (Constraints(frozen=["end"]), f"variation.frozen has end: {IDLE} never fires"),
        (Constraints(frozen=[WIN, "play", "board"], required=["is Line", "square"]), ""),
    ],
)
def test_a_frozen_or_required_rule_must_fire(placement, constraints, detail):
    verdict = evaluate(
        Job(placement(f"{{{WIN} {IDLE}}}", board="(square 6)"), 0, LENIENT, constraints=constraints)
    ).verdict
    assert (verdict.reason, verdict.detail) == (Rejection.DEAD_RULE if detail else None, detail)
