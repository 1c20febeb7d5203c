"""The games that fillings come from."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from evolve.errors import RunError
from evolve.novelty.library import LibraryEntry, read_games
from evolve.reconstruction.files import SIGNATURE
from evolve.shipped import seeds_folder
from evolve.workers.pool import Submit
from ludemes.catalogue import bind
from ludemes.rules import GameRules
from ludemes.syntax import Call, PathLike, Text, parse_node


@dataclass(frozen=True, eq=False)
class LibraryGame:
    path: Path
    entry: LibraryEntry

    @cached_property
    def rules(self) -> GameRules:
        return bind(parse_node(self.entry.text), GameRules)

    @property
    def metadata(self) -> Call:
        return Call("metadata", tuple(Call(head, (Text(text),)) for head, text in self.entry.provenance))


@dataclass(frozen=True)
class Library:
    games: tuple[LibraryGame, ...]
    unreadable: tuple[tuple[Path, str], ...] = ()
    """Each file that cannot give fillings, and why."""


def read_library(folder: Path | None, defines: Sequence[PathLike], submit: Submit) -> Library:
    """Every `.lud` file in or under the folder, by default the seeds."""
    folder = folder or seeds_folder()
    if not folder.is_dir():
        problem = "is a file" if folder.exists() else "does not exist"
        raise RunError(f"The library {folder} {problem}. Give --library a folder of .lud files.")
    if not os.access(folder, os.R_OK):
        raise RunError(f"The library {folder} cannot be read: Permission denied.")
    found = {path: _as_donor(entry) for path, entry in read_games(folder, defines, submit).items()}
    if not found:
        raise RunError(f"The library {folder} holds no .lud files.")
    return Library(
        tuple(LibraryGame(path, entry) for path, entry in found.items() if isinstance(entry, LibraryEntry)),
        tuple((path, why) for path, why in found.items() if isinstance(why, str)),
    )


def _as_donor(entry: LibraryEntry | str) -> LibraryEntry | str:
    if isinstance(entry, str):
        return entry
    if entry.first_line.startswith(SIGNATURE):
        return "it is itself a reconstruction, which must not vouch for another"
    return entry.fault or entry
