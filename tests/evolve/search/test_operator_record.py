import pytest

from evolve.genome import BreedingEdit
from evolve.judge.verdict import Rejection, Stage
from evolve.search.operator_record import OperatorRecord
from tests.made_up import LINE, game, map_elites

FATES = {
    "new": {},
    "finalist": {"reason": Rejection.BORDERLINE},
    "screened out": {"reason": Rejection.TOO_SHORT, "verdict": {"stage": Stage.RANDOM_PLAY}},
}


@pytest.fixture
def child(placement):
    return lambda fate, *operators: game(
        1, placement(LINE), edits=tuple(map(BreedingEdit, operators)), **FATES[fate]
    )


def weights(children):
    record = OperatorRecord()
    for each in children:
        record.note(each)
    return record.weights


def test_an_operator_weighs_what_it_has_earned_over_what_is_usual(child):
    found = weights([child("new", "wrap"), child("finalist", "regrow"), child("screened out", "retile")] * 4)
    usual = 1 / 2 + 5 / 3
    assert found == pytest.approx({"wrap": 4.5 / usual, "regrow": 1.5 / usual, "retile": 0.5 / usual})


def test_nothing_is_learnt_before_a_child_has_come_to_something(child):
    assert weights([child("screened out", "wrap")] * 50 + [child("screened out", "cross")]) == {
        "wrap": 1,
        "cross": 1,
    }


def test_tunings_and_operators_that_are_gone_have_no_weight(child):
    assert weights([child("new", "tune_swap"), child("new", "long_gone", "wrap")]).keys() == {"wrap"}


def test_map_elites_breeds_with_the_weights(child, placement):
    children = [child("new", "wrap"), child("screened out", "retile")]
    strategy = map_elites([game(0, placement(LINE), mother=None), *children])
    assert strategy.ask(3, 0).variation.weights == {"wrap": 1.5, "retile": 0.5}


def test_the_record_scales_the_weights_of_the_config(child, placement):
    history = [game(0, placement(LINE), mother=None), child("new", "wrap"), child("screened out", "retile")]
    strategy = map_elites(history, {"weights": {"wrap": 0.0, "retile": 4.0, "regrow": 3.0}})
    assert strategy.ask(3, 0).variation.weights == {"wrap": 0, "retile": 2, "regrow": 3}
