"""What the benchmarks of runs share: their command line, and a run that keeps no files."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from evolve.candidates import Candidate
from evolve.config import Config, load_config
from evolve.output.folder import claim
from evolve.run.runner import Run
from evolve.run.seeds import read_seeds

RUN_SEEDS = (1, 2, 3)


def config_from_arguments(description: str | None, default: Path) -> Config:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("config", type=Path, nargs="?", default=default)
    parser.add_argument("--offspring", type=int, help="in place of the config's")
    parser.add_argument("--set", action="append", default=[], dest="settings", metavar="KEY=VALUE")
    arguments = parser.parse_args()
    settings = [] if arguments.offspring is None else [f"offspring={arguments.offspring}"]
    return load_config(arguments.config, [*arguments.settings, *settings])


def candidates_of(config: Config) -> list[Candidate]:
    candidates: list[Candidate] = []
    with tempfile.TemporaryDirectory() as folder:
        Run(config, read_seeds(config), claim(Path(folder))).complete(candidates.append)
    return candidates
