"""A whole run, from its seeds to its output folder."""

from __future__ import annotations

import errno
import sqlite3
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from engine.cores import core_count
from evolve.candidates import Candidate
from evolve.chance import digest
from evolve.config import Config, to_toml
from evolve.errors import DamagedStore, PlugInError, RunError, WriteError
from evolve.judge import VERSION
from evolve.judge.metric import Metric
from evolve.judge.verdict import Rejection
from evolve.loop import try_candidates
from evolve.novelty.known_games import KnownGame
from evolve.output.files import revise_games, write_game, write_results
from evolve.output.folder import CONFIG, DATABASE, holds_output, sole_run
from evolve.output.judges import NewVerdicts, earlier_judges, judge_of
from evolve.output.store import Store
from evolve.plug_ins import identity
from evolve.plug_ins.kinds import PlugIn, of_kind
from evolve.plug_ins.sources import Source, keep_sources
from evolve.run.evolution import Evolution
from evolve.run.known_games import keep_known_games, known_games
from evolve.run.names import Names
from evolve.run.planning import Plan
from evolve.run.rejudging import Rejudging, kept_games
from evolve.run.resuming import new_defaults, note_mending, note_versions, require_same_run, stored_config
from evolve.run.seeds import Seed, copy_seeds
from evolve.run.stopping import Ending, Stopping
from evolve.saving import write_whole
from evolve.search.algorithms import strategy_for
from evolve.workers import software
from evolve.workers.cluster import Cluster
from evolve.workers.local import Workers
from evolve.workers.pool import Pool, Submit

Watch = Callable[[Candidate], None]
Tally = Callable[[int, int], None]
"""Hears how many of an earlier judge's games have been judged again, and how many there are."""


@dataclass(frozen=True)
class Run:
    """Evolves games into a claimed folder."""

    config: Config
    seeds: Sequence[Seed]
    folder: Path
    plug_ins: Sequence[PlugIn] = ()
    sources: Mapping[str, Source] = field(default_factory=dict)
    library: Sequence[KnownGame] | None = None
    """These three are as in a `Plan`."""
    warn: Callable[[str], None] = warnings.warn

    @classmethod
    def of(cls, plan: Plan, folder: Path, warn: Callable[[str], None] = warnings.warn) -> Run:
        return cls(plan.config, plan.seeds, folder, plan.plug_ins, plan.sources, plan.library, warn)

    def complete(self, watch: Watch = lambda _: None, resume: bool = False) -> Ending:
        """With `resume`, it goes on from whatever the folder holds."""
        with self.opened(resume) as store:
            return self.advance(store, watch)

    @contextmanager
    def opened(self, resume: bool) -> Iterator[Store]:
        """The store, for this process alone to add to. One with no record is started afresh."""
        folder, config, versions = self.folder, self.config, software.versions()
        described = identity.describe(self.plug_ins)
        with (
            writing(folder),
            sole_run(folder),
            Store.create(folder / DATABASE, holds_output(folder)) as store,
        ):
            if not store.count():
                store.set_meta(**versions, judge=str(VERSION), environment=software.environment())
            elif resume:
                require_same_run(folder, store, config, self.seeds, self.plug_ins, versions["ludogen"])
                note_mending(store, described, self.warn)
                note_versions(store, versions, self.warn)
            else:
                raise RunError(
                    f"{folder} already holds a run. Add --resume to go on with it, or give --out a new folder."
                )
            store.upgrade()
            keep_known_games(store, config, self.warn, self.library)
            copies = copy_seeds(folder, config, self.seeds, store.seeds())
            defines = config.defines if config.known_games else []
            entries = keep_sources(folder, self.sources, store.count())
            paths = {"seed_games": copies, "defines": defines, "plug_ins": entries}
            own_config = to_toml(config.model_copy(update=paths))
            # The config of an earlier judge stays with its figures until they are replaced.
            key = "config" if judge_of(store) == VERSION else "next_config"
            store.set_meta(**{key: own_config}, **described, ending="", faulty="")
            write_whole(folder / CONFIG, own_config)
            yield store

    def advance(self, store: Store, watch: Watch, tally: Tally = lambda *_: None) -> Ending:
        """Takes the run to its end. `watch` hears of stored candidates too. Whatever stops it, results are written."""
        config, stopping = self.config, Stopping(self.config)
        write = partial(write_results, self.folder, store, self.warn, config.variation.link_repeats)
        try:
            with pool_for(config) as pool:
                if judge_of(store) < VERSION:
                    self._judge_again(store, pool.submit, stopping, tally)
                if judge_of(store) < VERSION:
                    ending = Ending.TIME
                else:
                    if earlier_judges(store):
                        revise_games(self.folder, store, self.warn, config.variation.link_repeats)
                        write()
                    ending = self._breed(store, pool.submit, stopping, watch)
            write()
        except BaseException as error:
            # The first fault is the one to tell of.
            with suppress(OSError, sqlite3.Error):
                if isinstance(error, PlugInError):
                    store.set_meta(faulty=error.plug_in)
                write()
            raise
        store.set_meta(ending=ending)
        return ending

    def _judge_again(self, store: Store, submit: Submit, stopping: Stopping, tally: Tally) -> None:
        """Until every kept game has its new verdict, the run has only the old ones. It stops early only on time."""
        config, games = self.config, kept_games(store, stored_config(store, self.folder), self.plug_ins)
        self.warn(_why_judged_again(store, config, len(games)))
        terms = digest(store.meta()["metrics"], config.judging.model_dump(), software.versions())
        verdicts = NewVerdicts(store, terms)
        names = Names(name for (name,) in store.select("SELECT name FROM candidates WHERE name NOT NULL"))
        rejudging, stored = (
            Rejudging(config, games, names, self.plug_ins, known_games(store)),
            verdicts.count(),
        )
        tally(stored, len(games))
        for done, _ in enumerate(try_candidates(rejudging, submit, config.search.lookahead, verdicts), 1):
            if done > stored:
                tally(done, len(games))
                if done < len(games) and stopping.is_time_up():
                    return
        verdicts.adopt(VERSION)

    def _breed(self, store: Store, submit: Submit, stopping: Stopping, watch: Watch) -> Ending:
        config, stored = self.config, store.count()
        strategy, library = strategy_for(config, self.plug_ins), known_games(store)
        for candidate in Evolution(config, self.seeds, strategy, submit, self.plug_ins, store, library):
            is_new = candidate.number >= stored
            if is_new and of_kind(Metric, self.plug_ins):
                _require_sound_seed(store, candidate)
            if is_new and candidate.is_new_game:
                write_game(self.folder, store, candidate, config.variation.link_repeats)
            watch(candidate)
            stopping.note(candidate)
            # Time is not up until there is something new, so that resuming always gets further.
            if candidate.number + 1 >= stored and (ending := stopping.ending(may_time_out=is_new)):
                return ending
        return Ending.BARREN


