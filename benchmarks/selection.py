"""Compares MAP-Elites at equal fuel with unselected variation of its seeds, and with itself less each idea.

python benchmarks/selection.py [CONFIG] [--fuel G] [--searches NAME...] [--seeds N...] [--out FOLDER] [--set KEY=VALUE]

Fuel is that of the offspring's playtests, plus a fixed charge for each child that is bred or compiled. The full
search's best games, at a quarter of the fuel and at the end, are measured again with fresh seeds. Exits with 1
unless it has twice the QD score of `unselected`, and those games improve by more than their intervals.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple
from unittest import mock

from trials import RUN_SEEDS

import ludemes
from evolve.candidates import Candidate
from evolve.chance import derive_seed
from evolve.config import Config, Search, load_config
from evolve.errors import RunError
from evolve.genome import Individual, rules_of
from evolve.judge import final
from evolve.judge.estimates import Estimate
from evolve.judge.playtest import Standard
from evolve.output.folder import DATABASE, claim
from evolve.output.store import Store
from evolve.run import runner
from evolve.run.seeds import read_seeds
from evolve.search.algorithms import strategy_for
from evolve.search.archive import Archive, counts_as_new
from evolve.search.descriptors import describe
from evolve.search.map_elites import MapElites
from evolve.search.mating import Mating
from evolve.search.parent_selection import OVERHEAD
from evolve.search.strategy import Strategy

TOP = 20
BREEDING = 100_000_000
"""What an offspring costs, as fuel, if it is turned down from its text alone."""
DEFAULT = Path(__file__).parents[1] / "runs" / "selection.toml"


class EvenParents(MapElites):
    """As in plain MAP-Elites, each seed and each holder of a cell is as likely as any other."""

    def _parents(self, rng: Random) -> tuple[Individual, Individual]:
        pool = list({each.number: each for each in (*self._seeds, *self.members)}.values())
        return rng.choice(pool), rng.choice(pool)


def without(**settings: Any) -> Callable[[Config], Strategy]:
    """MAP-Elites, with these fields of `Variation` held fixed."""

    class Lesser(MapElites):
        def ask(self, number: int, seed: int) -> Mating:
            mating = super().ask(number, seed)
            return replace(mating, variation=replace(mating.variation, **settings))

    return Lesser


SEARCHES: dict[str, tuple[dict[str, Any], Callable[[Config], Strategy]]] = {
    "full": ({}, strategy_for),
    "unselected": ({"algorithm": "unselected"}, strategy_for),
    "no-bandit": ({}, EvenParents),
    "no-record": ({}, without(weights={})),
    "no-library": ({}, without(library=False)),
    "no-tuning": ({"tunings": 0}, strategy_for),
    "all-finals": ({"only_elites": False}, strategy_for),
}
"""The changes that each makes to `[search]`, and what makes its strategy."""


class Spent(Exception):
    """Ends a run that has used its fuel."""


class Outcome(NamedTuple):
    config: Config
    offspring: Sequence[Candidate]

    def cost(self, child: Candidate) -> int:
        return child.verdict.fuel + (OVERHEAD if child.evaluated else BREEDING)

    def within(self, fuel: float) -> Outcome:
        """The run as it was when it had used so much."""
        spent = accumulate(map(self.cost, self.offspring))
        return self._replace(offspring=self.offspring[: sum(total <= fuel for total in spent)])

    @property
    def archive(self) -> Archive:
        archive = Archive(self.config.search.descriptors)
        for child in self.offspring:
            archive.add(child)
        return archive

    @property
    def new_games(self) -> list[Candidate]:
        """The fittest first."""
        return sorted(filter(counts_as_new, self.offspring), key=lambda game: -game.verdict.fitness)

    def __str__(self) -> str:
        games, archive = self.new_games, self.archive
        cells = [describe(game, ("play", "tiling")) or ("", "") for game in games]
        commonest = (
            sum(play == "place" for play, _ in cells),
            max(Counter(tiling for _, tiling in cells).values(), default=0),
            max(Counter(game.evaluation.nearest for game in games).values(), default=0),
        )
        shares = "".join(f"{count / max(len(games), 1):9.0%}" for count in commonest)
        return f"{len(self.offspring):10}{len(games):6}{archive.coverage:9}{archive.qd_score:9.2f}{shares}"


def trial(base: Config, name: str, seed: int, fuel: float, out: Path) -> Outcome:
    """A run that `out` already holds is taken up, and the seed games are measured once for all the searches."""
    changes, strategy = SEARCHES[name]
    shared = {"descriptors", "lookahead", "shortlist"} if "algorithm" in changes else None
    search = Search.model_validate(base.search.model_dump(include=shared, exclude_none=True) | changes)
    config = base.model_copy(update={"seed": seed, "search": search, "offspring": 10**9})
    offspring: list[Candidate] = []
    outcome, spent, folder = Outcome(config, offspring), 0, out / f"{name}-{seed}"

    def watch(candidate: Candidate) -> None:
        nonlocal spent
        if not candidate.is_seed:
            offspring.append(candidate)
            if (spent := spent + outcome.cost(candidate)) > fuel:
                raise Spent

    earlier = next(out.glob(f"*-{seed}/{DATABASE}"), None)
    run = runner.Run(config, read_seeds(config), folder if folder.exists() else claim(folder))
    with (
        run.opened(resume=True) as store,
        mock.patch.object(runner, "strategy_for", lambda config, _: strategy(config)),
    ):
        if earlier and not store.count():
            with Store.open(earlier) as measured:
                for game in measured.seeds():
                    store.add(game)
        with suppress(Spent):
            run.advance(store, watch)
    return outcome.within(fuel)


def climb(outcomes: Sequence[Outcome], fuel: float) -> bool:
    """Prints how the best games measure again, and says whether the last are clearly above the early ones."""
    judging = outcomes[0].config.judging
    # Without limits or attacks, a game that would now just fail is measured to the end, and is not marked down.
    metrics = [replace(metric, least=None, most=None) for metric in judging.metrics()]
    standard = Standard(judging.playtest.model_copy(update={"attack_fuel": 0}), metrics)

    @cache
    def again(text: str) -> float:
        return final.measure(rules_of(text), derive_seed(text, "measured again"), standard).fitness

    means = []
    for when, share in (("a quarter", 0.25), ("the end", 1)):
        best = [game for outcome in outcomes for game in outcome.within(share * fuel).new_games[:TOP]]
        if (mean := Estimate.mean(again(game.text) for game in best)) is None:
            print(f"At {when} there are too few games to compare.")
            return False
        stored = fmean(game.verdict.fitness for game in best)
        print(
            f"At {when}, the best {TOP} of each run had {stored:.3f}, and measure again at {mean}.",
            flush=True,
        )
        means.append(mean)
    return means[1].low > means[0].high


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, nargs="?", default=DEFAULT)
    parser.add_argument("--fuel", type=float, default=2000, help="for each run, in billions")
    parser.add_argument("--searches", nargs="+", choices=SEARCHES, default=list(SEARCHES))
    parser.add_argument("--seeds", nargs="+", type=int, default=RUN_SEEDS)
    parser.add_argument("--out", type=Path, help="keeps the runs, to read or to take further")
    parser.add_argument("--set", action="append", default=[], dest="settings", metavar="KEY=VALUE")
    arguments = parser.parse_args()
    config, fuel = load_config(arguments.config, arguments.settings), arguments.fuel * 1e9
    print("search      seed offspring   new coverage QD score  placing   tiling  nearest")
    outcomes: dict[str, list[Outcome]] = {name: [] for name in arguments.searches}
    with tempfile.TemporaryDirectory() as scratch:
        for seed in arguments.seeds:
            for name, own in outcomes.items():
                own.append(trial(config, name, seed, fuel, arguments.out or Path(scratch)))
                print(f"{name:12}{seed:4}{own[-1]}", flush=True)
    scores = {name: fmean(each.archive.qd_score for each in own) for name, own in outcomes.items()}
    print("Mean QD scores: " + ", ".join(f"{name} {score:.2f}" for name, score in scores.items()))
    if not {"full", "unselected"} <= scores.keys():
        return 0
    return int(not (climb(outcomes["full"], fuel) and scores["full"] >= 2 * scores["unselected"]))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (RunError, ludemes.LudemeError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
