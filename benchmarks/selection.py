"""Compares a config's search with unselected variation of its seeds, at an equal number of offspring.

python benchmarks/selection.py [CONFIG] [--offspring N] [--set KEY=VALUE]

Each run's 20 best written games are measured again with a fresh seed. Its score is their mean fitness, in
which each game short of 20 counts as 0. Exits with 1 unless the search has the higher mean over the runs.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from trials import RUN_SEEDS, candidates_of, config_from_arguments

import ludemes
from evolve.candidates import Candidate
from evolve.chance import derive_seed
from evolve.config import Config, Search
from evolve.errors import RunError
from evolve.judge import final
from evolve.judge.playtest import Playtest
from evolve.judge.verdict import Verdict
from ludemes.catalogue import size

TOP = 20
DEFAULT = Path(__file__).parents[1] / "runs" / "selection.toml"


class Outcome(NamedTuple):
    written: int
    fuel: int
    """Of the offspring's playtests. Good games get longer ones, so equal offspring is not equal fuel."""
    top: Sequence[Verdict]
    """The best games, as measured again."""

    @property
    def score(self) -> float:
        return sum(verdict.fitness for verdict in self.top) / TOP

    def __str__(self) -> str:
        mean = f"{fmean(verdict.fitness for verdict in self.top):.3f}" if self.top else "-"
        viable = f"{sum(verdict.viable for verdict in self.top)}/{len(self.top)}"
        return f"{self.written:9}{self.fuel / 1e9:10.0f}{viable:>14}{mean:>15}{self.score:8.3f}"


def trial(config: Config) -> Outcome:
    candidates = candidates_of(config)
    finds = sorted((each for each in candidates if each.is_new_game), key=lambda each: -each.verdict.fitness)
    fuel = sum(each.verdict.fuel for each in candidates if not each.is_seed)
    return Outcome(len(finds), fuel, [measure_again(find, config) for find in finds[:TOP]])


def measure_again(find: Candidate, config: Config) -> Verdict:
    """In a final of twice the games. The screening before one stops early, which would add noise."""
    budget = config.playtest.model_copy(update={"final_games": 2 * config.playtest.final_games})
    judging = config.judging.model_copy(update={"playtest": budget})
    seed = derive_seed(config.seed, find.number, "measured again")
    with ludemes.load(find.rules) as game:
        playtest = Playtest(game, size(find.rules), seed, judging.standard())
        return playtest.verdict(final.patient_random_play, final.thorough_play)


def main() -> int:
    config = config_from_arguments(__doc__, DEFAULT)
    shared = config.search.model_dump(include={"lookahead", "shortlist"})
    searches = (config.search, Search(algorithm="unselected", **shared))
    print(
        f"{'search':12}{'seed':>5}{'written':>9}{'fuel, G':>10}{'still viable':>14}{'their fitness':>15}{'score':>8}"
    )
    scores: tuple[list[float], ...] = ([], [])
    for seed in RUN_SEEDS:
        for search, own in zip(searches, scores, strict=True):
            outcome = trial(config.model_copy(update={"seed": seed, "search": search}))
            own.append(outcome.score)
            print(f"{search.algorithm:12}{seed:5}{outcome}", flush=True)
    evolved, unselected = map(fmean, scores)
    wins = sum(ours > theirs for ours, theirs in zip(*scores, strict=True))
    print(
        f"With {config.offspring} offspring a run, {config.search.algorithm} scores {evolved:.3f} and "
        f"unselected variation {unselected:.3f}. It is ahead on {wins} of {len(RUN_SEEDS)} seeds."
    )
    return int(evolved <= unselected)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (RunError, ludemes.LudemeError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
