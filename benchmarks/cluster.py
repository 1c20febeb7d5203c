"""Measures the CPU time that an offspring costs the main process, with local workers and through Dask.

python benchmarks/cluster.py [CONFIG] [--offspring N] [--set KEY=VALUE]

One core must do that work, so its inverse is the most offspring a second that any number of workers can reach.
Dask's share is measured on a burst of empty tasks: in a run on few cores, its idle polling would swamp it.
It needs the `cluster` extra.
"""

from __future__ import annotations

import sys
import tempfile
from functools import partial
from pathlib import Path

import psutil
from loopback import Loopback
from trials import config_from_arguments

from evolve.candidates import Candidate
from evolve.config import Config
from evolve.output.folder import claim
from evolve.run.runner import Run
from evolve.run.seeds import read_seeds
from evolve.workers.cluster import Cluster

QUICKSTART = Path(__file__).parents[1] / "runs" / "quickstart.toml"
WORKERS = 2
BURSTS, TASKS_A_BURST, TASK_BYTES = 6, 48, 20_000


def offspring_cost(config: Config) -> tuple[float, float, float]:
    """For each offspring of a local run: milliseconds of the main process and of workers, and tasks."""
    seeds = read_seeds(config)
    marks: list[tuple[float, float]] = []
    offspring = bred = 0

    def watch(candidate: Candidate) -> None:
        nonlocal offspring, bred
        offspring += candidate.evaluated and not candidate.is_seed
        bred += not candidate.is_seed
        if candidate.number == len(seeds) - 1 or (candidate.evaluated and offspring == config.offspring):
            marks.append((_cpu(psutil.Process()), sum(map(_cpu, psutil.Process().children()))))

    with tempfile.TemporaryDirectory() as folder:
        Run(config, seeds, claim(Path(folder))).complete(watch)
    if len(marks) < 2:
        sys.exit("The run stopped early. Ask for fewer offspring.")
    main, workers = ((end - start) / offspring for start, end in zip(*marks, strict=True))
    return main, workers, (bred + offspring) / offspring


def task_cost() -> tuple[float, float]:
    """Milliseconds of the main process and of the scheduler, to send a task through Dask."""
    task = partial(len, bytes(TASK_BYTES))
    with tempfile.TemporaryDirectory() as folder, Loopback(Path(folder)) as dask:
        dask.add_workers(1)
        with Cluster(dask.address) as cluster:
            cluster.submit(task, sys.exit).result()
            processes = psutil.Process(), psutil.Process(dask.scheduler.pid)
            before = [_cpu(each) for each in processes]
            for _ in range(BURSTS):
                for future in [cluster.submit(task, sys.exit) for _ in range(TASKS_A_BURST)]:
                    future.result()
            used = [_cpu(each) - start for each, start in zip(processes, before, strict=True)]
    return used[0] / (BURSTS * TASKS_A_BURST), used[1] / (BURSTS * TASKS_A_BURST)


def _cpu(process: psutil.Process) -> float:
    times = process.cpu_times()
    return 1000 * float(times.user + times.system)


def main() -> int:
    config = config_from_arguments(__doc__, QUICKSTART)
    print(f"{'':8}{'main, ms':>10}{'scheduler, ms':>15}{'workers, ms':>13}", end="")
    print(f"{'offspring a second':>20}{'cores in use':>15}")
    own, working, tasks = offspring_cost(config.model_copy(update={"workers": WORKERS}))
    sending, scheduling = (tasks * cost for cost in task_cost())
    for name, main, scheduler in (("local", own, 0.0), ("Dask", own + sending, scheduling)):
        limit = max(main, scheduler)
        print(
            f"{name:8}{main:10.1f}{scheduler:15.1f}{working:13.0f}{1000 / limit:20.0f}{working / limit:15.0f}"
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
