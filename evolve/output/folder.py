"""A run's output folder."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from evolve.errors import RunError

DATABASE, CONFIG, RESULTS, GAMES, REPORT = "run.db", "config.toml", "results.csv", "games", "report.html"
SEEDS = "seed-games"


def claim(folder: Path) -> Path:
    """Takes a folder for a run, unless that would overwrite something other than a run."""
    make_folder(folder)
    if not (folder / DATABASE).exists():
        if held := [name for name in (CONFIG, RESULTS, GAMES, SEEDS, REPORT) if (folder / name).exists()]:
            raise RunError(
                f"{folder} already holds {held[0]}, and no {DATABASE}. "
                "Give --out a new folder, or leave it out to get one."
            )
        (folder / DATABASE).touch()  # It comes first, so it marks even half a start.
    (folder / GAMES).mkdir(exist_ok=True)
    return folder


def holds_output(folder: Path) -> bool:
    """Whether there is anything that a run writes only after it has set up its store."""
    return any((folder / name).exists() for name in (CONFIG, RESULTS, REPORT)) or any(
        folder.glob(f"{GAMES}/*.lud")
    )


def make_folder(folder: Path) -> None:
    require_no_file_in_the_way(folder)
    folder.mkdir(parents=True, exist_ok=True)


def require_no_file_in_the_way(folder: Path) -> None:
    for each in (folder, *folder.parents):
        if each.exists() and not each.is_dir():
            raise RunError(f"{each} is a file. Give --out a folder.")


def claim_beside(config: Path) -> Path:
    """Takes the first free folder named after a config: quickstart-001, quickstart-002, ..."""
    return claim(numbered_folder(config.parent, config.stem))


def numbered_folder(parent: Path, name: str) -> Path:
    """Makes the first of name-001, name-002, ... that is not there. Two processes never get the same."""
    for number in count(1):
        with suppress(FileExistsError):
            (folder := parent / f"{name}-{number:03}").mkdir()
            break
    return folder


@contextmanager
def sole_run(folder: Path) -> Iterator[None]:
    """Keeps other runs out. The system frees the lock however the process ends."""
    lock = FileLock(folder / ".run.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise RunError(
            f"another process is evolving into {folder}. Wait for it or stop it, or give --out a new folder."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def sole_report(folder: Path) -> Iterator[None]:
    """Reports take turns, so that a slow one of an earlier state cannot replace a later one."""
    with FileLock(folder / ".report.lock"):
        yield
