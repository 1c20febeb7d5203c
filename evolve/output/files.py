"""games/*.lud and results.csv. Both follow from run.db alone."""

from __future__ import annotations

import csv
import hashlib
import io
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from evolve.candidates import Candidate
from evolve.output.folder import RESULTS
from evolve.output.records import closest_seed_of, columns, from_rules, game_file, record
from evolve.output.store import Store
from evolve.saving import write_whole
from ludemes.catalogue import to_text
from ludemes.syntax import Braces, Call, Text, format_node
from ludemes.variation import game_parts, with_defines


def write_game(folder: Path, store: Store, find: Candidate, name_repeats: bool = True) -> None:
    """Its traits are kept, so that the table of a long run can be written in moments when the run is stopped."""
    store.keep_traits(find.number, from_rules(store, find))
    write_whole(folder / game_file(find), game_text(store, find, name_repeats))


def game_text(store: Store, find: Candidate, name_repeats: bool = True) -> str:
    """A game's file, with its parents and scores as Ludii metadata."""
    scores = ", ".join(f"{name} {value:g}" for name, value in find.verdict.metrics.items())
    info = {
        "description": f"Fitness {find.verdict.fitness:g}: {scores}.",
        "source": _credits(store, find),
        "author": "ludogen",
    }
    items = tuple(Call(head, (Text(text),)) for head, text in info.items())
    metadata = format_node(Call("metadata", (Call("info", (Braces(items),)),)))
    game = (with_defines if name_repeats else to_text)(replace(find.rules, name=find.label))
    extras = game_parts.beyond_ludii(find.rules)
    notes = "".join(f"// Ludii cannot open this game: '{form}' is ludogen's own ludeme.\n" for form in extras)
    return f"{notes}{game.rstrip()}\n\n{metadata.rstrip()}\n"


def _credits(store: Store, game: Candidate) -> str:
    def names(numbers: Iterable[int]) -> str:
        return " and ".join(ludii_safe(store.candidate(number).label) for number in numbers)

    sentences = [f"Bred from {names(game.proposal.parents)}."]
    if live := game.live_seeds:
        sentences.append(f"It has live rules from {names(live)}.")
    if not game.is_traced:
        sentences.append(f"Where its {'other ' if live else ''}rules came from was not recorded.")
    sentences.append(f"Its closest seed is {names([closest_seed_of(store, game).number])}.")
    return " ".join(sentences)


def write_results(folder: Path, store: Store, warn: Callable[[str], None], name_repeats: bool = True) -> None:
    """Writes the table of new games, best first, and any of their files that is missing."""
    table = io.StringIO()
    writer = csv.DictWriter(table, columns(store.each_new_game()), extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for find in store.each_new_game():
        if not (folder / game_file(find)).exists():
            write_game(folder, store, find, name_repeats)
        cells = record(store, find).items()
        writer.writerow({name: as_text(cell) if isinstance(cell, str) else cell for name, cell in cells})
    _replace_table(folder / RESULTS, table.getvalue().encode(errors="replace"), warn)


def _replace_table(file: Path, table: bytes, warn: Callable[[str], None]) -> None:
    """On Windows a file cannot be replaced while Excel has it open."""
    try:
        write_whole(file, table)
    except PermissionError:
        remedy, spare = "Close it, and resume the run to write it.", _spare(file, table)
        with suppress(PermissionError):
            if not spare.exists():
                write_whole(spare, table)
            remedy = f"The new table is {spare}."
        warn(f"{file} is in use or read-only, and was left as it is. {remedy}")
    else:
        for spare in file.parent.glob(f"{file.stem}-*{file.suffix}"):
            with suppress(OSError):
                if spare == _spare(file, spare.read_bytes()):
                    spare.unlink()


def _spare(file: Path, table: bytes) -> Path:
    """Its name holds a checksum, so a table that a person made or edited is never taken for one."""
    return file.with_stem(f"{file.stem}-{hashlib.sha256(table).hexdigest()[:8]}")


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits at semicolons and drops quotes."""
    return re.sub(r'(^|;)([\s"]*)(?=[=+\-@])', r"\1\2'", re.sub(r"[\t\r\n]", " ", cell))


def ludii_safe(name: str) -> str:
    """A name less the marks that Ludii expands or counts even inside strings."""
    return " ".join(re.sub(r"[^\w'-]", " ", name).split())
