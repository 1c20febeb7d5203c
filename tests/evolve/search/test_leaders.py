import math

import pytest

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.verdict import Rejection, Stage, Verdict
from evolve.search.leaders import LEADERS, Leaders


def game(fitness, reason=None, parents=(0,)):
    verdict = Verdict(reason, fitness=fitness, stage=Stage.FINAL)
    return Candidate(Proposal(1, "", 0, parents), Evaluation(verdict), True, "Name")


def test_any_new_game_leads_until_the_places_are_taken():
    leaders = Leaders()
    for place in range(LEADERS):
        assert leaders.admit(game(0.9 - place / 100))
    assert not leaders.admit(game(0.5))


@pytest.mark.parametrize(("games", "to_beat"), [(3, math.inf), (4, 0.9), (12, 0.88), (40, 0.81), (80, 0.81)])
def test_more_games_go_to_the_best_quarter_and_to_ten_at_most(games, to_beat):
    leaders = Leaders()
    for place in range(games):
        leaders.admit(game(0.9 - place / 100))
    assert leaders.fitness_to_beat == pytest.approx(to_beat)


def test_a_newcomer_must_beat_the_last_leader_and_then_ousts_it():
    leaders = Leaders()
    for fitness in [0.5, 0.6, *[0.8] * (LEADERS - 2)]:
        leaders.admit(game(fitness))
    assert [leaders.admit(game(fitness)) for fitness in (0.4, 0.5, 0.7)] == [False, False, True]
    assert not leaders.admit(game(0.55))


def test_seeds_and_rejected_games_never_lead():
    leaders = Leaders()
    for candidate in [game(0.9, parents=()), game(0.9, Rejection.VARIANT)] * LEADERS:
        assert not leaders.admit(candidate)
    assert leaders.fitness_to_beat == math.inf
