"""`ludogen init`."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from evolve.errors import RunError
from evolve.shipped import seed_files
from ludogen.starter.config_text import config_text
from ludogen.terminal.streams import command_line, complain

CONFIG, SEEDS = "run.toml", "seeds"


def main(arguments: Namespace) -> int:
    folder: Path = arguments.folder
    config = folder / CONFIG
    try:
        seeds = {folder / SEEDS / seed.name: seed.read_bytes() for seed in seed_files()}
        _create({config: config_text(CONFIG).encode(), **seeds})
    except RunError as error:
        complain(error)
        return 2
    except OSError as error:
        complain(f"cannot write {error.filename or folder}: {error.strerror}.")
        return 1
    print(f"Wrote {config}, and {len(seeds)} seed games in {folder / SEEDS}. Next:\n")
    print("    " + command_line("ludogen", "evolve", config))
    return 0


def _create(files: Mapping[Path, bytes]) -> None:
    """Writes all the files or none, and never over anything."""
    remedy = "Nothing was written: name a new folder."
    if taken := [path for path in files if os.path.lexists(path)]:
        others = f", and so do {len(taken) - 1} of the seeds" * (len(taken) > 1)
        raise RunError(f"{taken[0]} already exists{others}. {remedy}")
    for folder in dict.fromkeys(above for path in files for above in path.parents):
        if os.path.lexists(folder) and not folder.is_dir():
            raise RunError(f"{folder} is not a folder. {remedy}")
    with ExitStack() as undo:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as stream:
                undo.callback(path.unlink)
                stream.write(content)
        undo.pop_all()
