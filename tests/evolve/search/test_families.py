import random
from collections import Counter
from dataclasses import replace

import pytest

from evolve.config import Breeding, Search
from evolve.fitness.verdict import Reason, Verdict
from evolve.novelty.register import Register
from evolve.run.workers import Workers
from evolve.search.candidates import Candidate, Evaluation, Proposal
from evolve.search.families import FamilySearch


@pytest.fixture
def search(placement):
    """Family 0 has two finds and a dud; family 1 has only its flawed seed and a flawed child."""
    text = placement("(if (is Line 4) (result Mover Win))")
    search = FamilySearch(Search(family_size=2), Breeding())
    for number, (family, parents, verdict) in enumerate(
        [
            (0, (), Verdict(fitness=0.5)),
            (1, (), Verdict(Reason.DRAWISH)),
            (0, (0,), Verdict(fitness=0.9)),
            (0, (0,), Verdict(fitness=0.8)),
            (1, (1,), Verdict(Reason.UNFINISHED)),
            (1, (1,), Verdict(Reason.UNBALANCED, fitness=0.2)),
        ]
    ):
        search.tell(Candidate(Proposal(number, text, family, parents), Evaluation(verdict), True))
    return search


def test_the_best_of_each_family_breed_and_the_family_with_fewer_finds_breeds_more(search):
    mothers = Counter(search.ask(6, seed).mother.number for seed in range(100))
    assert set(mothers) <= {1, 2, 3, 5}
    assert mothers[5] > mothers[1] > mothers[2] + mothers[3] > 0


def test_asking_changes_nothing(search):
    state = random.getstate()
    proposals = [search.ask(6, seed).proposal() for seed in (1, 2, 1)]
    assert proposals[0] == proposals[2] != proposals[1]
    assert random.getstate() == state


def test_an_error_in_breeding_becomes_a_crashed_candidate(search):
    mating = replace(search.ask(6, 1), variation=None)
    with Workers(1) as workers:
        proposal = workers.submit(mating.proposal, mating.crashed).result()
    assert proposal.parents == (mating.mother.number, mating.father.number)
    verdict = Register().screen(proposal).verdict
    assert verdict.reason is Reason.CRASHED
    assert verdict.detail.startswith("AttributeError: ")
