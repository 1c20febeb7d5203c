"""`ludogen evolve`."""

from __future__ import annotations

import shlex
import sqlite3
import sys
from argparse import Namespace

from evolve.cli import INTERRUPTED
from evolve.config import load_config
from evolve.errors import RunError
from evolve.report.progress import Progress, plain_console
from evolve.run.folder import GAMES, REPORT, RESULTS, claim, claim_beside
from evolve.run.runner import run, worker_count
from evolve.run.seeds import read_seeds
from ludemes import LudemeError

BEST_SHOWN = 15


def main(arguments: Namespace) -> int:
    try:
        return _evolve(arguments)
    except (RunError, LudemeError) as error:
        print(error, file=sys.stderr)
        return 2
    except BrokenPipeError:
        raise
    except (OSError, sqlite3.OperationalError) as error:
        print(f"cannot write the run: {error}. Give --out a writable folder with room.", file=sys.stderr)
        return 1


def _evolve(arguments: Namespace) -> int:
    flags = [
        f"{key}={value}"
        for key in ("seed", "workers", "scheduler")
        if (value := getattr(arguments, key)) is not None
    ]
    config = load_config(arguments.config, [*arguments.settings, *flags])
    seeds = read_seeds(config)
    for warning in filter(None, (seed.warning for seed in seeds)):
        print(warning, file=sys.stderr)
    folder = claim(arguments.out) if arguments.out else claim_beside(arguments.config)

    console = plain_console()
    start = f"Evolving into {folder} (seed games: {len(seeds)}, workers: {worker_count(config)})"
    console.print(start, soft_wrap=True)
    progress = Progress(console, len(seeds), config.offspring)
    code, ending = 0, "Done"
    try:
        with progress.shown():
            run(config, seeds, folder, progress.add)
        if progress.evaluated < config.offspring:
            ending = "Stopped early, because breeding gives nothing new (add seeds or loosen [variation])"
    except KeyboardInterrupt:
        code, ending = INTERRUPTED, "Interrupted"

    if progress.finds:
        console.print("", progress.best_games(BEST_SHOWN))
    if progress.rejections:
        console.print("", progress.rejection_table())
    console.print(f"\n{ending}: {progress.status()}.", soft_wrap=True)
    if progress.finds:
        console.print(
            f"The games are in {folder / GAMES}, and their scores in {folder / RESULTS}.", soft_wrap=True
        )
    elif not code:
        console.print("No new game was viable. Raise offspring, or loosen [limits].", soft_wrap=True)
    if (folder / REPORT).exists():
        console.print(f"Open {folder / REPORT} in a browser for the report.", soft_wrap=True)
    else:
        console.print(f"For a report, run: ludogen report {shlex.quote(str(folder))}", soft_wrap=True)
    return code
