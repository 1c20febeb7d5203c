"""Verdicts here are made up, so no game is played."""

import os
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import Future
from functools import cache
from pathlib import Path

import pytest

import ludemes
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.config import Config
from evolve.config.schema import ALGORITHM_KEYS
from evolve.genome import canonical
from evolve.judge.verdict import Rejection, Stage, Verdict
from evolve.run import evolution
from evolve.run.seeds import Seed
from evolve.search.algorithms import strategy_for
from evolve.search.descriptors import describe
from ludemes.catalogue import bind
from ludemes.library.game import GameRules

ROOT = Path(__file__).parents[3]
SELECTIVE = ["map-elites", "ludi", "nsga2"]
NAMES = ["gomoku", "hex", "clobber", "tron", "yavalath", "havannah"]


@cache
def text_of(name):
    return canonical(bind(ludemes.read(ROOT / "seeds" / f"{name}.lud").game, GameRules))


def judged(proposal, fitness, reason=None, **metrics):
    verdict = Verdict(reason, "", fitness, {"depth": fitness, "size": 20, **metrics}, stage=Stage.FINAL)
    return Candidate(proposal, Evaluation(verdict), evaluated=True)


def seed(number, name, fitness=0.5, reason=None, **metrics):
    return judged(Proposal(number, text_of(name), number), fitness, reason, **metrics)


def child(number, text, fitness, reason=None, parents=(0,), origins=()):
    return judged(Proposal(number, text, parents[0], parents, origins=origins), fitness, reason)


def told(algorithm, candidates, variation=None, **search):
    tables = {"search": {"algorithm": algorithm, **search}, "variation": variation or {}}
    strategy = strategy_for(Config.model_validate({"seed_games": "x", **tables}))
    for candidate in candidates:
        strategy.tell(candidate)
    return strategy


def matings(strategy, count=300):
    return [strategy.ask(99, number) for number in range(count)]


def mothers(strategy, count=300):
    return Counter(mating.mother.number for mating in matings(strategy, count))


@cache
def short_run(algorithm, offspring=6):
    history = [seed(number, name) for number, name in enumerate(NAMES)]
    strategy, rng = told(algorithm, history), random.Random(0)
    for number in range(len(history), len(history) + offspring):
        proposal = strategy.ask(number, number).proposal()
        failed = Candidate(proposal, Evaluation(Verdict(Rejection.UNBREEDABLE)), evaluated=False)
        history.append(judged(proposal, rng.random()) if proposal.text else failed)
        strategy.tell(history[-1])
    return strategy, history


@pytest.mark.parametrize("algorithm", ALGORITHM_KEYS)
def test_asking_changes_nothing_so_the_history_restores_a_search(algorithm):
    state = random.getstate()
    strategy, history = short_run(algorithm)
    assert matings(strategy, 20) == matings(strategy, 20) == matings(told(algorithm, history), 20)
    assert random.getstate() == state


