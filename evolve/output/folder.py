"""The output folder of a run or a reconstruction: its names, and who may write there."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from evolve.errors import RunError
from evolve.plug_ins.sources import PLUG_INS
from evolve.saving import write_whole

DATABASE, CONFIG, RESULTS, GAMES, REPORT = "run.db", "config.toml", "results.csv", "games", "report.html"
SEEDS, WITHDRAWN, TUNING_DATABASE = "seed-games", "rejected-games", "tuning.db"


def claim(folder: Path, database: str = DATABASE) -> Path:
    """Takes a folder for a run, unless that would overwrite something other than a run."""
    if not (folder / database).exists():
        _make_for(folder, (CONFIG, RESULTS, GAMES, SEEDS, PLUG_INS, REPORT), f", and no {database}")
        (folder / database).touch()  # It comes first, so it marks even half a start.
    (folder / GAMES).mkdir(exist_ok=True)
    return folder


@contextmanager
def claimed_afresh(folder: Path) -> Iterator[None]:
    """Takes a folder for results that have no store, and frees it again if nothing comes of it."""
    _make_for(folder, (DATABASE, RESULTS, REPORT, GAMES))
    try:
        (folder / GAMES).mkdir()
    except FileExistsError:
        raise RunError(f"another process has just taken {folder}. Give --out a new folder.") from None
    try:
        yield
    except BaseException:
        with suppress(OSError):
            (folder / GAMES).rmdir()
        raise


def _make_for(folder: Path, names: Sequence[str], lacks: str = "") -> None:
    require_no_file_in_the_way(folder)
    if held := [name for name in names if (folder / name).exists()]:
        remedy = "Give --out a new folder, or leave it out to get one."
        raise RunError(f"{folder} already holds {held[0]}{lacks}. {remedy}")
    folder.mkdir(parents=True, exist_ok=True)


def holds_output(folder: Path) -> bool:
    """Whether there is anything that a run writes only after it has set up its store."""
    return any((folder / name).exists() for name in (CONFIG, RESULTS, REPORT)) or any(
        folder.glob(f"{GAMES}/*.lud")
    )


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


def sole_run(folder: Path) -> AbstractContextManager[object]:
    """Keeps other runs out. The system frees the lock however the process ends."""
    try:
        return FileLock(folder / ".run.lock").acquire(timeout=0)
    except Timeout:
        raise RunError(
            f"another process is writing into {folder}. Wait for it or stop it, or give --out a new folder."
        ) from None


def sole_report(folder: Path) -> AbstractContextManager[object]:
    """Reports take turns, so that a slow one of an earlier state cannot replace a later one."""
    return FileLock(folder / ".report.lock")


def write_table(folder: Path, text: str, warn: Callable[[str], None]) -> None:
    """Writes results.csv, or a spare: on Windows a file cannot be replaced while Excel has it open."""
    file, table = folder / RESULTS, text.encode(errors="replace")
    try:
        write_whole(file, table)
    except PermissionError:
        remedy, spare = "Close it, and resume the run to write it.", _spare(file, table)
        with suppress(PermissionError):
            if not spare.exists():
                write_whole(spare, table)
            remedy = f"The new table is {spare}."
        warn(f"{file} is in use or read-only, and was left as it is. {remedy}")
    else:
        for spare in file.parent.glob(f"{file.stem}-*{file.suffix}"):
            with suppress(OSError):
                if spare == _spare(file, spare.read_bytes()):
                    spare.unlink()


def _spare(file: Path, table: bytes) -> Path:
    """Its name holds a checksum, so a table that a person made or edited is never taken for one."""
    return file.with_stem(f"{file.stem}-{hashlib.sha256(table).hexdigest()[:8]}")
