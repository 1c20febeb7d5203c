"""A whole run, from its seeds to its output folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from evolve.config import Config, to_toml
from evolve.fitness.metric import Metric
from evolve.report.files import write_game, write_results
from evolve.run.folder import CONFIG, DATABASE, write_whole
from evolve.run.loop import Evolution
from evolve.run.seeds import Seed
from evolve.run.store import Store
from evolve.run.workers import Workers
from evolve.search.algorithms import strategy_for
from evolve.search.candidates import Candidate


def run(
    config: Config,
    seeds: Sequence[Seed],
    folder: Path,
    watch: Callable[[Candidate], None],
    metrics: Sequence[Metric] = (),
) -> None:
    """Evolves games into a claimed folder. If interrupted, it still writes what it has found."""
    write_whole(folder / CONFIG, to_toml(config))
    # Verdicts on speed depend on the generated code and on how its fuel is counted.
    meta = {"config": to_toml(config), "ludogen": version("ludogen"), "wasmtime": version("wasmtime")}
    strategy = strategy_for(config)
    with Store.create(folder / DATABASE, meta) as store:
        try:
            with Workers(worker_count(config)) as workers:
                for candidate in Evolution(config, seeds, strategy, workers.submit, metrics):
                    store.add(candidate)
                    if candidate.is_find:
                        write_game(folder, store, candidate, config.variation.link_repeats)
                    watch(candidate)
        finally:
            write_results(folder, store, config.variation.link_repeats)


def worker_count(config: Config) -> int:
    """As configured, or one for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return config.workers or cores or 1
