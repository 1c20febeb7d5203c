import random
from types import SimpleNamespace

import pytest
from deap import tools

from evolve.chance import globally_seeded

MEMBERS = [SimpleNamespace(fitness=number) for number in range(100)]


@pytest.mark.parametrize(
    "operate",
    [
        lambda: tools.selTournament(MEMBERS, 20, 2),
        lambda: tools.cxUniform([0] * 40, [1] * 40, 0.5),
    ],
)
def test_deap_draws_as_if_from_a_seeded_module_whoever_else_uses_that(operate):
    state = random.getstate()
    with globally_seeded(random.Random(5)):
        ours = operate()
    assert random.getstate() == state
    with globally_seeded(random.Random(5)):
        random.random()  # As another thread might.
        assert operate() == ours
    random.seed(random.Random(5).getrandbits(64))
    assert operate() == ours
