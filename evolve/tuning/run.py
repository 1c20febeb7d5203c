"""Tuning into a folder, which can be stopped and resumed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from evolve.candidates import Candidate
from evolve.chance import digest
from evolve.errors import RunError
from evolve.judge import VERSION
from evolve.judge.metrics import METRICS
from evolve.loop import try_candidates
from evolve.output.folder import GAMES, TUNING_DATABASE, sole_run, write_table
from evolve.output.formats import csv_text, lud_text, ludii_safe
from evolve.output.store import Store
from evolve.run.runner import writing
from evolve.saving import write_whole
from evolve.tuning.findings import Tried, best_versions, versions_tried
from evolve.tuning.search import TuningSearch, TuningTask
from evolve.workers.pool import Submit

_IN_FLIGHT = 64


def tune(
    task: TuningTask,
    folder: Path,
    resume: bool,
    submit: Submit,
    watch: Callable[[Candidate], None],
    warn: Callable[[str], None],
) -> list[Tried]:
    """Into a claimed folder. `watch` hears of stored candidates too."""
    with writing(folder), sole_run(folder), Store.create(folder / TUNING_DATABASE) as store:
        _require_same_task(task, store, folder, resume)
        for candidate in try_candidates(TuningSearch(task), submit, _IN_FLIGHT, store):
            watch(candidate)
        tried = versions_tried(task, list(store.candidates()))
        for version in best_versions(tried):
            # One that is there may have been edited.
            if not (file := folder / file_of(version)).exists():
                write_whole(file, lud_of(version))
        write_table(folder, _table(tried), warn)
    return tried


def file_of(version: Tried) -> str:
    return f"{GAMES}/{ludii_safe(version.name).replace(' ', '-')[-100:]}.lud"


def lud_of(version: Tried) -> str:
    rules = version.first.rules
    scores, source = f"Fitness {version.verdict.fitness:g}.", f"Tuned from {ludii_safe(version.task.name)}."
    return lud_text(replace(rules, name=version.name), scores, source)


def _require_same_task(task: TuningTask, store: Store, folder: Path, resume: bool) -> None:
    terms = {
        "the game or its options": digest(task.text, sorted(task.options.items())),
        "the playtest's settings": digest(task.judging.model_dump()),
        "--seed": str(task.seed),
        "--tries": str(task.tries),
        "--sites": f"{task.sites.start} {task.sites.stop - 1}",
        "the judge's version": str(VERSION),
    }
    if not store.count():
        store.set_meta(**terms)
    elif not resume:
        raise RunError(
            f"{folder} already holds a tuning. Add --resume to go on with it, or give --out a new folder."
        )
    elif changed := [name for name, value in terms.items() if store.meta().get(name) != value]:
        raise RunError(
            f"cannot resume {folder}, which was started otherwise. These differ: {', '.join(changed)}. "
            "Undo those changes, or give --out a new folder."
        )


def _table(tried: list[Tried]) -> str:
    written = best_versions(tried)
    rows = (
        [
            each.first.number,
            file_of(each) if each in written else None,
            "; ".join(each.changes),
            "full" if each.final else "quick",
            each.verdict.viable,
            each.verdict.reason,
            each.verdict.fitness,
            *map(each.verdict.metrics.get, METRICS),
        ]
        for each in tried
    )
    return csv_text(["version", "file", "changes", "playtest", "viable", "reason", "fitness", *METRICS], rows)
