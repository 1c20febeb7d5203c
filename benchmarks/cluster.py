"""Measures the CPU time that an offspring costs the main process, with local workers and through Dask.

python benchmarks/cluster.py [CONFIG] [--offspring N]

One core must do that work, so its inverse is the most offspring a second that any number of workers can reach.
It needs the `cluster` extra. Exits with 1 if the two runs differ.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

import psutil
from loopback import Loopback

from evolve.config import load_config
from evolve.run.folder import claim
from evolve.run.runner import run
from evolve.run.seeds import read_seeds
from evolve.search.candidates import Candidate

QUICKSTART = Path(__file__).parents[1] / "runs" / "quickstart.toml"
WORKERS = 2


def measure(path: Path, settings: list[str], scheduler: int | None = None) -> list[Candidate]:
    """Prints a row, from the last seed's result to the last offspring's."""
    config = load_config(path, settings)
    seeds = read_seeds(config)
    candidates: list[Candidate] = []
    marks: list[tuple[float, float, float]] = []
    offspring = 0

    def watch(candidate: Candidate) -> None:
        nonlocal offspring
        candidates.append(candidate)
        offspring += candidate.evaluated and not candidate.is_seed
        if len(candidates) == len(seeds) or (candidate.evaluated and offspring == config.offspring):
            others = {each.pid: _cpu(each) for each in psutil.Process().children(recursive=True)}
            marks.append((_cpu(psutil.Process()), others.pop(scheduler, 0.0), sum(others.values())))

    with tempfile.TemporaryDirectory() as folder:
        run(config, seeds, claim(Path(folder)), watch, report=False)
    if len(marks) < 2:
        sys.exit("The run stopped early. Ask for fewer offspring.")
    main, scheduling, working = (1000 * (end - start) / offspring for start, end in zip(*marks, strict=True))
    limit = max(main, scheduling)
    print(
        f"{'Dask' if scheduler else 'local':8}{main:10.1f}{scheduling:15.1f}{working:13.0f}"
        f"{1000 / limit:20.0f}{working / limit:15.0f}",
        flush=True,
    )
    return candidates


def _cpu(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, nargs="?", default=QUICKSTART)
    parser.add_argument("--offspring", type=int, help="in place of the config's")
    arguments = parser.parse_args()
    settings = [f"offspring={arguments.offspring}"] if arguments.offspring else []
    print(f"{'':8}{'main, ms':>10}{'scheduler, ms':>15}{'workers, ms':>13}", end="")
    print(f"{'offspring a second':>20}{'cores in use':>15}")
    local = measure(arguments.config, [*settings, f"workers={WORKERS}"])
    with tempfile.TemporaryDirectory() as folder, Loopback(Path(folder)) as dask:
        dask.add_workers(1, threads=WORKERS)
        remote = measure(arguments.config, [*settings, f"scheduler={dask.address}"], dask.scheduler.pid)
    if local != remote:
        print("The two runs gave different results.")
    return int(local != remote)


if __name__ == "__main__":
    sys.exit(main())
