"""A short, seeded run of benchmarks/fuzzing.py, and what longer ones have found."""

from collections import Counter
from random import Random

import pytest
from fuzzing import damaged, use
from refusals import GAMES

from ludemes import LudemeError, load
from ludemes.syntax import parse
from tests.seed_games import seed_file

# By name, so that a new seed does not change the draws.
NAMES = "amazons chess dots-and-boxes draughts go hex kalah nine-mens-morris reversi tablut ur yavalath"
SEEDS = [seed_file(name).read_text(encoding="utf-8") for name in NAMES.split()]


@pytest.mark.slow
def test_a_damaged_game_plays_or_is_refused():
    rng, outcomes = Random(0), Counter()
    for number in range(120):
        data, changes = damaged(rng, SEEDS)
        print(changes)  # The last line shows what failed.
        outcomes[use(data, play=number < 24)] += 1
    assert min(outcomes[each] for each in ("unread", "refused", "bound", "played")) >= 5


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("site number", "sites are numbered up to 30,000"),
        ("distances", "boards of up to 2,500 sites"),
        ("board (splitCrossings (complete (regular 100)))", "2,500 crossings"),
    ],
)
def test_what_would_fill_the_memory_is_refused(case, said):
    with pytest.raises(LudemeError, match=said):
        load(parse(GAMES[case]))
