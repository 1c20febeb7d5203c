"""`ludogen reconstruct`. It exits with 1 if no completion is playable, and 2 for bad input."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from rich import box
from rich.table import Table

from evolve.errors import RunError
from evolve.output.folder import GAMES, REPORT, RESULTS, numbered_folder
from evolve.reconstruction.api import reconstruct
from evolve.reconstruction.problem import BUDGET
from evolve.reconstruction.results import Completion, Reconstruction
from evolve.workers.local import core_count
from ludemes import LudemeError
from ludemes.errors import abridged
from ludemes.syntax import read_text
from ludogen.terminal.progress import plain_console
from ludogen.terminal.streams import printable

_BEST_SHOWN, _ALTERNATIVES_SHOWN, _DONORS_SHOWN = 10, 3, 3


def main(arguments: Namespace) -> int:
    try:
        result, folder = _reconstruct(arguments)
    except (RunError, LudemeError) as error:
        print(printable(str(error)), file=sys.stderr)
        return 2
    except OSError as error:
        print(f"cannot write the results: {error}. Give --out a writable folder with room.", file=sys.stderr)
        return 2
    _show(result, folder)
    return 0 if result.completions else 1


def _reconstruct(arguments: Namespace) -> tuple[Reconstruction, Path]:
    # A mistyped path is better reported than a folder that cannot be made beside it.
    read_text(arguments.file)
    folder = arguments.out or numbered_folder(arguments.file.parent, arguments.file.stem)
    try:
        with plain_console(stderr=True).status(f"Completing {printable(arguments.file.name)}"):
            return reconstruct(
                arguments.file,
                folder,
                evidence=arguments.evidence,
                library=arguments.library,
                defines=arguments.defines,
                options=arguments.options,
                ruleset=arguments.ruleset,
                seed=arguments.seed,
                budget=BUDGET if arguments.budget is None else arguments.budget,
                enough=arguments.enough,
                workers=core_count() if arguments.workers is None else arguments.workers,
            ), folder
    finally:
        if not arguments.out:
            with suppress(OSError):
                folder.rmdir()  # Only if it is still empty.


def _show(result: Reconstruction, folder: Path) -> None:
    console = plain_console()

    def say(line: str = "") -> None:
        console.print(printable(line), soft_wrap=True)

    ruleset = f', ruleset "{result.ruleset}"' if result.ruleset else ""
    extent = f"all {result.tried}" if result.exhaustive else f"{result.tried} of the possible"
    say(f"{result.name}{ruleset} (holes: {len(result.holes)}, library games: {result.library})")
    rejected = ", ".join(f"{count} {reason}" for reason, count in result.rejected.items())
    say(f"Tried {extent} completions." + f" Turned down: {rejected}." * bool(rejected))
    if result.completions:
        console.print("", _ranking(result.completions))
        for hole in result.holes:
            say(f"\nLine {hole.line}: {hole.where}")
            for each in hole.alternatives[:_ALTERNATIVES_SHOWN]:
                say(f"  {each.probability:4.0%}  {abridged(each.text, 100) or 'nothing'}")
    for note in result.notes:
        print(f"\n{printable(note)}", file=sys.stderr)
    if result.completions:
        say(f"\nThe games are in {folder / GAMES}, and their scores in {folder / RESULTS}.")
        say(f"Open {folder / REPORT} in a browser for the report.")


def _ranking(completions: tuple[Completion, ...]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ("rank", "score", "historical", "playability", "Pareto", "moves"):
        table.add_column(heading, justify="right")
    table.add_column("donors")
    for each in (each for each in completions if each.rank <= _BEST_SHOWN or each.pareto):
        donors = each.credits
        table.add_row(
            str(each.rank),
            *(f"{score:.3f}" for score in (each.score, each.historical, each.playability.score)),
            "yes" * each.pareto,
            f"{each.playability.plies:.0f}",
            printable(", ".join(donors[:_DONORS_SHOWN] + ["..."] * (len(donors) > _DONORS_SHOWN))),
        )
    return table
