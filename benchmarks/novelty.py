"""Reports how many new games some finished runs have, and how varied they are.

python benchmarks/novelty.py RUN_FOLDER... [--targets quickstart|gavel] [--acclaimed GAMES.tsv] [--list]

With --targets it exits with 1 if a run misses one.

- A new game passed the final, is no variant of a known game, and is the best of its twins.
- A game only places pieces if that is its one kind of play, whether or not a placement captures.
- Kinds of play and of ending are the different values of `play` and `win`, without endings that seldom decide.
- --acclaimed names the table of benchmarks/calibration.py. Its acclaimed games are measured with the run's config,
  since fitness depends on the budget.
"""

from __future__ import annotations

import argparse
import csv
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import median

import evolve
import ludemes
from evolve import RunError
from evolve.candidates import Candidate
from evolve.genome import rules_of
from evolve.output.folder import CONFIG
from evolve.output.records import best_twins, snapshot, traits
from ludemes.analysis import mechanisms

SENTENCES = 6
TARGETS: dict[str, dict[str, float]] = {
    "quickstart": {"games": 10, "placing": 0.6, "tiling": 0.6, "nearest": 0.25},
    "gavel": {"games": 100, "play": 8, "win": 8, "gems": 5},
}


class Report:
    def __init__(self) -> None:
        self.missed = False

    def line(self, figure: str, value: object, target: str = "", met: bool = True) -> None:
        self.missed |= not met
        verdict = f"  [{target}: {'met' if met else 'MISSED'}]" if target else ""
        print(f"{figure:44}{value}{verdict}", flush=True)

    def at_least(self, figure: str, count: int, least: float | None) -> None:
        self.line(figure, count, f"{least}" if least else "", count >= (least or 0))

    def at_most(self, figure: str, part: int, total: int, most: float | None) -> None:
        self.line(
            figure, share(part, total), f"{most:.0%} at most" if most else "", part <= (most or 1) * total
        )


def share(part: int, total: int) -> str:
    return f"{part} of {total} ({part / max(total, 1):.1%})"


def report_novelty(
    report: Report, folder: Path, targets: dict[str, float], acclaimed: Path | None = None
) -> list[Candidate]:
    """Prints the figures, and gives the new games with the best first."""
    with snapshot(folder) as store:
        written = store.new_games()
        variants = sum(each.is_good_variant and not each.evaluation.novelty for each in store.candidates())
    best = set(best_twins(written).values())
    games = [game for game in written if game.label in best]
    report.at_least("New games", len(games), targets.get("games"))
    report.line("  written twins folded under them", len(written) - len(games))
    report.line("  variants of known games that play well", variants)
    kinds = [mechanisms(rules_of(game.evaluation.core or game.text)) for game in games]
    placing = sum(kind.play == "place" for kind in kinds)
    report.at_most("Only place pieces", placing, len(games), targets.get("placing"))
    for key, figure, labels in (
        ("tiling", "Largest share of a tiling", [traits(game)["tiling"] for game in games]),
        ("nearest", "Largest share of one nearest known game", [game.evaluation.nearest for game in games]),
    ):
        report.at_most(figure, max(Counter(labels).values(), default=0), len(games), targets.get(key))
        _tally(labels)
    for key, figure in (("play", "Kinds of play"), ("win", "Kinds of ending")):
        labels = [getattr(kind, key) for kind in kinds]
        report.at_least(figure, len(set(labels)), targets.get(key))
        _tally(labels)
    if acclaimed is None:
        report.line("Short and above the acclaimed games' median", "not known: give --acclaimed")
    else:
        bar = _median_fitness(acclaimed, folder)
        fitter = [game for game in games if game.verdict.fitness > bar]
        gems = sum(ludemes.explain(game.rules).sentences <= SENTENCES for game in fitter)
        report.at_least(f"Above {bar:.3f}, in {SENTENCES} sentences at most", gems, targets.get("gems"))
    return games


def _median_fitness(table: Path, folder: Path) -> float:
    with table.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["label"] == "acclaimed"]
    return median(evolve.measure(table.parent / row["file"], folder / CONFIG).fitness for row in rows)


def _tally(labels: Iterable[str | None]) -> None:
    print(
        "  "
        + ", ".join(f"{label or 'not recorded'} {count}" for label, count in Counter(labels).most_common())
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+", metavar="RUN_FOLDER")
    parser.add_argument("--targets", choices=TARGETS, help="those of this config")
    parser.add_argument("--acclaimed", type=Path, metavar="GAMES.tsv")
    parser.add_argument("--list", action="store_true", help="print each new game's rules")
    arguments, report = parser.parse_args(), Report()
    for folder in arguments.folders:
        print(f"\n{folder}")
        try:
            games = report_novelty(report, folder, TARGETS.get(arguments.targets, {}), arguments.acclaimed)
        except RunError as error:
            parser.error(str(error))
        for game in games if arguments.list else ():
            found = game.evaluation
            print(
                f"\n{game.label} {game.verdict.fitness:.2f}, {found.novelty} from {found.nearest}: {game.text}"
            )
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
