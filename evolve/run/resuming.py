"""Starting a run in a folder, or taking up the one that is there."""

from __future__ import annotations

import errno
import json
import os
import sqlite3
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from evolve.config import Config, load_config, to_toml
from evolve.config.files import config_as_written
from evolve.errors import DamagedStore, RunError, WriteError
from evolve.judge.metric import Metric
from evolve.output.folder import CONFIG, DATABASE, holds_output, sole_run
from evolve.output.store import Store
from evolve.run import differences
from evolve.run.seeds import Seed, copy_seeds, read_seeds
from evolve.saving import write_whole
from evolve.workers import software


def config_and_seeds(path: Path, settings: Sequence[str]) -> tuple[Config, list[Seed]]:
    """If this is a run's own config, and files that it names have gone, the seeds come from the run's store."""
    config, folder = config_as_written(path, settings), path.parent
    is_whole = all(os.path.lexists(folder / file) for file in (*config.seed_games, *config.defines))
    if path.name == CONFIG and (folder / DATABASE).is_file() and not is_whole:
        with Store.open(folder / DATABASE) as store:
            started, measured = stored_config(store, folder), store.seeds()
        if started.seed_games == config.seed_games and len(measured) == len(config.seed_games):
            return config, [Seed(seed.label, seed.text) for seed in measured]
    config = load_config(path, settings)
    return config, read_seeds(config)


@contextmanager
def opened(
    folder: Path,
    config: Config,
    seeds: Sequence[Seed],
    metrics: Sequence[Metric],
    warn: Callable[[str], None],
    resume: bool,
) -> Iterator[Store]:
    """The store of a claimed folder, for this process alone to add to. One with no record is started afresh."""
    versions, described = software.versions(), differences.describe(metrics)
    with writing(folder), sole_run(folder), Store.create(folder / DATABASE, holds_output(folder)) as store:
        if not store.count():
            store.set_meta(**versions)
        elif resume:
            _require_same_run(folder, store, config, seeds, described, versions)
            _note_versions(store, versions, warn)
        else:
            raise RunError(
                f"{folder} already holds a run. Add --resume to go on with it, or give --out a new folder."
            )
        store.upgrade()
        copies = copy_seeds(folder, config, seeds, store.seeds())
        own_config = to_toml(config.model_copy(update={"seed_games": copies, "defines": []}))
        store.set_meta(config=own_config, metrics=described, ending="")
        write_whole(folder / CONFIG, own_config)
        yield store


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


def stored_config(store: Store, folder: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(store.meta()["config"]))
    except (KeyError, tomllib.TOMLDecodeError, ValidationError):
        raise RunError(
            f"{folder / DATABASE} has no config that this ludogen can read. Use the version that made the run."
        ) from None


def _cause(error: OSError | sqlite3.OperationalError) -> str:
    if isinstance(error, OSError):
        return "the disk is full" if error.errno == errno.ENOSPC else error.strerror or str(error)
    causes = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_IOERR: "the disk failed a write, as it does over a quota or a limit on file size",
        sqlite3.SQLITE_BUSY: f"another program keeps {DATABASE} locked",
    }
    return causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))


def _require_same_run(
    folder: Path,
    store: Store,
    config: Config,
    seeds: Sequence[Seed],
    metrics: str,
    versions: Mapping[str, str],
) -> None:
    started, meta = stored_config(store, folder), store.meta()
    is_upgraded = meta.get("ludogen") != versions["ludogen"]
    found = [
        *differences.in_config(started, config),
        *differences.in_seeds(started, store.seeds(), config, seeds, is_upgraded),
        *differences.in_metrics(meta.get("metrics", "{}"), metrics),
    ]
    if found:
        remedy = f"Undo that, or give --out a new folder. The run's own config is {folder / CONFIG}."
        raise RunError(
            "\n  ".join([f"cannot resume {folder}, which was started otherwise:", *found]) + f"\n{remedy}"
        )


def _note_versions(store: Store, versions: Mapping[str, str], warn: Callable[[str], None]) -> None:
    meta = store.meta()
    resumed = json.loads(meta.get("resumed", "[]"))
    latest = resumed[-1] if resumed else meta
    if changes := [
        f"{package} {latest.get(package)} (this is {now})"
        for package, now in versions.items()
        if latest.get(package, now) != now
    ]:
        warn(
            f"the run was made with {' and '.join(changes)}. Its {store.count()} records are kept, "
            "but what follows may differ from what the same versions would give."
        )
        store.set_meta(resumed=json.dumps([*resumed, {"candidate": store.count(), **versions}]))
