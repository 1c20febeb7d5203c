"""Holds a run against the targets for runs/gavel.toml.

python benchmarks/gavel.py [CONFIG | RUN_FOLDER] [--out FOLDER] [--set KEY=VALUE] [--again [N]] [--acclaimed GAMES.tsv]

Given a config, it runs it first, and then needs idle cores. Exits with 1 if a target is missed.

- Wall time is all of `ludogen evolve`. Peak memory sums all its processes, sampled twice a second.
- Distinct offspring are the different texts that a worker evaluated.
- The share that compile is out of all that were evaluated or that breeding failed to make. Changes that breeding
  refused and tried again are not counted.
- The figures on new games, and `--acclaimed`, are those of benchmarks/novelty.py.
- `--again` measures the written files, or a fixed sample of N, with the run's config and a fresh seed.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import sys
import time
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean

import psutil
from novelty import TARGETS, Report, report_novelty, share

import evolve
from evolve.candidates import Candidate
from evolve.chance import derive_seed
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Rejection, Stage, Verdict
from evolve.output.folder import CONFIG, DATABASE, RESULTS
from evolve.output.records import game_file
from evolve.output.store import Store

GAVEL = Path(__file__).parents[1] / "runs" / "gavel.toml"
COST = "benchmark.json"
_SAMPLE_SECONDS = 0.5
_NOT_COMPILED = (Rejection.UNBREEDABLE, Rejection.MALFORMED, Rejection.UNSUPPORTED, Rejection.CRASHED)


def run(config: Path, folder: Path, settings: list[str]) -> int:
    """Runs `ludogen evolve`, and notes its cost in the folder."""
    command = [sys.executable, "-m", "ludogen", "evolve", str(config), "--out", str(folder)]
    start, peak = time.perf_counter(), 0
    with psutil.Popen([*command, *(f"--set={setting}" for setting in settings)]) as process:
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(_SAMPLE_SECONDS)
    if not process.returncode:
        (folder / COST).write_text(json.dumps({"seconds": time.perf_counter() - start, "bytes": peak}))
    return int(process.returncode)


def report_cost(report: Report, folder: Path) -> None:
    if not (folder / COST).exists():
        report.line("Wall time and peak memory", "not known: this benchmark did not make the run")
        return
    cost = json.loads((folder / COST).read_text())
    report.line("Wall time", f"{cost['seconds'] / 60:.1f} min", "30 at most", cost["seconds"] <= 30 * 60)
    report.line(
        "Peak memory of all processes", f"{cost['bytes'] / 1e9:.2f} GB", "under 2", cost["bytes"] < 2e9
    )


def report_offspring(report: Report, seeds: list[Candidate], offspring: list[Candidate]) -> None:
    evaluated = [each for each in offspring if each.evaluated]
    distinct = len({each.proposal.text for each in evaluated})
    report.line("Distinct offspring evaluated", distinct, "2,000", distinct >= 2000)
    repeats = sum(each.verdict.reason in (Rejection.SAME_PLAY, Rejection.VARIANT) for each in evaluated)
    report.line("  found to repeat an earlier game", repeats)
    stages = Counter(each.verdict.stage for each in evaluated)
    report.line("  reached agent playtests", stages[Stage.AGENT_PLAY] + stages[Stage.FINAL])
    report.line("  reached the final", stages[Stage.FINAL])
    tried = [each for each in offspring if each.evaluated or each.proposal.text is None]
    sound = sum(each.verdict.reason not in _NOT_COMPILED for each in tried)
    report.line(
        "Offspring that compile, with no warning", share(sound, len(tried)), "90%", sound >= 0.9 * len(tried)
    )
    viable = sum(seed.verdict.viable for seed in seeds)
    report.line("Viable seeds", share(viable, len(seeds)), "10", viable >= 10)
    for seed in (seed for seed in seeds if not seed.verdict.viable):
        report.line(f"  not {seed.label}", seed.verdict.detail)


def report_again(report: Report, folder: Path, finds: list[Candidate], most: int, pool: Executor) -> None:
    sample = Random(0).sample(finds, min(most, len(finds)))
    verdicts = list(pool.map(partial(_measure_again, folder), sample))
    stayed = sum(verdict.viable for verdict in verdicts)
    viable = Estimate.share(stayed, len(sample))
    assert viable is not None
    value = f"{share(stayed, len(sample))}, 95% interval {viable.low:.1%} to {viable.high:.1%}"
    report.line("Viable when measured again", value, "90%", viable.value >= 0.9)
    before, after = fmean(find.verdict.fitness for find in sample), fmean(each.fitness for each in verdicts)
    report.line("  mean fitness, as written and again", f"{before:.3f}, {after:.3f}")
    for find, verdict in zip(sample, verdicts, strict=True):
        if not verdict.viable:
            report.line(f"  not {find.label}", verdict.detail)


def _measure_again(folder: Path, find: Candidate) -> Verdict:
    return evolve.measure(folder / game_file(find), folder / CONFIG, seed=derive_seed("again", find.number))


def examine(folder: Path, again: int | None, acclaimed: Path | None) -> bool:
    """Prints every figure, and says whether all met their targets."""
    report = Report()
    with Store.open(folder / DATABASE) as store:
        candidates = list(store.candidates())
    seeds = [each for each in candidates if each.is_seed]
    report_cost(report, folder)
    report_offspring(report, seeds, candidates[len(seeds) :])
    finds = report_novelty(report, folder, TARGETS["gavel"], acclaimed)
    if finds and again:
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            report_again(report, folder, finds, again, pool)
    return not report.missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("source", type=Path, nargs="?", default=GAVEL, help="a config, or a finished run")
    parser.add_argument("--out", type=Path, help="the folder for a new run")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="as for ludogen evolve"
    )
    parser.add_argument(
        "--again",
        type=int,
        nargs="?",
        const=sys.maxsize,
        metavar="N",
        help="measure N written games again, or all",
    )
    parser.add_argument("--acclaimed", type=Path, metavar="GAMES.tsv")
    arguments = parser.parse_args()
    folder = arguments.source
    if not folder.exists():
        parser.error(f"there is no {folder}")
    if arguments.again is not None and arguments.again < 1:
        parser.error("--again needs 1 game or more")
    if not folder.is_dir():
        folder = arguments.out or _free_folder(arguments.source)
        if code := run(arguments.source, folder, arguments.set):
            return code
        print()
    elif arguments.out or arguments.set:
        parser.error("--out and --set are for a new run: give a config")
    if not (folder / RESULTS).exists():
        parser.error(f"{folder} holds no finished run")
    return int(not examine(folder, arguments.again, arguments.acclaimed))


def _free_folder(config: Path) -> Path:
    names = (config.with_name(f"{config.stem}-{number:03}") for number in count(1))
    return next(name for name in names if not name.exists())


if __name__ == "__main__":
    sys.exit(main())
