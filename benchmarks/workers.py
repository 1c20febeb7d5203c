"""Times one run with one worker and then with two, and checks that the results are the same.

python benchmarks/workers.py [CONFIG] [--offspring N] [--set KEY=VALUE]

It needs two idle cores. Exits with 1 if the results differ or the second worker adds too little.
"""

from __future__ import annotations

import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from trials import config_from_arguments

from evolve.candidates import Candidate
from evolve.config import Config
from evolve.output.folder import claim
from evolve.run.runner import Run
from evolve.run.seeds import read_seeds

LEAST_GAIN = 1.8
QUICKSTART = Path(__file__).parents[1] / "runs" / "quickstart.toml"


class Timing(NamedTuple):
    candidates: list[Candidate]
    seeding: float
    """Seconds to start the workers and judge the seeds."""
    breeding: float
    """Seconds to breed and judge the offspring."""

    @property
    def offspring(self) -> int:
        return sum(candidate.evaluated and not candidate.is_seed for candidate in self.candidates)


def measure(config: Config) -> Timing:
    seeds = read_seeds(config)
    candidates, times = [], []

    def watch(candidate: Candidate) -> None:
        candidates.append(candidate)
        times.append(time.perf_counter())

    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        Run(config, seeds, claim(Path(folder))).complete(watch)
    seeded = times[len(seeds) - 1]
    return Timing(candidates, seeded - start, times[-1] - seeded)


def main() -> int:
    config = config_from_arguments(__doc__, QUICKSTART)
    print(f"{'workers':8}{'start and seeds, s':>20}{'offspring, s':>14}{'offspring a second':>20}")
    timings = []
    for workers in (1, 2):
        timings.append(timing := measure(config.model_copy(update={"workers": workers})))
        rate = timing.offspring / timing.breeding
        print(f"{workers:<8}{timing.seeding:20.1f}{timing.breeding:14.1f}{rate:20.1f}", flush=True)
    one, two = timings
    gain, overall = one.breeding / two.breeding, (one.seeding + one.breeding) / (two.seeding + two.breeding)
    print(f"Two workers evaluate {gain:.2f} times as many offspring; with start and seeds, {overall:.2f}.")
    if one.candidates != two.candidates:
        print("The two runs gave different results.")
        return 1
    if gain < LEAST_GAIN:
        print(f"That is under the target of {LEAST_GAIN}.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
