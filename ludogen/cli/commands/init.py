"""`ludogen init`."""

from __future__ import annotations

import os
from pathlib import Path

import click

from ludogen.cli import flags
from ludogen.cli.errors import writing
from ludogen.terminal.streams import command_line

CONFIG, SEEDS = "run.toml", "seeds"


@click.command(cls=flags.Command)
@click.argument(
    "folder", type=flags.PATH, metavar="DIR", help="It is made if need be. Nothing is overwritten."
)
@click.option(
    "--preset",
    metavar="NAME",
    help="Write only a short config with a brief: draughts, hunt, race or sowing.",
)
def init(folder: Path, preset: str | None) -> None:
    """Start a folder with a commented config and the seed games."""
    from evolve import RunError
    from evolve.saving import create_all
    from evolve.shipped import seed_files
    from ludogen.starter.config_text import config_text

    config = folder / CONFIG
    if preset is None:
        seeds = {folder / SEEDS / seed.name: seed.read_bytes() for seed in seed_files()}
        files = {config: config_text(CONFIG).encode(), **seeds}
    else:
        seeds, files = {}, {config: _preset(preset).read_bytes()}
    remedy = "Nothing was written: name a new folder."
    if taken := [path for path in files if os.path.lexists(path)]:
        others = f", and so do {len(taken) - 1} of the seeds" * (len(taken) > 1)
        raise RunError(f"{taken[0]} already exists{others}. {remedy}")
    for parent in dict.fromkeys(above for path in files for above in path.parents):
        if os.path.lexists(parent) and not parent.is_dir():
            raise RunError(f"{parent} is not a folder. {remedy}")
    with writing(folder):
        create_all(files)
    beside = f", and {len(seeds)} seed games in {folder / SEEDS}" if seeds else ""
    print(f"Wrote {config}{beside}. Next:\n")
    print("    " + command_line("ludogen", "evolve", config))


def _preset(name: str) -> Path:
    from evolve import RunError
    from evolve.shipped import presets
    from ludemes.errors import did_you_mean

    known = presets()
    if name not in known:
        hint = did_you_mean(name, known) or f"choose from {', '.join(known)}."
        raise RunError(f'There is no preset called "{name}": {hint}')
    return known[name]
