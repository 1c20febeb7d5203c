"""Does the judge tell acclaimed games from flawed ones?

python benchmarks/calibration.py [GAMES.tsv] [--seed N] [--workers N]

GAMES.tsv has the columns `label` (acclaimed or flawed) and `file`. Exits with 1 if a target is missed.
"""

from __future__ import annotations

import sys
from itertools import product
from statistics import fmean

from verdicts import SHARED, measure_table

from evolve.judge.verdict import Verdict


def meets_targets(acclaimed: list[Verdict], flawed: list[Verdict]) -> bool:
    figures = [
        ("pairs ranked rightly", fmean(a.fitness > f.fitness for a, f in product(acclaimed, flawed)), 0.95),
        ("flawed games rejected", fmean(not verdict.viable for verdict in flawed), 0.9),
        ("acclaimed games viable", fmean(verdict.viable for verdict in acclaimed), 0.85),
        ("scores under 1", fmean(verdict.fitness < 1 for verdict in acclaimed + flawed), 1.0),
    ]
    for name, share, target in figures:
        print(f"{name:24}{share:7.1%}  target {target:.0%}{'' if share >= target else '  MISSED'}")
    return all(share >= target for _, share, target in figures)


def main() -> int:
    measured = measure_table(__doc__, SHARED / "calibration" / "games.tsv", "label")
    acclaimed, flawed = (
        [each.verdict for each in measured if each.label == label] for label in ("acclaimed", "flawed")
    )
    return int(not meets_targets(acclaimed, flawed))


if __name__ == "__main__":
    sys.exit(main())
