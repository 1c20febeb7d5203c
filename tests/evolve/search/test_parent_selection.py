from collections import Counter
from random import Random

import pytest

from evolve.judge.verdict import Rejection
from evolve.search.parent_selection import ParentSelection
from tests.made_up import LINE, game

DRAWS = 400


@pytest.fixture
def selection(placement):
    """Two families, on squares and on hexagons."""
    selection = ParentSelection()
    for number, board in enumerate(("(square 5)", "(hex 4)")):
        selection.add(game(number, placement(LINE, board), mother=None))
    return selection


def shares(selection):
    drawn = Counter(selection.parents(Random(seed))[0].number for seed in range(DRAWS))
    return Counter({number: count / DRAWS for number, count in drawn.items()})


@pytest.mark.parametrize(("gains", "fuels"), [((0.5, 0.1), (1, 1)), ((0.5, 0.5), (1, 5))])
def test_the_family_that_gains_most_for_its_fuel_breeds_most(selection, gains, fuels):
    assert shares(selection)[0] == pytest.approx(0.5, abs=0.08)
    for mother in (0, 1) * 6:
        cost = {"fuel": fuels[mother] * 10**10}
        selection.reward(game(9, None, 0, Rejection.DRAWISH, mother=mother, verdict=cost), gains[mother])
    assert 0.8 < shares(selection)[0] < 1


def test_children_that_fail_before_any_play_still_count_against_a_family(selection):
    for mother, gain in [(0, 0)] * 50 + [(1, 0.5)] * 5:
        selection.reward(game(9, None, 0, Rejection.UNBREEDABLE, mother=mother), gain)
    assert shares(selection)[0] < 0.05


@pytest.mark.parametrize(
    ("boards", "nearest"), [(["(square 5)"], "Go"), (["(square 5)", "(hex 4)"], "candidate 0")]
)
def test_a_mother_breeds_less_if_most_new_games_have_her_tiling_or_her_known_game(
    selection, placement, boards, nearest
):
    for board in boards * 2:
        for mother in (0, 1):
            selection.reward(game(9, placement(LINE, board), mother=mother, nearest=nearest), 0)
    assert shares(selection)[0] == pytest.approx(1 / 11, abs=0.04)


def test_in_a_family_new_games_come_first_and_variants_last(placement):
    selection, text = ParentSelection(), placement(LINE)
    for each in (game(0, text, 0.8, mother=None), game(1, text, 0.2, Rejection.DRAWISH), game(2, text, 0.6)):
        selection.add(each)
    selection.add(game(3, text, 0.7))
    selection.add(game(4, text, 0.9, Rejection.VARIANT, variant_of="Gomoku"))
    weights = {3: 1, 2: 1 / 2, 0: 1 / 3, 1: 1 / 4, 4: 1 / 5}
    expected = {number: weight / sum(weights.values()) for number, weight in weights.items()}
    assert shares(selection) == pytest.approx(expected, abs=0.06)
    selection.remove(3)
    assert 3 not in shares(selection)


def test_longer_rules_breed_less(placement):
    selection = ParentSelection()
    selection.add(game(0, placement(LINE), mother=None))
    selection.add(game(1, placement(f"{{{LINE * 8}}}"), 0.9))
    assert shares(selection)[0] > 0.6


def test_the_father_is_a_seed_or_a_new_game_of_another_family(selection, placement):
    selection.add(game(2, placement(LINE), mother=1))
    selection.add(game(3, placement(LINE), 0.3, Rejection.DRAWISH, mother=1))
    pairs = [selection.parents(Random(seed)) for seed in range(100)]
    assert {(mother.family, father.number) for mother, father in pairs} == {(0, 1), (0, 2), (1, 0)}
