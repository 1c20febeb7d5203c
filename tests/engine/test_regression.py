import numpy as np
import pytest
from scipy import sparse

from engine.learning.regression import Regression
from engine.learning.sharing import exchange_of_colours
from tests.playing import load


def test_conjugate_gradients_reach_the_ridge_solution():
    chance = np.random.RandomState(0)
    features, sharing = chance.poisson(0.5, (200, 8)) * (np.arange(8) != 3), chance.normal(size=(8, 5))
    targets, groups, guess = chance.normal(size=200), np.arange(200) % 2, chance.normal(size=5)
    model = Regression(sparse.csr_array(features * 1.0), sparse.csr_array(sharing), guess, groups)
    model.improve(targets, 20)
    columns = np.column_stack([features @ sharing, groups, 1 - groups])
    ridge = np.diag([2] * 5 + [0] * 2)
    exact = np.linalg.solve(columns.T @ columns + ridge, columns.T @ targets + ridge[:, :5] @ guess)
    assert model.parameters == pytest.approx(exact[:5], abs=1e-4)


def test_colours_share_weights_only_if_they_start_alike():
    alike, unlike = load(Disc1="A1 B1", Disc2="E5 D5"), load(Disc1="A1 B1", Disc2="E5 C5")
    assert exchange_of_colours(alike._program, alike.start()._data).tolist() == list(range(25))[::-1]
    assert exchange_of_colours(unlike._program, unlike.start()._data) is None
