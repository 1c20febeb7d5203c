"""A whole run, from its seeds to its output folder."""

from __future__ import annotations

import sqlite3
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from evolve.candidates import Candidate
from evolve.config import Config
from evolve.errors import RunError
from evolve.judge.metric import Metric
from evolve.judge.verdict import Reason
from evolve.output.files import write_game, write_results
from evolve.output.store import Store
from evolve.pages import page_writer
from evolve.run.evolution import Evolution
from evolve.run.resuming import opened, writing
from evolve.run.seeds import Seed
from evolve.run.stopping import Ending, Stopping
from evolve.search.algorithms import strategy_for
from evolve.workers.cluster import Cluster
from evolve.workers.local import Workers, core_count

Watch = Callable[[Candidate], None]


def run(
    config: Config,
    seeds: Sequence[Seed],
    folder: Path,
    watch: Watch = lambda _: None,
    metrics: Sequence[Metric] = (),
    report: bool = True,
    resume: bool = False,
) -> Ending:
    """Evolves games into a claimed folder. With `resume`, it goes on from whatever that holds."""
    with opened(folder, config, seeds, metrics, warnings.warn, resume) as store:
        ending = advance(config, seeds, folder, store, watch, warnings.warn, metrics)
    if report:
        with writing(folder):
            page_writer("run")(folder, worker_count(config))
    return ending


def advance(
    config: Config,
    seeds: Sequence[Seed],
    folder: Path,
    store: Store,
    watch: Watch,
    warn: Callable[[str], None],
    metrics: Sequence[Metric] = (),
) -> Ending:
    """Takes a run to its end. `watch` hears of the stored candidates too. Whatever stops it, results are written."""
    try:
        ending = _breed(config, seeds, folder, store, watch, metrics)
        write_results(folder, store, warn, config.variation.link_repeats)
    except BaseException:
        # The first fault is the one to tell of.
        with suppress(OSError, sqlite3.Error):
            write_results(folder, store, warn, config.variation.link_repeats)
        raise
    store.set_meta(ending=ending)
    return ending


def require_scheduler(config: Config) -> None:
    """Before a folder is claimed, so that a mistyped address leaves none."""
    if config.scheduler:
        Cluster(config.scheduler).close()


def worker_count(config: Config) -> int:
    """As configured, or one for each core that this process may use."""
    return config.workers or core_count()


def _breed(
    config: Config, seeds: Sequence[Seed], folder: Path, store: Store, watch: Watch, metrics: Sequence[Metric]
) -> Ending:
    stored, stopping = store.count(), Stopping(config)
    with Cluster(config.scheduler) if config.scheduler else Workers(worker_count(config)) as workers:
        for candidate in Evolution(config, seeds, strategy_for(config), workers.submit, metrics, store):
            is_new = candidate.number >= stored
            if is_new:
                if metrics:
                    _require_sound_seed(store, candidate)
                if candidate.is_new_game:
                    write_game(folder, store, candidate, config.variation.link_repeats)
            watch(candidate)
            stopping.note(candidate)
            # Time is not up until there is something new, so that resuming always gets further.
            if candidate.number + 1 >= stored and (ending := stopping.ending(may_time_out=is_new)):
                return ending
    return Ending.BARREN


def _require_sound_seed(store: Store, candidate: Candidate) -> None:
    """A user's metric that raises would do so for every game."""
    if candidate.is_seed and candidate.verdict.reason is Reason.CRASHED:
        store.forget_candidates()  # They are only seeds, and would keep out a run with the mended metric.
        raise RunError(f"measuring the seed {candidate.label} failed: {candidate.verdict.detail}")
