"""A reconstruction's folder, laid out like a run's: games/*.lud, results.csv and report.html."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from evolve.errors import RunError
from evolve.history import HistoricalEvidence
from evolve.output.files import as_text, ludii_safe
from evolve.output.folder import DATABASE, GAMES, REPORT, RESULTS, make_folder
from evolve.pages import page_writer
from evolve.reconstruction.playability import PARTS
from evolve.reconstruction.results import RENUMBERED, Alternative, Completion, Reconstruction
from evolve.saving import write_whole
from ludemes.syntax import Braces, Call, Text, format_node
from ludemes.variation import game_parts, with_defines

SIGNATURE = "// Completed by ludogen reconstruct."
_DONORS_NAMED = 5


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Takes a folder unless that would overwrite something, and frees it again if nothing comes of it."""
    make_folder(folder)
    held = [name for name in (DATABASE, RESULTS, REPORT) if (folder / name).exists()]
    try:
        if not held:
            (folder / GAMES).mkdir()  # Of two that start together, only one can.
    except FileExistsError:
        held = [GAMES]
    if held:
        raise RunError(f"{folder} already holds {held[0]}. Give --out a new folder.")
    try:
        yield
    except BaseException:
        with suppress(OSError):
            (folder / GAMES).rmdir()
        raise


def write_files(folder: Path, result: Reconstruction, evidence: HistoricalEvidence) -> None:
    for completion in result.completions:
        write_whole(folder / completion.file, _game_text(completion, result))
    write_whole(folder / RESULTS, _table(result))
    page_writer("reconstruction")(folder, result, evidence)


def _game_text(completion: Completion, result: Reconstruction) -> str:
    donors = completion.credits
    borrowed = f" Parts are borrowed from {' and '.join(map(ludii_safe, donors))}." if donors else ""
    info = {
        "description": f"A guess at the rules of {ludii_safe(result.name)}, ranked {completion.rank}."
        f" Historical score {completion.historical:g}, playability {completion.playability.score:g}.",
        "source": f"Completed from an incomplete description.{borrowed}",
        "author": "ludogen",
    }
    items = tuple(Call(head, (Text(text),)) for head, text in info.items())
    metadata = format_node(Call("metadata", (Call("info", (Braces(items),)),)))
    extras = game_parts.beyond_ludii(completion.rules)
    notes = [SIGNATURE, *(f"// Ludii cannot open this game: it lacks '{form}'." for form in extras)]
    return "\n".join([*notes, with_defines(completion.rules), "", metadata, ""])


def _table(result: Reconstruction) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    of_holes = [
        f"hole_{number}{part}"
        for number in range(1, len(result.holes) + 1)
        for part in ("", "_probability", "_donors")
    ]
    writer.writerow(
        [
            "rank",
            "name",
            "file",
            "score",
            "historical",
            "playability",
            "pareto",
            *PARTS,
            "plies",
            "alike",
            *of_holes,
        ]
    )
    for each in result.completions:
        playability = each.playability
        cells: list[object] = [
            each.rank,
            each.name,
            each.file,
            each.score,
            each.historical,
            playability.score,
        ]
        cells += [each.pareto, *(playability.parts[name] for name in PARTS), playability.plies, each.alike]
        cells += [cell for filling in each.fillings for cell in _cells(filling)]
        writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in cells])
    return table.getvalue()


def _cells(filling: Alternative | None) -> list[object]:
    if filling is None:
        return ["", "", ""]
    names = dict.fromkeys(donor.name for donor in filling.donors)
    donors = " | ".join(list(names)[:_DONORS_NAMED]) + RENUMBERED * filling.refigured
    return [filling.text, round(filling.probability, 4), donors]
