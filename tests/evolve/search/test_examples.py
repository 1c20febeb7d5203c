import runpy
from pathlib import Path

import pytest

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.config import Config, load_config
from evolve.genome import rules_of
from evolve.judge.verdict import Rejection, Verdict
from evolve.run.seeds import read_seeds
from evolve.search.algorithms import strategy_for
from ludemes.catalogue import to_line
from tests import made_up

ROOT = Path(__file__).parents[3]
WIN = "(if (is Line 4) (result Mover Win))"


def benchmark(name):
    return runpy.run_path(str(ROOT / "benchmarks" / f"{name}.py"))


@pytest.mark.parametrize("path", sorted((ROOT / "runs").glob("*.toml")), ids=lambda path: path.stem)
def test_every_example_loads(path):
    config = load_config(path)
    assert all(Path(file).is_file() for file in config.seed_games)
    if path.stem in ("ludi", "nsga2", "map-elites"):
        assert config.search.algorithm == path.stem


def test_the_frozen_example_changes_only_the_ending():
    config = load_config(ROOT / "runs" / "frozen.toml")
    strategy, seeds = strategy_for(config), read_seeds(config)
    for number, seed in enumerate(seeds):
        strategy.tell(Candidate(Proposal(number, seed.text, number), Evaluation(Verdict(fitness=0.5)), True))
    mother = rules_of(seeds[0].text)
    brood = [rules_of(text) for seed in range(8) if (text := strategy.ask(9, seed).proposal().text)]
    assert len({child.rules.end for child in brood}) >= 4
    for child in brood:
        assert (child.rules.meta, child.rules.play) == (mother.rules.meta, mother.rules.play)
        assert config.variation.frozen[0] in to_line(child)
        assert "is Loop" not in to_line(child)


def test_searches_are_compared_at_equal_fuel_and_breeding_is_paid_for(placement):
    ends = [f"(if (is {goal}) (result Mover Win))" for goal in ("Line 4", "Loop", "Connected 3 Sides")]
    games = [made_up.game(n, placement(end), 0.5, verdict={"fuel": 10**10}) for n, end in enumerate(ends)]

    outcome = benchmark("selection")["Outcome"](Config(seed_games=["x"]), games)
    assert [outcome.within(fuel).archive.qd_score for fuel in (2e10, 2.5e10, 4e10)] == [0.5, 1, 1.5]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("(if (is Line 3) (result Mover Loss))", True),
        ("(if (or (is Loop) (is Line 2)) (result Next Win))", True),
        ("(if (is Line 5) (result Mover Loss))", False),
        ("(if (is Line 3) (result Mover Win))", False),
        ("(if (is Line 3) (result Mover Draw))", False),
        ("(if (not (is Line 3)) (result Mover Loss))", False),
    ],
)
def test_only_a_shorter_losing_line_is_a_rediscovery(placement, other, expected):
    assert benchmark("rediscovery")["has_rule"](placement(f"{{{WIN} {other}}}")) is expected


def test_a_rule_that_was_pruned_away_was_not_written(placement):
    text = placement(f"{{{WIN} (if (is Line 3) (result Mover Loss))}}")
    evaluations = [
        Evaluation(Verdict(Rejection.DRAWISH)),
        Evaluation(Verdict(), pruned=placement(WIN)),
        Evaluation(Verdict()),
    ]
    history = [Candidate(Proposal(7, text, 0, (0,)), each, True) for each in evaluations]
    firsts = benchmark("rediscovery")["milestones"](history)
    assert {name: count for name, (count, _) in firsts.items()} == {"bred": 1, "viable": 2, "written": 3}
