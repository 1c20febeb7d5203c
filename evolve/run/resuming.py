"""Starting a run in a folder, or taking up the one that is there."""

from __future__ import annotations

import errno
import json
import sqlite3
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from evolve.config import Config, to_toml
from evolve.errors import RunError, WriteError
from evolve.fitness.metric import Metric
from evolve.run import differences, software
from evolve.run.folder import CONFIG, DATABASE, sole_run, write_whole
from evolve.run.seeds import Seed
from evolve.run.store import Store


@contextmanager
def opened(
    folder: Path,
    config: Config,
    seeds: Sequence[Seed],
    metrics: Sequence[Metric],
    warn: Callable[[str], None],
) -> Iterator[Store]:
    """The store of a claimed folder, with whatever it holds, for this process alone to add to."""
    versions = software.versions()
    meta = {"config": to_toml(config), "metrics": differences.describe(metrics), **versions}
    with writing(folder), sole_run(folder), Store.create(folder / DATABASE, meta) as store:
        if damage := store.damage():
            raise RunError(
                f"{folder / DATABASE} is damaged: {damage}. Restore it, or give --out a new folder."
            )
        _require_same_run(folder, store, config, seeds, meta["metrics"])
        _note_versions(store, versions, warn)
        store.set_meta(config=meta["config"], ending="")
        write_whole(folder / CONFIG, meta["config"])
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
        raise RunError(
            f"{folder / DATABASE} is damaged: {error}. Restore it, or give --out a new folder."
        ) from None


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
    folder: Path, store: Store, config: Config, seeds: Sequence[Seed], metrics: str
) -> None:
    started = stored_config(store, folder)
    found = [
        *differences.in_config(started, config),
        *differences.in_seeds(started, store.seeds(), config, seeds),
    ]
    # A metric that fails on the first seed leaves no record, and its mended form is welcome.
    if store.count():
        found += differences.in_metrics(store.meta().get("metrics", "{}"), metrics)
    if found:
        remedy = f"Undo that, or give --out a new folder. The run's own config is {folder / CONFIG}."
        raise RunError(
            "\n  ".join([f"cannot resume {folder}, which was started otherwise:", *found]) + f"\n{remedy}"
        )
    store.set_meta(metrics=metrics)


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
