import copy
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludemes
from evolve.variation import Variation, breed
from ludemes.catalogue import bind, depth, size, to_line, to_text
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node, read
from ludemes.variation import CROSSOVERS, MUTATIONS, Reason, game_parts
from ludemes.variation.operator_registry import CompoundCrossover, CompoundMutation

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
SEEDS = [bind(read(path).game, GameRules) for path in sorted((ROOT / "seeds").glob("*.lud"))]
BUSY = Variation(mutations=3)

parents = st.sampled_from(SEEDS)
seeds = st.integers(0, 2**64)
quick = settings(max_examples=25, deadline=None)


def is_crossed(child):
    return bool(child.individual) and any(edit.donor == 1 for edit in child.individual.edits)


def brood(count, variation):
    rng = random.Random(1)
    return [breed(rng.choice(SEEDS), rng.choice(SEEDS), seed, variation) for seed in range(count)]


@quick
@given(parents, parents, seeds)
def test_printing_then_binding_an_offspring_is_the_identity(mother, father, seed):
    child = breed(mother, father, seed, BUSY)
    if child.rules is None:
        assert child.refusal in list(Reason)
    else:
        assert bind(parse_node(to_text(child.rules)), GameRules) == child.rules
        assert bind(parse_node(to_line(child.rules)), GameRules) == child.rules


@quick
@given(parents, parents, seeds)
def test_breeding_changes_nothing_but_the_child(mother, father, seed):
    before = copy.deepcopy((mother, father)), random.getstate()
    child = breed(mother, father, seed, BUSY)
    assert ((mother, father), random.getstate()) == before
    assert child == breed(mother, father, seed, BUSY)
    if child.rules:
        assert (child.rules.name, game_parts.player_count(child.rules)) == (mother.name, 2)
        assert is_crossed(child) == child.operators[0].startswith("cross")


def test_limits_hold_after_hundreds_of_mixed_operations():
    rng = random.Random(0)
    limits = Variation(mutations=2, max_size=70, max_depth=11, min_sites=20, max_sites=70)
    population = [game for game in SEEDS if size(game) <= 70 and depth(game) <= 11]
    operations = 0
    while operations < 400:
        index = rng.randrange(len(population))
        child = breed(population[index], rng.choice(population), rng.getrandbits(32), limits)
        operations += len(child.operators)
        if child.rules:
            before, after = (len(game_parts.board(each).build()) for each in (population[index], child.rules))
            assert after == before or 20 <= after <= 70
            population[index] = child.rules
            assert size(child.rules) <= 70
            assert depth(child.rules) <= 11
    assert all(bind(parse_node(to_line(game)), GameRules) == game for game in population)


def test_nearly_every_operator_makes_children_and_few_are_refused():
    children = brood(300, Variation())
    used = Counter(name for child in children for name in child.operators)
    # test_compound.py has a case for each of those that suit only a few games.
    unused = [each for name, each in (CROSSOVERS | MUTATIONS).items() if name not in used]
    assert len(unused) < 8
    assert all(isinstance(each, CompoundMutation | CompoundCrossover) for each in unused)
    assert sum(child.rules is None for child in children) < 10
    assert len({child.rules for child in children}) > 250


def test_nearly_all_offspring_compile():
    failures = 0
    for child in brood(40, Variation()):
        try:
            failures += child.rules is None or ludemes.load(child.rules) is None
        except ludemes.LudemeError:
            failures += 1
    assert failures <= 4


@pytest.mark.parametrize("chance", [0, 1])
def test_the_father_contributes_as_often_as_asked(chance):
    crossed = sum(is_crossed(child) for child in brood(30, Variation(crossover=chance, mutations=0)))
    assert crossed >= 25 if chance else crossed == 0


def test_a_seed_gives_the_same_child_under_any_hash_seed():
    script = (
        "import sys, pathlib; from evolve.variation import *; from ludemes.catalogue import *; "
        "from ludemes.library.game import GameRules; from ludemes.syntax import read; "
        "paths = sorted(pathlib.Path('seeds').glob('*.lud')); game = lambda n: bind(read(paths[n]).game, GameRules); "
        "children = [breed(game(n), game(n - 5), n, Variation(mutations=3)) for n in range(0, 40, 3)]; "
        "print(*[to_line(child.rules) for child in children if child.rules])"
    )
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=ROOT,
            stdout=subprocess.PIPE,
            text=True,
        )
        for hash_seed in ("1", "2")
    ]
    children = [breed(SEEDS[n], SEEDS[n - 5], n, BUSY) for n in range(0, 40, 3)]
    expected = " ".join(to_line(child.rules) for child in children if child.rules)
    assert [run.communicate()[0].strip() for run in runs] == [expected, expected]


def test_weights_scale_how_often_operators_are_drawn():
    game = next(game for game in SEEDS if game.name == "Yavalath")
    weights = dict.fromkeys(MUTATIONS, 0.0) | {"change_number": 1.0}
    settings = Variation(crossover=0, weights=weights)
    used = {name for seed in range(6) for name in breed(game, game, seed, settings).operators}
    assert used == {"change_number"}


@pytest.mark.parametrize("weights", [{"shuffle": 1.0}, {"regrow": -1.0}, {"regrow": float("nan")}])
def test_a_bad_weight_is_refused(weights):
    with pytest.raises(ValueError, match=next(iter(weights))):
        Variation(weights=weights)
