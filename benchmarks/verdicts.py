"""Measures a table of games, for the benchmarks of the judge."""

from __future__ import annotations

import argparse
import csv
import operator
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

import evolve
from evolve.judge.verdict import Rejection, Verdict
from evolve.workers.local import Workers
from evolve.workers.pickling import Portable

SHARED = Path(__file__).parents[2] / "shared"


@dataclass(frozen=True)
class Measured:
    label: str
    verdict: Verdict
    seconds: float
    """Of CPU time."""


def measure_table(description: str, default: Path, column: str) -> list[Measured]:
    """Reads the command line, and prints each verdict as it comes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("games", type=Path, nargs="?", default=default)
    parser.add_argument("--defines", type=Path, default=SHARED / "conformance" / "defines")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    with arguments.games.open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    files, measured = [arguments.games.parent / row["file"] for row in rows], []

    def judge(file: Path, defines: Path, seed: int) -> tuple[Verdict, float]:
        start = time.process_time()
        return evolve.measure(file, defines=[defines], seed=seed), time.process_time() - start

    with Workers(arguments.workers) as workers:
        # Workers do not import this module, so its function must go with the task.
        portable = cast(Callable[..., tuple[Verdict, float]], Portable(judge))
        tasks = [partial(operator.call, portable, file, arguments.defines, arguments.seed) for file in files]
        futures = [workers.submit(task, _crashed) for task in tasks]
        for row, file, future in zip(rows, files, futures, strict=True):
            verdict, seconds = future.result()
            measured.append(Measured(row[column], verdict, seconds))
            outcome = "viable" if verdict.viable else f"{verdict.reason}: {verdict.detail}"
            print(
                f"{row[column]:10}{file.stem:22}{verdict.fitness:5.2f}{seconds:6.1f} s  {outcome}", flush=True
            )
    return measured


def _crashed(detail: str) -> tuple[Verdict, float]:
    return Verdict(Rejection.CRASHED, detail), 0.0
