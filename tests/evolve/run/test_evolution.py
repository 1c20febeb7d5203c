import pickle
from concurrent.futures import Future
from random import Random
from types import SimpleNamespace
from unittest import mock

import pytest

from evolve.candidates import Evaluation, Proposal
from evolve.config import Config, Search
from evolve.genome import rule_forms, rules_of, tree_of
from evolve.judge.verdict import Rejection, Verdict
from evolve.novelty.duplicates import read_ahead
from evolve.readings import learn, read_from
from evolve.run import evolution
from evolve.run.evolution import Evolution
from evolve.run.seeds import Seed
from evolve.similarity.index import profile_of
from evolve.similarity.play import WALKS


class Script:
    """A strategy that proposes the given texts, then the last for ever."""

    changes_when_asked = False

    def __init__(self, texts):
        self.texts, self.told, self.known_when_asked = texts, [], {}

    def ask(self, number, seed):
        self.known_when_asked[number] = list(self.told)
        proposal = Proposal(number, self.texts[min(number, len(self.texts)) - 1], 0, (0,), refusal="no luck")
        return SimpleNamespace(proposal=lambda: proposal, crashed=None)

    def incumbents(self):
        return None

    def tell(self, candidate):
        self.told.append(candidate.number)


def evolve(seed, script, offspring, lookahead, fingerprint=lambda text: text):
    def evaluate(job):
        return Evaluation(
            Verdict(fitness=0.5), fingerprint=Random(fingerprint(job.text)).randbytes(2 * WALKS).hex()
        )

    def submit(task, failed):
        future = Future()
        future.set_result(task())
        return future

    config = Config(seed_games=["x"], offspring=offspring, search=Search(lookahead=lookahead))
    with mock.patch.object(evolution, "evaluate", evaluate):
        return list(Evolution(config, [Seed("First", seed)], script, submit))


def test_workers_read_each_game_for_the_main_process(placement):
    (text,) = lines(placement, [7])
    sent = pickle.loads(pickle.dumps(read_ahead(text)))
    for cache in (read_from, rules_of, tree_of):
        cache.cache_clear()
    learn(sent)
    assert profile_of(text) and rule_forms(text) and tree_of.cache_info().misses == 0


def lines(placement, lengths):
    """Games that differ in more than a number."""
    return [placement(f"(if (and {{{'(is Line 3) ' * length}}}) (result Mover Win))") for length in lengths]


@pytest.mark.parametrize("lookahead", [1, 3, 4, 8])
def test_candidate_n_knows_the_results_up_to_n_less_the_lookahead(placement, lookahead):
    seed, *texts = lines(placement, range(2, 12))
    script = Script(texts)
    candidates = evolve(seed, script, offspring=8, lookahead=lookahead)
    assert [candidate.number for candidate in candidates] == script.told == list(range(9))
    for n in range(1, 9):
        assert script.known_when_asked[n] == list(range(max(n - lookahead, 0) + 1))


def test_only_distinct_offspring_count_and_only_new_ones_are_named(placement):
    two, three, four, five = lines(placement, range(2, 6))
    script = Script([two, three, three, None, four, five])
    candidates = evolve(two, script, 3, 10, fingerprint=lambda text: three if text == four else text)[1:]
    assert [(one.verdict.reason, one.evaluated, one.name is not None) for one in candidates] == [
        (Rejection.REPEAT, False, False),
        (None, True, True),
        (Rejection.REPEAT, False, False),
        (Rejection.UNBREEDABLE, False, False),
        (Rejection.SAME_PLAY, True, False),
        (None, True, True),
    ]
    assert candidates[4].verdict.detail == f"as {candidates[1].name}"


def test_a_run_that_breeds_nothing_new_ends(placement):
    (seed,) = lines(placement, [3])
    assert len(evolve(seed, Script([seed]), 5, 4)) <= evolution.PATIENCE + 2
