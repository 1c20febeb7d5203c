"""A reconstruction's folder, laid out like a run's: games/*.lud and results.csv."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from pathlib import Path

from evolve.output.folder import write_table
from evolve.output.formats import csv_text, lud_text, ludii_safe
from evolve.reconstruction.playability import PARTS
from evolve.reconstruction.results import RENUMBERED, Alternative, Completion, Reconstruction
from evolve.saving import write_whole

SIGNATURE = "// Completed by ludogen reconstruct."
_DONORS_NAMED = 5


def write_files(folder: Path, result: Reconstruction) -> None:
    for completion in result.completions:
        write_whole(folder / completion.file, _game_text(completion, result))
    rows = map(_row, result.completions)
    write_table(folder, csv_text(_columns(len(result.holes)), rows), warnings.warn)


def _game_text(completion: Completion, result: Reconstruction) -> str:
    donors = completion.credits
    borrowed = f" Parts are borrowed from {' and '.join(map(ludii_safe, donors))}." if donors else ""
    description = (
        f"A guess at the rules of {ludii_safe(result.name)}, ranked {completion.rank}."
        f" Historical score {completion.historical:g}, playability {completion.playability.score:g}."
    )
    source = f"Completed from an incomplete description.{borrowed}"
    return f"{SIGNATURE}\n{lud_text(completion.rules, description, source)}"


def _columns(holes: int) -> Iterator[str]:
    yield from (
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
    )
    for number in range(1, holes + 1):
        yield from (f"hole_{number}", f"hole_{number}_probability", f"hole_{number}_donors")


def _row(each: Completion) -> Iterator[object]:
    playability = each.playability
    yield from (each.rank, each.name, each.file, each.score, each.historical, playability.score, each.pareto)
    yield from (*(playability.parts[name] for name in PARTS), playability.plies, each.alike)
    for filling in each.fillings:
        yield from _cells(filling)


def _cells(filling: Alternative | None) -> list[object]:
    if filling is None:
        return ["", "", ""]
    names = dict.fromkeys(donor.name for donor in filling.donors)
    donors = " | ".join(list(names)[:_DONORS_NAMED]) + RENUMBERED * filling.refigured
    return [filling.text, round(filling.probability, 4), donors]
