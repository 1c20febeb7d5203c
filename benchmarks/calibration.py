"""Does the judge tell acclaimed games from flawed ones?

python benchmarks/calibration.py [GAMES.tsv] [--seed N] [--workers N]

GAMES.tsv has the columns `label` (acclaimed or flawed) and `file`. Exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import csv
import operator
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import cast

import evolve
import ludemes
from evolve.judge.verdict import Rejection, Verdict
from evolve.workers.local import Workers
from evolve.workers.pickling import Portable

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
CONFIG = ROOT / "runs" / "gavel.toml"


def judge(file: Path, defines: Path, seed: int) -> tuple[Verdict, float]:
    start = time.process_time()
    verdict = evolve.measure(ludemes.read(file, defines=[defines]), CONFIG, seed=seed)
    return verdict, time.process_time() - start


def crashed(detail: str) -> tuple[Verdict, float]:
    return Verdict(Rejection.CRASHED, detail), 0.0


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="?", default=SHARED / "calibration" / "games.tsv")
    parser.add_argument("--defines", type=Path, default=SHARED / "conformance" / "defines")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    with arguments.games.open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    files = [arguments.games.parent / row["file"] for row in rows]
    verdicts: dict[str, list[Verdict]] = {"acclaimed": [], "flawed": []}
    with Workers(arguments.workers) as workers:
        # Workers do not import this script, so its function must go with the task.
        portable = cast(Callable[..., tuple[Verdict, float]], Portable(judge))
        tasks = [partial(operator.call, portable, file, arguments.defines, arguments.seed) for file in files]
        futures = [workers.submit(task, crashed) for task in tasks]
        for row, file, future in zip(rows, files, futures, strict=True):
            verdict, seconds = future.result()
            verdicts[row["label"]].append(verdict)
            outcome = "viable" if verdict.viable else f"{verdict.reason}: {verdict.detail}"
            print(
                f"{row['label']:10}{file.stem:20}{verdict.fitness:5.2f}{seconds:6.1f} s  {outcome}",
                flush=True,
            )
    return int(not meets_targets(verdicts["acclaimed"], verdicts["flawed"]))


if __name__ == "__main__":
    sys.exit(main())
