"""`ludogen reconstruct`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ludogen.cli import flags
from ludogen.cli.errors import writing
from ludogen.terminal.streams import complain, printable, say

if TYPE_CHECKING:
    from evolve.reconstruction.results import Completion, Reconstruction

_BEST_SHOWN, _ALTERNATIVES_SHOWN, _DONORS_SHOWN = 10, 3, 3


@click.command(cls=flags.Question)
@click.argument("file", type=flags.PATH, metavar="PARTIAL", help="A .lud file with [#], [a | b] or [3..5].")
@click.option(
    "--evidence", type=flags.PATH, metavar="FILE", help="By default, PARTIAL.evidence.toml, if any."
)
@click.option(
    "--library", type=flags.PATH, metavar="DIR", help="Games to borrow from; by default, the seeds."
)
@click.option("--out", type=flags.PATH, metavar="DIR", help="By default, a new folder beside PARTIAL.")
@flags.seed
@click.option("--budget", default=120, metavar="N", help="Completions to playtest.")
@click.option("--enough", type=int, metavar="N", help="Stop once this many are playable.")
@flags.workers
@flags.reader
def reconstruct(
    file: Path, out: Path | None, workers: int | None, reader: flags.GameReader, **search: Any
) -> int:
    """Complete a game with holes, from evidence and other games.

    Exits with 0 if a playable completion is found, 1 if none is, and 2 for bad input.
    """
    import evolve
    from engine.cores import core_count
    from evolve.output.folder import numbered_folder
    from ludemes.syntax import read_text
    from ludogen.terminal.progress import plain_console

    read_text(file)  # A mistyped path is better reported than a folder that cannot be made beside it.
    workers = core_count() if workers is None else workers
    with writing(f"the results in {out or file.parent}", "Give --out a writable folder with room."):
        folder = out or numbered_folder(file.parent, file.stem)
        try:
            with plain_console(stderr=True).status(f"Completing {printable(file.name)}"):
                result = evolve.reconstruct(file, folder, workers=workers, **reader._asdict(), **search)
        finally:
            if not out:
                with suppress(OSError):
                    folder.rmdir()  # Only if it is still empty.
    _show(result, folder)
    return 0 if result.completions else 1


def _show(result: Reconstruction, folder: Path) -> None:
    from evolve.output.folder import GAMES, REPORT, RESULTS
    from ludemes.errors import abridged

    ruleset = f', ruleset "{result.ruleset}"' if result.ruleset else ""
    extent = f"all {result.tried}" if result.exhaustive else f"{result.tried} of the possible"
    say(f"{result.name}{ruleset} (holes: {len(result.holes)}, library games: {result.library})")
    rejected = ", ".join(f"{count} {reason}" for reason, count in result.rejected.items())
    say(f"Tried {extent} completions." + f" Turned down: {rejected}." * bool(rejected))
    if result.completions:
        _show_ranking(result.completions)
        for hole in result.holes:
            say(f"\nLine {hole.line}: {hole.where}")
            for each in hole.alternatives[:_ALTERNATIVES_SHOWN]:
                say(f"  {each.probability:4.0%}  {abridged(each.text, 100) or 'nothing'}")
    for note in result.notes:
        complain(f"\n{note}")
    if result.completions:
        say(f"\nThe games are in {folder / GAMES}, and their scores in {folder / RESULTS}.")
        say(f"Open {folder / REPORT} in a browser for the report.")


def _show_ranking(completions: tuple[Completion, ...]) -> None:
    from rich import box
    from rich.table import Table

    from ludogen.terminal.progress import plain_console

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
    plain_console().print("", table)
