"""Follows the memory and the rate of a long run, and then times a resume of it.

python benchmarks/endurance.py [CONFIG] [--offspring N] [--set KEY=VALUE] [--out DIR]

Exits with 1 if, from the first tenth of the run to the last, memory grows or the rate falls too far. A machine's
speed drifts, so the first tenth is run again beside the last, and those two rates are compared.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from evolve.candidates import Candidate
from evolve.config import Config, load_config
from evolve.output.folder import DATABASE, claim
from evolve.run.runner import Run
from evolve.run.seeds import read_seeds

PARTS = 10
MOST_GROWTH = 1.2
LEAST_RATE = 0.8
HEADINGS = ("offspring", "finds", "main, MB", "workers, MB", "main, ms", "workers, ms", "a CPU s", "a second")


class Reading(NamedTuple):
    offspring: int
    finds: int
    main_bytes: int
    worker_bytes: int
    main_cpu: float
    worker_cpu: float
    clock: float

    @classmethod
    def now(cls, offspring: int, finds: int, control: int | None = None) -> Reading:
        main = psutil.Process()
        workers = [each for each in main.children() if each.pid != control]
        memory = main.memory_info().rss, sum(each.memory_info().rss for each in workers)
        # The last two of a process's own times are those of its children that have ended.
        worker_cpu = sum(main.cpu_times()[2:4]) + sum(sum(each.cpu_times()[:2]) for each in workers)
        return cls(offspring, finds, *memory, time.process_time(), worker_cpu, time.perf_counter())

    @property
    def memory(self) -> int:
        return self.main_bytes + self.worker_bytes

    def rate(self, since: Reading) -> float:
        """Offspring for each second of CPU time, which other work on the machine hardly changes."""
        cpu = self.main_cpu + self.worker_cpu - since.main_cpu - since.worker_cpu
        return (self.offspring - since.offspring) / cpu

    def line(self, since: Reading) -> str:
        bred = self.offspring - since.offspring
        each = [
            1000 * cpu / bred for cpu in (self.main_cpu - since.main_cpu, self.worker_cpu - since.worker_cpu)
        ]
        figures = [self.main_bytes / 1e6, self.worker_bytes / 1e6, *each, self.rate(since)]
        figures.append(bred / (self.clock - since.clock))
        return f"{self.offspring:13,}{self.finds:13,}" + "".join(f"{figure:13.1f}" for figure in figures)


def follow(config: Config, folder: Path, parts: int) -> tuple[list[Reading], float]:
    """A reading when the seeds are measured, and one after each part of the run; and the control's rate."""
    seeds, readings = read_seeds(config), list[Reading]()
    offspring = finds = 0
    control: subprocess.Popen[str] | None = None

    def watch(candidate: Candidate) -> None:
        nonlocal offspring, finds, control
        if candidate.number == len(seeds) - 1:
            readings.append(Reading.now(0, 0))
        elif candidate.evaluated and not candidate.is_seed:
            offspring, finds = offspring + 1, finds + candidate.is_new_game
            if offspring == config.offspring * len(readings) // parts:
                readings.append(Reading.now(offspring, finds, control.pid if control else None))
                print(readings[-1].line(readings[-2]), flush=True)
                if len(readings) == parts:
                    command = [sys.executable, *sys.argv, "--control"]
                    control = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    print("".join(f"{heading:>13}" for heading in HEADINGS))
    Run(config, seeds, claim(folder)).complete(watch)
    return readings, float(control.communicate()[0].split()[-1]) if control else 0


def time_resume(config: Config, folder: Path) -> None:
    seeds, last_read = read_seeds(config), 0.0

    def watch(_: Candidate) -> None:
        nonlocal last_read
        last_read = time.process_time()

    start = time.process_time()
    Run(config, seeds, claim(folder)).complete(watch, resume=True)
    print(
        f"A resume reads {(folder / DATABASE).stat().st_size / 1e6:.0f} MB in {last_read - start:.1f} CPU s."
    )
    print(f"Stopping, with results.csv, takes {time.process_time() - last_read:.1f} CPU s.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, nargs="?", default=Path(__file__).with_suffix(".toml"))
    parser.add_argument("--offspring", type=int, help="in place of the config's")
    parser.add_argument("--set", action="append", default=[], dest="settings", metavar="KEY=VALUE")
    parser.add_argument("--out", type=Path, help="where to keep the run")
    parser.add_argument("--control", action="store_true", help="run the first tenth alone, and give its rate")
    arguments = parser.parse_args()
    settings = [] if arguments.offspring is None else [f"offspring={arguments.offspring}"]
    config = load_config(arguments.config, [*arguments.settings, *settings])
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.control:
            first_tenth = config.model_copy(update={"offspring": config.offspring // PARTS})
            (start, end), _ = follow(first_tenth, Path(scratch), 1)
            print(end.rate(start))
            return 0
        readings, first_rate = follow(config, arguments.out or Path(scratch), PARTS)
        time_resume(config, arguments.out or Path(scratch))
    if len(readings) <= PARTS:
        print("The run ended early.")
        return 1
    growth = readings[-1].memory / readings[1].memory
    rate = readings[-1].rate(readings[-2]) / first_rate
    print(f"The first tenth, run again beside the last, makes {first_rate:.1f} offspring a CPU second.")
    print(f"Memory ends at {growth:.2f} times that after the first tenth (target: at most {MOST_GROWTH}).")
    print(f"The last tenth has {rate:.2f} times the rate of the first (target: at least {LEAST_RATE}).")
    return int(growth > MOST_GROWTH or rate < LEAST_RATE)


if __name__ == "__main__":
    sys.exit(main())
