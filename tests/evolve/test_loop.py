"""The loop, on candidates that are only numbers."""

from functools import partial

import pytest

from evolve.loop import Task, try_candidates
from evolve.workers.local import ThisProcess


class Sums:
    """Each candidate is one more than the sum of those that were known when it was asked for."""

    def __init__(self, length, batch=1):
        self.length, self.batch, self.told, self.worked = length, batch, [], []

    def ask(self, number):
        if number == self.length or (self.batch > 1 and number // self.batch * self.batch > len(self.told)):
            return None
        return Task(partial(self.work, number, sum(self.told)), str, lambda result: result)

    def work(self, number, known):
        self.worked.append(number)
        return known + 1

    def tell(self, candidate):
        self.told.append(candidate)


class ListStore:
    def __init__(self, candidates):
        self.candidates = list(candidates)
        self.count, self.candidate = self.candidates.__len__, self.candidates.__getitem__
        self.add = self.candidates.append


def tried(experiment, lookahead, store=None):
    return try_candidates(experiment, ThisProcess().submit, lookahead, store)


@pytest.mark.parametrize(
    ("lookahead", "expected"), [(1, [1, 2, 4, 8, 16]), (2, [1, 1, 2, 3, 5]), (9, [1] * 5)]
)
def test_a_candidate_knows_those_up_to_the_lookahead_before_it(lookahead, expected):
    assert list(tried(Sums(5), lookahead)) == expected


def test_an_experiment_may_wait_for_all_that_is_in_flight():
    assert list(tried(Sums(7, batch=3), 9)) == [1, 1, 1, 4, 4, 4, 16]


@pytest.mark.parametrize("stored", range(7))
def test_a_resumed_loop_does_only_the_work_that_is_left(stored):
    whole = list(tried(Sums(6), 2))
    experiment, store = Sums(6), ListStore(whole[:stored])
    assert list(tried(experiment, 2, store)) == store.candidates == experiment.told == whole
    assert experiment.worked == list(range(stored, 6))


def test_a_caller_that_stops_spares_the_work_in_flight():
    experiment = Sums(6)
    assert next(tried(experiment, 4)) == 1
    assert experiment.worked == [0]


def test_work_that_raises_is_stood_in_for():
    experiment = Sums(1)
    experiment.work = lambda *_: 1 / 0
    assert list(tried(experiment, 1)) == ["ZeroDivisionError: division by zero"]
