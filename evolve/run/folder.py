"""A run's output folder."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from evolve.errors import RunError

DATABASE, CONFIG, RESULTS, GAMES, REPORT = "run.db", "config.toml", "results.csv", "games", "report.html"


def claim(folder: Path) -> Path:
    """Takes a folder for a new run, unless that would overwrite something."""
    if folder.exists() and not folder.is_dir():
        raise RunError(f"{folder} is a file. Give --out a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    remedy = "Give --out a new folder, or leave it out to get one."
    for name in (DATABASE, CONFIG, RESULTS, GAMES, REPORT):
        if (folder / name).exists():
            raise RunError(f"{folder} already holds {'a run' if name == DATABASE else name}. {remedy}")
    try:
        # Of two runs that start together, only one can create it.
        (folder / DATABASE).touch(exist_ok=False)
    except FileExistsError:
        raise RunError(f"{folder} already holds a run. {remedy}") from None
    (folder / GAMES).mkdir()
    return folder


def claim_beside(config: Path) -> Path:
    """Takes the first free folder named after a config: quickstart-001, quickstart-002, ..."""
    for number in count(1):
        folder = config.with_name(f"{config.stem}-{number:03}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        break
    return claim(folder)


def write_whole(path: Path, text: str) -> None:
    """Writes a file so that it appears complete or not at all."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_text(text, encoding="utf-8", newline="")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
