from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.verdict import Rejection, Stage, Verdict
from evolve.search.leaders import LEADERS, Leaders


def game(fitness, reason=None, parents=(0,)):
    verdict = Verdict(reason, fitness=fitness, stage=Stage.FINAL)
    return Candidate(Proposal(1, "", 0, parents), Evaluation(verdict), True, "Name")


def test_any_new_game_leads_until_the_places_are_taken():
    leaders = Leaders()
    for place in range(LEADERS):
        assert leaders.fitness_to_beat == 0
        assert leaders.admit(game(0.9 - place / 100))
    assert leaders.fitness_to_beat == 0.9 - (LEADERS - 1) / 100


def test_a_newcomer_must_beat_the_last_leader_and_then_ousts_it():
    leaders = Leaders()
    for fitness in [0.5, 0.6, *[0.8] * (LEADERS - 2)]:
        leaders.admit(game(fitness))
    assert [leaders.admit(game(fitness)) for fitness in (0.4, 0.5, 0.7)] == [False, False, True]
    assert leaders.fitness_to_beat == 0.6


def test_seeds_and_rejected_games_never_lead():
    leaders = Leaders()
    for candidate in [game(0.9, parents=()), game(0.9, Rejection.VARIANT)] * LEADERS:
        assert not leaders.admit(candidate)
    assert leaders.fitness_to_beat == 0
