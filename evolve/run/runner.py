"""A whole run, from its seeds to its output folder."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from evolve.config import Config, to_toml
from evolve.fitness.metric import Metric
from evolve.report.files import write_game, write_results
from evolve.report.page import write_report
from evolve.run.cluster import Cluster
from evolve.run.folder import CONFIG, DATABASE, write_whole
from evolve.run.loop import Evolution
from evolve.run.seeds import Seed
from evolve.run.store import Store
from evolve.run.workers import Workers, core_count
from evolve.search.algorithms import strategy_for
from evolve.search.candidates import Candidate

QUICK_REPORT = 50
"""The most written games whose report is worth waiting for after Ctrl-C."""


def run(
    config: Config,
    seeds: Sequence[Seed],
    folder: Path,
    watch: Callable[[Candidate], None],
    metrics: Sequence[Metric] = (),
    report: bool = True,
) -> None:
    """Evolves games into a claimed folder. If interrupted, it still writes what it has found."""
    write_whole(folder / CONFIG, to_toml(config))
    # Verdicts on speed depend on the generated code and on how its fuel is counted.
    meta = {"config": to_toml(config), "ludogen": version("ludogen"), "wasmtime": version("wasmtime")}
    strategy, interrupt = strategy_for(config), None
    with Store.create(folder / DATABASE, meta) as store:
        try:
            with Cluster(config.scheduler) if config.scheduler else Workers(worker_count(config)) as workers:
                for candidate in Evolution(config, seeds, strategy, workers.submit, metrics):
                    store.add(candidate)
                    if candidate.is_find:
                        write_game(folder, store, candidate, config.variation.link_repeats)
                    watch(candidate)
        except KeyboardInterrupt as error:
            interrupt = error
        finally:
            write_results(folder, store, config.variation.link_repeats)
        is_quick = len(store.finds()) <= QUICK_REPORT
    if report and (not interrupt or is_quick):
        write_report(folder, worker_count(config))
    if interrupt:
        raise interrupt


def worker_count(config: Config) -> int:
    """As configured, or one for each core that this process may use."""
    return config.workers or core_count()
