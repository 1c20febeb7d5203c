"""A search that is given its history goes on as if it had never stopped. Verdicts here are made up."""

from concurrent.futures import Future
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.config import Config
from evolve.config.schema import ALGORITHM_KEYS
from evolve.genome import Individual
from evolve.judge.verdict import Rejection, Stage, Verdict
from evolve.output.store import Store
from evolve.run.evolution import Evolution
from evolve.run.names import Names
from evolve.run.seeds import read_seeds
from evolve.run.stopping import Ending, Stopping
from evolve.search.algorithms import strategy_for
from evolve.search.leaders import LEADERS
from evolve.search.mating import Mating
from evolve.similarity.play import WALKS

SEEDS = [str(Path(__file__).parents[3] / "seeds" / f"{name}.lud") for name in ("gomoku", "squava", "clobber")]


@cache
def seeds():
    return read_seeds(Config(seed_games=SEEDS))


BRED = {}


def bred(mating):
    """Every fifth is the same game."""
    if mating.number % 5 == 0:
        first = Individual(0, seeds()[0].text, family=0)
        mating = replace(mating, mother=first, father=first, seed=0)
    if repr(mating) not in BRED:
        BRED[repr(mating)] = mating.proposal()
    return BRED[repr(mating)]


def made_up(job):
    chance = Random(job.seed)
    fitness, reason = round(chance.random(), 4), chance.choice([None, None, Rejection.DRAWISH])
    verdict = Verdict(reason, "", fitness, {"depth": chance.random(), "size": 20}, stage=Stage.FINAL)
    play = Random(chance.randrange(30)).randbytes(2 * WALKS).hex()
    return Evaluation(verdict, fingerprint=play, promise=fitness)


def evolve(algorithm, offspring, history=()):
    """The candidates, the matings by their numbers, and the jobs in order."""
    search = {"algorithm": algorithm, "lookahead": 8, "shortlist": 0.5}
    variation = {"crossover": 0.8, "mutations": 0.2, "frozen": ["board"]}
    config = Config(seed_games=SEEDS, offspring=offspring, search=search, variation=variation)
    matings, jobs = {}, []

    def submit(task, _):
        future = Future()
        (work,) = task.args
        if isinstance(work, Mating):
            matings[work.number] = work
            future.set_result(bred(work))
        else:
            jobs.append(work)
            future.set_result(made_up(work))
        return future

    with TemporaryDirectory() as folder, Store.create(Path(folder, "run.db")) as store:
        for candidate in history:
            store.add(candidate)
        return list(Evolution(config, seeds(), strategy_for(config), submit, store=store)), matings, jobs


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHM_KEYS)
def test_from_any_point_only_what_is_left_is_bred_and_judged_and_just_as_before(algorithm):
    whole, matings, jobs = evolve(algorithm, 22)
    assert jobs[-1].cutoff > 0
    assert {None, Rejection.SAME_PLAY, Rejection.REPEAT} <= {each.verdict.reason for each in whole[3:]}
    for cut in (1, 3, 4, 10, 11, 17, len(whole) - 1, len(whole)):
        assert evolve(algorithm, 22, whole[:cut]) == (
            whole,
            {number: mating for number, mating in matings.items() if number >= cut},
            jobs[sum(each.evaluated for each in whole[:cut]) :],
        )


@pytest.mark.slow
def test_a_shorter_run_is_the_start_of_a_longer_and_a_lower_count_drops_nothing():
    short, long = evolve("map-elites", 9)[0], evolve("map-elites", 22)[0]
    assert short == long[: len(short)]
    assert evolve("map-elites", 9, long)[0] == long


@pytest.mark.slow
def test_a_stored_name_is_not_given_again(monkeypatch):
    invent = Names.invent
    monkeypatch.setattr(Names, "invent", lambda names, seed: invent(names, 0))
    whole = evolve("unselected", 22)[0]
    first, _, *_ = (each for each in whole if each.is_new_game)
    assert evolve("unselected", 22, whole[: first.number + 1])[0] == whole


@pytest.mark.slow
def test_a_history_that_another_search_made_is_taken_as_it_is():
    history = evolve("ludi", 22)[0]
    assert evolve("map-elites", 24, history)[0][: len(history)] == history


def test_a_plateau_counts_the_offspring_since_one_joined_the_fittest():
    stopping = Stopping(Config(seed_games=["x"], stop={"plateau": 3}))
    numbers = count(1)

    def after(fitness, reason=None, evaluated=True):
        evaluation = Evaluation(Verdict(reason, "", fitness))
        stopping.note(Candidate(Proposal(next(numbers), "", 0, (0,)), evaluation, evaluated))
        return stopping.ending()

    assert not any(after(0.5) for _ in range(LEADERS))
    assert not any([after(0.5), after(0.4), after(0.51)])
    assert not any([after(0.9, Rejection.DRAWISH), after(0, Rejection.REPEAT, evaluated=False), after(0.5)])
    assert after(0.1) is Ending.PLATEAU
