from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.twins import ALIKE, LINES, Entry, nearest

WIN = "(if (is Line 4) (result Mover Win))"
REWORDED = "(forEach Site (sites Empty) (move Add (to (site))))"


@pytest.mark.slow
def test_the_benchmark_finds_a_resized_and_reworded_seed_and_clears_another_game(placement):
    seed = placement(WIN)
    games = [
        Entry("Larger", placement(WIN, "(square 6)", REWORDED).replace("Disc", "Ball"), (seed,)),
        Entry("Misere", placement(WIN.replace("Win", "Loss")), (seed,)),
    ]
    with ThreadPoolExecutor(1) as pool:
        larger, misere = nearest([Entry("Four", seed)], games, pool)
    assert larger == (LINES, "Larger", "Four")
    assert misere.lines < ALIKE
