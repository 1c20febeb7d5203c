"""`ludogen evolve`."""

from __future__ import annotations

import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console

from evolve.config import Config
from evolve.errors import RunError, WriteError
from evolve.output.folder import GAMES, RESULTS, claim, claim_beside
from evolve.run.evolution import PATIENCE
from evolve.run.resuming import config_and_seeds, opened, writing
from evolve.run.runner import advance, require_scheduler, worker_count
from evolve.run.seeds import Seed
from evolve.run.stopping import LEADERS, Ending
from ludemes import LudemeError
from ludogen.cli import INTERRUPTED
from ludogen.report import write_report
from ludogen.terminal.progress import Progress, plain_console, tracking
from ludogen.terminal.streams import command_line

TERMINATED = 143
FLAGS = ("seed", "workers", "scheduler")
"""Each sets the config key of its name."""
_ENDINGS = {
    Ending.COUNT: "Done",
    Ending.TIME: "Stopped on time (stop.minutes = {stop.minutes:g})",
    Ending.PLATEAU: f"Stopped on a plateau (none of the last {{stop.plateau}} offspring joined the {LEADERS} fittest)",
    Ending.BARREN: f"Stopped early, as {PATIENCE} offspring in a row were not new (add seeds or loosen [variation])",
}


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which batch systems send a little before they kill a job."""


def main(arguments: Namespace) -> int:
    try:
        with _heeding_sigterm():
            return _evolve(arguments)
    except _Terminated:
        return TERMINATED
    except WriteError as error:
        print(f"{error} Give --out a writable folder with room.", file=sys.stderr)
        return 1
    except (RunError, LudemeError) as error:
        print(error, file=sys.stderr)
        return 2


def _evolve(arguments: Namespace) -> int:
    if arguments.resume and not arguments.out:
        raise RunError("--resume needs --out DIR, the folder of the run to go on with.")
    flags = [f"{key}={value}" for key, value in _flags(arguments).items()]
    config, seeds = config_and_seeds(arguments.config, [*arguments.settings, *flags])
    for warning in filter(None, (seed.warning for seed in seeds)):
        print(warning, file=sys.stderr)
    require_scheduler(config)
    with writing(arguments.out or arguments.config.parent):
        folder = claim(arguments.out) if arguments.out else claim_beside(arguments.config)

    console, resume = plain_console(), _resume_command(arguments, folder)
    try:
        ending = _run(config, seeds, folder, arguments.resume, console)
        with writing(folder), tracking(console) as track:
            report = write_report(folder, worker_count(config), track)
    except KeyboardInterrupt as interrupt:
        command = command_line("ludogen", "report", _argument(folder))
        console.print(f"For a report, run: {command}", soft_wrap=True)
        console.print(f"To resume, run: {resume}", soft_wrap=True)
        return TERMINATED if isinstance(interrupt, _Terminated) else INTERRUPTED
    except WriteError as error:
        print(f"{error} Its records are safe. Mend the cause, and then run: {resume}", file=sys.stderr)
        return 1
    console.print(f"Open {report} in a browser for the report.", soft_wrap=True)
    if ending is Ending.TIME:
        console.print(f"To resume, run: {resume}", soft_wrap=True)
    return 0


def _run(config: Config, seeds: Sequence[Seed], folder: Path, resume: bool, console: Console) -> Ending:
    with opened(folder, config, seeds, (), _warn, resume) as store:
        verb = "Resuming" if store.count() else "Evolving into"
        pool = f"scheduler: {config.scheduler}" if config.scheduler else f"workers: {worker_count(config)}"
        console.print(f"{verb} {folder} (seed games: {len(seeds)}, {pool})", soft_wrap=True)
        progress = Progress(console, len(seeds), config.offspring, store.count())
        try:
            with progress.shown():
                ending = advance(config, seeds, folder, store, progress.add, _warn)
        except KeyboardInterrupt:
            _sum_up(console, progress, folder, "Interrupted")
            raise
    _sum_up(console, progress, folder, _ENDINGS[ending].format(stop=config.stop))
    if not progress.finds and ending is not Ending.TIME:
        console.print("No new game was viable. Raise offspring, or loosen [limits].", soft_wrap=True)
    return ending


def _sum_up(console: Console, progress: Progress, folder: Path, ending: str) -> None:
    if progress.finds and not progress.is_recalling:
        console.print("", progress.best_games())
    if progress.rejections and not progress.is_recalling:
        console.print("", progress.rejection_table())
    console.print(f"\n{ending}: {progress.status()}.", soft_wrap=True)
    if progress.finds:
        console.print(
            f"The games are in {folder / GAMES}, and their scores in {folder / RESULTS}.", soft_wrap=True
        )


def _flags(arguments: Namespace) -> dict[str, object]:
    return {key: value for key in FLAGS if (value := getattr(arguments, key)) is not None}


def _resume_command(arguments: Namespace, folder: Path) -> str:
    words = ["ludogen", "evolve", _argument(arguments.config), "--out", _argument(folder)]
    for key, value in [*_flags(arguments).items(), *(("set", each) for each in arguments.settings)]:
        words += [f"--{key}", str(value)]
    return command_line(*words, "--resume")


def _argument(path: Path) -> str:
    """A path that is not taken for a flag."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def _warn(warning: str) -> None:
    print(f"warning: {warning}", file=sys.stderr)


@contextmanager
def _heeding_sigterm() -> Iterator[None]:
    def stop(*_: object) -> None:
        # A job script and its batch system may each send one, and the second must not cut the results short.
        signal.signal(signal.SIGTERM, lambda *_: None)
        raise _Terminated

    before = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
