"""Times text to playable for the offspring of a run, in their order, as one worker would meet them.

python benchmarks/offspring.py [RUN_FOLDER]

With no folder, it runs runs/quickstart.toml first. Exits with 1 if the median misses its budget.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest import mock

import ludemes
from engine import PlayError
from engine.wasm import runtime
from evolve.output.folder import DATABASE
from evolve.output.store import Store
from evolve.workers.child import collecting_seldom
from ludemes.syntax import parse

BUDGET_MS = 20
QUICKSTART = Path(__file__).parents[1] / "runs" / "quickstart.toml"
PHASES = {
    "bind": "ludemes.loading.bind",
    "board": "ludemes.loading.build_symbol_table",
    "emit": "ludemes.loading.compiled",
    "Cranelift": "wasmtime.Module",
    "instantiate": "ludemes.loading.Game",
}
"""A board works out its steps and regions on demand, so most of that time falls under "emit"."""


class Stopwatch:
    """Gives each phase its processor time, less that of the phases inside it."""

    def __init__(self) -> None:
        self.spent: Counter[str] = Counter()

    def timed(self, phase: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            start = time.process_time_ns() - self.spent.total()
            result = function(*arguments)
            self.spent[phase] += time.process_time_ns() - self.spent.total() - start
            return result

        return run


def measure(text: str) -> dict[str, float]:
    """Milliseconds by phase, up to the start position."""
    watch = Stopwatch()
    runtime._recent_module.cache_clear()

    def start() -> None:
        with ludemes.load(watch.timed("read", parse)(text)) as game:
            game.start()

    with ExitStack() as patches:
        for phase, name in PHASES.items():
            module, _, attribute = name.rpartition(".")
            patches.enter_context(
                mock.patch(name, watch.timed(phase, getattr(sys.modules[module], attribute)))
            )
        watch.timed("start", start)()
    spent = {phase: watch.spent[phase] / 1e6 for phase in ("read", *PHASES, "start")}
    return spent | {"in all": sum(spent.values())}


@collecting_seldom()
def report(folder: Path) -> int:
    with Store.open(folder / DATABASE) as store:
        candidates = [candidate for candidate in store.candidates() if candidate.evaluated]
    timings, failures = [], 0
    for candidate in candidates:
        try:
            timing = measure(candidate.proposal.text or "")
        except (ludemes.LudemeError, PlayError):
            failures += 1
            continue
        if not candidate.is_seed:
            timings.append(timing)
    print(f"{len(timings)} offspring, and {failures} that cannot start. Milliseconds:")
    print(f"{'phase':12}{'median':>8}{'mean':>8}{'90%':>8}{'most':>8}")
    for phase in timings[0]:
        times = sorted(timing[phase] for timing in timings)
        figures = statistics.median(times), statistics.mean(times), times[len(times) * 9 // 10], times[-1]
        print(f"{phase:12}" + "".join(f"{figure:8.1f}" for figure in figures))
    if statistics.median(timing["in all"] for timing in timings) > BUDGET_MS:
        print(f"The median is over its budget of {BUDGET_MS} ms.")
        return 1
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="the output of `ludogen evolve`")
    if folder := parser.parse_args().folder:
        return report(folder)
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "ludogen", "evolve", str(QUICKSTART), "--out", scratch]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return report(Path(scratch))


if __name__ == "__main__":
    sys.exit(main())
