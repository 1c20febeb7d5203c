from dataclasses import replace

import pytest

from evolve.config import Config
from evolve.genome import Origin, canonical, rules_of
from evolve.judge.verdict import Rejection
from evolve.search.follow_ups import FollowUps
from tests.made_up import LINE, LOOP, game, map_elites

LOOKAHEAD = 5
SHORT = {"metrics": {"duration": 10}}


@pytest.fixture
def search(placement):
    """A search that has heard of a seed, and of one flawed game of another kind."""

    def search(reason, verdict, end=LINE, variation=(), **keys):
        history = [
            game(0, placement(LOOP), mother=None),
            game(1, placement(end), 0.2, reason, verdict=verdict),
        ]
        return map_elites(history, variation, lookahead=LOOKAHEAD, **keys)

    return search


def tunings(strategy, number=1 + LOOKAHEAD):
    proposals = [strategy.ask(number, seed).proposal() for seed in range(12)]
    return {
        (edit.operator, edit.added) for each in proposals for edit in each.edits if "tune" in edit.operator
    }


@pytest.mark.parametrize(
    ("reason", "verdict", "expected"),
    [
        (Rejection.TOO_SHORT, SHORT, {("tune_board", "6"), ("tune_number", "5")}),
        (Rejection.UNBALANCED, {"metrics": {"advantage": 0.9}}, {("tune_swap", "(meta (swap))")}),
        (Rejection.NO_SKILL, {"metrics": {"advantage": 1}}, {("tune_swap", "(meta (swap))")}),
        (Rejection.BORDERLINE, {"detail": "balance is 0.5"}, {("tune_swap", "(meta (swap))")}),
        (
            Rejection.UNBALANCED,
            {"metrics": {"advantage": 0.1}},
            {("tune_board", "4"), ("tune_board", "6"), ("tune_number", "3"), ("tune_number", "5")},
        ),
    ],
)
def test_a_near_miss_is_tuned_the_way_that_should_help(search, reason, verdict, expected):
    assert tunings(search(reason, verdict)) == expected


@pytest.mark.parametrize(
    ("reason", "verdict", "end"),
    [
        (Rejection.TOO_SHORT, {"metrics": {"duration": 3}}, LINE),
        (Rejection.SHALLOW, SHORT, LINE),
        (Rejection.BORDERLINE, {"detail": "depth is 0.6", **SHORT}, LINE),
        (Rejection.TOO_SHORT, SHORT, LOOP),
    ],
    ids=["far too short", "another flaw", "another doubt", "a better game has its cell"],
)
def test_other_games_are_not_tuned(search, reason, verdict, end):
    assert search(reason, verdict, end).ask(1 + LOOKAHEAD, 0).follow_up is None


def test_a_tuning_keeps_what_is_frozen_and_the_parents_breed_if_nothing_is_left(search):
    assert tunings(search(Rejection.TOO_SHORT, SHORT, variation={"frozen": ["board"]})) == {
        ("tune_number", "5")
    }
    mating = search(Rejection.TOO_SHORT, SHORT, variation={"frozen": ["board", "end"]}).ask(1 + LOOKAHEAD, 0)
    assert mating.proposal() == replace(mating, follow_up=None).proposal()


def test_a_tuning_is_the_child_of_the_game_that_it_tunes(placement):
    text = canonical(rules_of(placement(LINE)))
    flawed = game(1, text, 0.2, Rejection.UNBALANCED)
    origins = (Origin(0),) * text.count("(")
    flawed = replace(flawed, proposal=replace(flawed.proposal, origins=origins))
    child = map_elites([game(0, placement(LOOP), mother=None), flawed], lookahead=1).ask(2, 0).proposal()
    assert (child.number, child.parents, child.edits[0].before) == (2, (1,), text)
    assert child.text == text.replace("(rules ", "(rules (meta (swap)) ")
    assert sorted(child.origins, key=str) == [*origins, Origin(2, 0), Origin(2, 0)]


@pytest.mark.parametrize("most", [0, 1, 3])
def test_an_idea_is_tuned_so_many_times_and_no_more(search, most):
    strategy, number, tried = search(Rejection.TOO_SHORT, SHORT, tunings=most), 1 + LOOKAHEAD, 0
    while (mating := strategy.ask(number, 0)).follow_up:
        worse = game(number, None, 0.1, Rejection.TOO_SHORT, verdict=SHORT)
        strategy.tell(replace(worse, proposal=mating.proposal()))
        number, tried = number + LOOKAHEAD, tried + 1
    assert tried == most


@pytest.mark.parametrize(
    ("reason", "plies", "lengthen"), [(Rejection.TOO_LONG, 42, -1), (Rejection.TOO_SHORT, 28, 1)]
)
def test_between_close_limits_a_game_is_tuned_away_from_the_one_that_it_missed(
    placement, reason, plies, lengthen
):
    follow_ups = FollowUps(Config(seed_games=["x"], limits={"min_duration": 30, "max_duration": 40}))
    follow_ups.note(game(1, placement(LINE), 0.2, reason, verdict={"metrics": {"duration": plies}}), True)
    assert follow_ups.due(97).lengthen == lengthen
