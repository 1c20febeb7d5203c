import pytest
from hypothesis import given
from hypothesis import strategies as st

from evolve.fitness.metrics import Evidence
from evolve.fitness.tally import Share, Tally


def evidence(**changes):
    fields = {
        "size": 20,
        "decisions": 1.0,
        "branching": 20.0,
        "self_play": Tally(games=40, finished=40, wins=20, losses=20, plies=1200),
        "against_random": Tally(games=20, finished=20, wins=20),
        "against_weaker": Tally(games=20, finished=20, wins=20),
    }
    return Evidence(**fields | changes)


def test_metrics_of_known_counts():
    found = evidence(
        self_play=Tally(games=20, finished=18, wins=12, losses=4, plies=500),
        against_random=Tally(games=10, finished=10, wins=8, losses=1),
        against_weaker=Tally(games=10, finished=10, wins=6, losses=4),
    ).metrics()
    assert found == {
        "balance": 0.5,
        "completion": 0.9,
        "drawishness": 0.1,
        "duration": 25,
        "decisions": 1,
        "branching": 20,
        "skill": 0.85,
        "depth": 0.6,
        "size": 20,
    }


def test_wilson_interval_matches_the_textbook():
    assert Share(8, 10).interval(1.96) == pytest.approx((0.490, 0.943), abs=0.001)


def test_a_flawless_sample_does_not_saturate():
    assert 0.8 < evidence().fitness(30, viable=True) < 0.97


@pytest.mark.parametrize(
    "flaw",
    [
        {"self_play": Tally(games=40, finished=40, wins=26, losses=14, plies=1200)},
        {"self_play": Tally(games=40, finished=40, wins=17, losses=17, plies=1200)},
        {"self_play": Tally(games=40, finished=40, wins=20, losses=20, plies=600)},
        {"self_play": Tally(games=40, finished=40, wins=20, losses=20, plies=2400)},
        {"against_random": Tally(games=20, finished=20, wins=17, losses=3)},
        {"against_weaker": Tally(games=20, finished=20, wins=12, losses=8)},
        {"decisions": 0.8},
        {"branching": 5.0},
        {"size": 60},
    ],
)
def test_each_flaw_lowers_fitness(flaw):
    assert evidence(**flaw).fitness(30, viable=True) < evidence().fitness(30, viable=True)


@given(st.integers(0, 500), st.integers(0, 500), st.integers(1, 500), st.integers(0, 10**6))
def test_fitness_is_a_share_and_rejection_lowers_it(wins, losses, draws, plies):
    games = wins + losses + draws
    found = evidence(self_play=Tally(games, games, wins, losses, plies))
    assert 0 <= found.fitness(30, viable=False) <= found.fitness(30, viable=True) < 1
