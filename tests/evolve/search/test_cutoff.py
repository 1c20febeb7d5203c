from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.verdict import Rejection, Verdict
from evolve.search.cutoff import RECENT, ShortlistCutoff


def offspring(promise, reason=Rejection.OUTCLASSED, evaluated=True, parents=(0,)):
    return Candidate(Proposal(1, "", 0, parents), Evaluation(Verdict(reason), promise=promise), evaluated)


def cutoff(share, candidates):
    shortlist = ShortlistCutoff(share)
    for candidate in candidates:
        shortlist.note(candidate)
    return shortlist.promise


HUNDRED = [offspring(number / 100) for number in range(1, 101)]


def test_the_cutoff_is_what_the_share_of_offspring_reached():
    assert cutoff(0.1, HUNDRED) == 0.91
    assert cutoff(0.1, HUNDRED + [offspring(0, Rejection.TOO_SHORT)] * 100) == 0.81


def test_there_is_no_cutoff_for_a_share_of_one_or_before_enough_offspring():
    assert cutoff(1, HUNDRED) == cutoff(0.1, HUNDRED[:30]) == 0


def test_seeds_and_known_games_take_no_place():
    assert cutoff(0.1, HUNDRED + [offspring(1, parents=()), offspring(1, evaluated=False)] * 20) == 0.91
    assert (
        cutoff(0.1, HUNDRED + [offspring(1, Rejection.VARIANT), offspring(1, Rejection.SAME_PLAY)] * 50)
        == 0.81
    )


def test_old_offspring_are_forgotten():
    assert cutoff(0.1, HUNDRED + [offspring(0.3)] * RECENT) == 0.3
