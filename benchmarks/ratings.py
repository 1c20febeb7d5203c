"""How well does fitness predict players' ratings?

python benchmarks/ratings.py [RATINGS.tsv] [--seed N] [--workers N]

RATINGS.tsv has the columns `name`, `rating` and `file`. Every game is measured with the default settings. The
cross-validation then chooses a few weights without each seventh of the games, and scores that seventh with them.
Exits with 1 if a target is missed.
"""

from __future__ import annotations

import sys
from dataclasses import replace
from itertools import product
from statistics import fmean, median

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import spearmanr
from verdicts import SHARED, measure_table

from evolve.config import Judging
from evolve.judge.metric import fitness
from evolve.judge.verdict import Verdict

CHOICES = {
    "strategic_depth": (1, 2.5, 5),
    "branching": (0.5, 2, 4),
    "variety": (0, 2, 4),
    "length_spread": (0, 1, 2),
}
FOLDS, SHUFFLES = 7, 50
LIKED, MOST_SECONDS = 6.5, 60


def correlation(scores: ArrayLike, ratings: ArrayLike) -> float:
    return float(spearmanr(scores, ratings).statistic)


def scores_with(weights: dict[str, float], verdicts: list[Verdict]) -> list[float]:
    metrics = [replace(each, weight=weights.get(each.name, each.weight)) for each in Judging().metrics()]
    return [fitness(metrics, each.estimates, each.viable).value if each.fitness else 0 for each in verdicts]


def cross_validated(candidates: NDArray[np.float64], ratings: NDArray[np.float64], shuffle: int) -> float:
    """`candidates` has a row of scores for each choice of weights."""
    predicted = np.zeros(len(ratings))
    for held in np.array_split(np.random.default_rng(shuffle).permutation(len(ratings)), FOLDS):
        seen = np.setdiff1d(np.arange(len(ratings)), held)
        best = max(candidates, key=lambda scores: correlation(scores[seen], ratings[seen]))
        # Different weights give different scales, so a game is placed among those that chose them.
        predicted[held] = np.searchsorted(np.sort(best[seen]), best[held])
    return correlation(predicted, ratings)


def main() -> int:
    measured = measure_table(__doc__, SHARED / "calibration" / "ratings.tsv", "rating")
    ratings = np.array([float(each.label) for each in measured])
    verdicts = [each.verdict for each in measured]
    weightings = [dict(zip(CHOICES, weights, strict=True)) for weights in product(*CHOICES.values())]
    candidates = np.array([scores_with(weights, verdicts) for weights in weightings])
    for name in ("size", "duration", "branching"):
        typical = median(each.metrics[name] for each in verdicts if name in each.metrics)
        print(
            f"{name + ' alone':32}{correlation([each.metrics.get(name, typical) for each in verdicts], ratings):6.2f}"
        )
    print(f"{'viability alone':32}{correlation([each.viable for each in verdicts], ratings):6.2f}")
    print(f"{'default fitness':32}{correlation([each.fitness for each in verdicts], ratings):6.2f}")
    figures = [
        (
            "cross-validated Spearman",
            fmean(cross_validated(candidates, ratings, n) for n in range(SHUFFLES)),
            0.5,
        ),
        (f"verdicts within {MOST_SECONDS} s", fmean(each.seconds <= MOST_SECONDS for each in measured), 0.9),
        (
            f"viable, of those rated {LIKED}+",
            fmean(each.verdict.viable for each in measured if float(each.label) >= LIKED),
            0.85,
        ),
    ]
    for name, figure, target in figures:
        print(f"{name:32}{figure:6.2f}  target {target}{'' if figure >= target else '  MISSED'}")
    return int(any(figure < target for _, figure, target in figures))


if __name__ == "__main__":
    sys.exit(main())