@pytest.mark.slow
def test_the_hash_seed_has_no_effect():
    script = (
        f"import runpy; tests = runpy.run_path({__file__!r})\n"
        "for name in tests['ALGORITHM_KEYS']: print(tests['short_run'](name)[1])"
    )
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    environment = os.environ | {"PYTHONHASHSEED": other, "PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.splitlines() == [str(short_run(name)[1]) for name in ALGORITHM_KEYS]


@pytest.mark.parametrize("algorithm", ["ludi", "nsga2"])
@pytest.mark.parametrize("best", [0, 3])
def test_the_fitter_are_mothers_more_often(algorithm, best):
    seeds = [seed(number, name, 0.9 if number == best else 0.3) for number, name in enumerate(NAMES)]
    ((first, draws),) = mothers(told(algorithm, seeds), 300).most_common(1)
    assert first == best
    assert draws > 1.6 * 300 / len(seeds)


@pytest.mark.parametrize("algorithm", SELECTIVE)
def test_a_fit_offspring_breeds_and_an_unplayable_one_does_not(algorithm):
    broken = Candidate(Proposal(3, text_of("tron"), 0, (0,)), Evaluation(Verdict(Rejection.MALFORMED)), True)
    fit = child(2, text_of("gomoku").replace("(is Line 5)", "(is Loop)"), 0.9)
    drawn = mothers(told(algorithm, [seed(0, "gomoku"), seed(1, "clobber"), fit, broken]))
    assert drawn[2] > drawn[0]
    assert 3 not in drawn


def test_unselected_variation_ignores_every_verdict():
    uneven = [seed(0, "gomoku", 0.9), seed(1, "hex", 0.1), child(2, text_of("tron"), 0.9)]
    assert matings(told("unselected", uneven)) == matings(
        told("unselected", [seed(0, "gomoku"), seed(1, "hex")])
    )


@pytest.mark.parametrize("algorithm", ALGORITHM_KEYS)
def test_one_seed_that_was_never_playtested_still_breeds(algorithm):
    lone = Candidate(Proposal(0, text_of("hex"), 0), Evaluation(Verdict(Rejection.TOO_SLOW)), True)
    assert mothers(told(algorithm, [lone]), 5) == {0: 5}


@pytest.mark.parametrize("algorithm", ALGORITHM_KEYS)
def test_seeds_without_the_frozen_ludeme_are_only_fathers(algorithm):
    seeds = [seed(0, "tron", 0.9), seed(1, "gomoku", 0.1), seed(2, "hex", 0.9)]
    drawn = matings(told(algorithm, seeds, {"frozen": ["(board (square 9))"]}), 40)
    assert {mating.mother.number for mating in drawn} == {1}
    assert {mating.father.number for mating in drawn} == {0, 1, 2}
    assert "(board (square 9))" in drawn[0].proposal().text


def test_ludi_keeps_the_fittest_and_only_one_of_two_close_kin():
    history = [seed(number, name, 0.3 + number / 10) for number, name in enumerate(NAMES[:5])]
    strategy = told("ludi", history, population=4)
    assert [each.number for each in strategy.population] == [4, 3, 2, 1]
    near_tron = text_of("tron").replace("C4", "C3")
    strategy.tell(child(5, near_tron, 0.55))
    assert [each.number for each in strategy.population] == [4, 3, 2, 1]
    strategy.tell(child(6, near_tron, 0.8))
    assert [each.number for each in strategy.population] == [6, 4, 2, 1]


def test_nsga2_keeps_trade_offs_by_nearness_to_target_and_ranks_flawed_games_last():
    history = [
        seed(0, "gomoku", depth=0.9, duration=200),
        seed(1, "hex", depth=0.6, duration=40),
        seed(2, "tron", depth=0.5, duration=100),
        seed(3, "clobber", reason=Rejection.DRAWISH, depth=1.0, duration=40),
        seed(4, "yavalath", depth=0.4, duration=5),
    ]
    strategy = told("nsga2", history, population=4, objectives=["depth", "duration"])
    assert {each.number for each in strategy.front} == {0, 1}
    assert 3 not in mothers(strategy)


def test_map_elites_keeps_the_best_viable_game_of_each_kind():
    longer = text_of("gomoku").replace("Line 5", "Line 6")
    history = [
        seed(0, "gomoku"),
        seed(1, "hex"),
        child(2, longer, 0.6),
        child(3, longer, 0.55),
        child(4, longer, 0.9, Rejection.DRAWISH),
    ]
    assert {cell: each.number for cell, each in told("map-elites", history).elites.items()} == {
        ("place", "none", "line", "square"): 2,
        ("place", "none", "connection", "hex"): 1,
    }


def test_metrics_are_described_by_ranges():
    game = seed(0, "hex", duration=40, balance=1.0, drama=0.2, branching=0.5)
    labels = describe(game, ["duration", "balance", "drama", "branching", "win"])
    assert labels == ("32 to 64", "0.8 to 1", "0.2 to 0.4", "0 to 1", "connection")
    assert describe(game, ["skill"]) is None


class Late(Future):
    """Does its task only when the result is needed, as the slowest of workers would."""

    def __init__(self, task):
        super().__init__()
        self.result = lambda timeout=None: task()


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", SELECTIVE)
def test_the_order_in_which_workers_finish_has_no_effect(algorithm, monkeypatch):
    monkeypatch.setattr(
        evolution, "evaluate", lambda job: Evaluation(Verdict(fitness=job.seed / 2**63, stage=Stage.FINAL))
    )
    search = {"algorithm": algorithm, "lookahead": 4}
    config = Config.model_validate({"seed_games": "x", "offspring": 6, "search": search})
    seeds = [Seed(name, text_of(name)) for name in NAMES[:3]]

    def at_once(task, _):
        done = task()
        return Late(lambda: done)

    def history(submit):
        return list(evolution.Evolution(config, seeds, strategy_for(config), submit))

    assert history(at_once) == history(lambda task, _: Late(task))
