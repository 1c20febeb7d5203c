"""How well does fitness predict players' ratings?

python benchmarks/ratings.py [RATINGS.tsv] [--seed N] [--workers N]

RATINGS.tsv has the columns `name`, `rating` and `file`. Every game is measured with the default settings. The
cross-validation then chooses a few weights without each seventh of the games, and scores that seventh with them.
So few games cannot single out one weighting, so the choice is the mean of the better half of a grid.
Exits with 1 if a target is missed.
"""

from __future__ import annotations

import sys
from dataclasses import replace
from itertools import product
from statistics import fmean, median

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import rankdata, spearmanr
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


def best_weightings(
    candidates: NDArray[np.float64], ratings: NDArray[np.float64], count: int
) -> NDArray[np.intp]:
    """`candidates` has a row of scores for each weighting."""
    fits = np.corrcoef(rankdata(candidates, axis=1), rankdata(ratings))[-1, :-1]
    return np.argsort(-fits, kind="stable")[:count]


def cross_validated(candidates: NDArray[np.float64], ratings: NDArray[np.float64], count: int) -> float:
    """For the mean of so many of the best weightings."""
    figures = []
    for shuffle in range(SHUFFLES):
        predicted = np.zeros(len(ratings))
        for held in np.array_split(np.random.default_rng(shuffle).permutation(len(ratings)), FOLDS):
            seen = np.setdiff1d(np.arange(len(ratings)), held)
            scores = candidates[best_weightings(candidates[:, seen], ratings[seen], count)].mean(axis=0)
            # Different weights give different scales, so a game is placed among those that chose them.
            predicted[held] = np.searchsorted(np.sort(scores[seen]), scores[held])
        figures.append(correlation(predicted, ratings))
    return fmean(figures)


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
    half = len(weightings) // 2
    for name in CHOICES:
        weight = fmean(weightings[row][name] for row in best_weightings(candidates, ratings, half))
        print(f"{'fitted weight of ' + name:32}{weight:6.2f}")
    print(f"{'one best weighting, validated':32}{cross_validated(candidates, ratings, 1):6.2f}")
    figures = [
        ("cross-validated Spearman", cross_validated(candidates, ratings, half), 0.5),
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