def _why_judged_again(store: Store, config: Config, games: int) -> str:
    keys = ", ".join(new_defaults(store, config))
    return (
        f"the run was scored by judge {judge_of(store)}, and this is judge {VERSION}. Their scores cannot be compared, "
        f"so its {games} seeds and kept games are judged again first. The old figures stay in {DATABASE}."
    ) + (f" These keys take their new defaults: {keys}." if keys else "")


def pool_for(config: Config) -> Pool:
    return Cluster(config.scheduler) if config.scheduler else Workers(worker_count(config))


def worker_count(config: Config) -> int:
    """As configured, or one for each core that this process may use."""
    return config.workers or core_count()


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Words the errors of the system and of SQLite."""
    try:
        yield
    except (BrokenPipeError, WriteError):
        raise
    except (OSError, sqlite3.OperationalError) as error:
        raise WriteError(f"cannot write the run in {folder}: {_cause(error)}.") from error
    except sqlite3.DatabaseError as error:
        raise DamagedStore.at(folder / DATABASE, error) from None


def _cause(error: OSError | sqlite3.OperationalError) -> str:
    if isinstance(error, OSError):
        return "the disk is full" if error.errno == errno.ENOSPC else error.strerror or str(error)
    causes = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_IOERR: "the disk failed a write, as it does over a quota or a limit on file size",
        sqlite3.SQLITE_BUSY: f"another program keeps {DATABASE} locked",
    }
    return causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))


def _require_sound_seed(store: Store, candidate: Candidate) -> None:
    """A user's metric that raises would do so for every game."""
    if candidate.is_seed and candidate.verdict.reason is Rejection.CRASHED:
        store.forget_candidates()  # They are only seeds, and would keep out a run with the mended metric.
        raise RunError(f"measuring the seed {candidate.label} failed: {candidate.verdict.detail}")
