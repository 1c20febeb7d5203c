"""A short, seeded run of benchmarks/fuzzing.py."""

from collections import Counter
from pathlib import Path
from random import Random

from fuzzing import damaged, use

SEEDS = [
    file.read_text(encoding="utf-8") for file in sorted((Path(__file__).parents[2] / "seeds").glob("*.lud"))
]


def test_a_damaged_game_plays_or_is_refused():
    rng, outcomes = Random(0), Counter()
    for number in range(120):
        data, changes = damaged(rng, SEEDS)
        print(changes)  # The last line shows what failed.
        outcomes[use(data, play=number < 24)] += 1
    assert min(outcomes[each] for each in ("unread", "refused", "bound", "played")) >= 5
