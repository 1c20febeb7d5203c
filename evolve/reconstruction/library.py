"""The games that fillings come from. Reading a large library is slow, so what is read is kept by content."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ValidationError

import ludemes
from evolve.chance import digest
from evolve.errors import RunError
from evolve.reconstruction.files import SIGNATURE
from evolve.run.seeds import single_game
from evolve.saving import write_whole
from evolve.shipped import seed_files
from evolve.similarity import Profile, profile
from evolve.workers import software
from evolve.workers.pool import Submit, awaited
from ludemes.catalogue import bind
from ludemes.rules import GameRules
from ludemes.syntax import (
    Call,
    DefineLibrary,
    PathLike,
    Text,
    descendants,
    one_line,
    parse,
    parse_node,
    read_bytes,
    read_text,
)

_CRASH = "reading it failed with "
_PROVENANCE = ("origin", "date")


class LibraryEntry(BaseModel):
    """What is kept of a game."""

    name: str
    text: str
    """Expanded."""
    provenance: list[tuple[str, str]]
    """The `origin` and `date` texts of its metadata."""
    profile: Profile


class _Cache(BaseModel):
    reader: str
    """Identifies the code and the defines that made the entries, so that none outlives them."""
    entries: dict[str, LibraryEntry | str]
    """By content. A file that cannot be used has the reason."""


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
    """Every `.lud` file in or under the folder, by default the seeds. It is the same with or without the cache."""
    paths = seed_files() if folder is None else _files(folder)
    reader = digest(software.versions(), DefineLibrary(defines).texts())
    home = str(folder.resolve()) if folder else "seeds"
    file = platformdirs.user_cache_path("ludogen") / f"library-{digest(home)}.json"
    cached = _recalled(file, reader)
    keys = {path: _key(path) for path in paths}
    found = {path: cached[key] for path, key in keys.items() if key in cached}
    unread = [path for path in paths if path not in found]
    results = {path: submit(partial(_read, path, defines), lambda what: _CRASH + what) for path in unread}
    found |= {path: awaited(result) for path, result in results.items()}

    kept = {
        key: entry
        for path, key in keys.items()
        if key and not (isinstance(entry := found[path], str) and entry.startswith(_CRASH))
    }
    if kept.keys() != cached.keys():
        _keep(file, _Cache(reader=reader, entries=kept))
    return Library(
        tuple(LibraryGame(path, entry) for path in paths if isinstance(entry := found[path], LibraryEntry)),
        tuple((path, why) for path in paths if isinstance(why := found[path], str)),
    )


def _files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        problem = "is a file" if folder.exists() else "does not exist"
        raise RunError(f"The library {folder} {problem}. Give --library a folder of .lud files.")
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() == ".lud" and not path.name.startswith(".") and path.is_file()
    ]
    if not os.access(folder, os.R_OK):
        raise RunError(f"The library {folder} cannot be read: Permission denied.")
    if not found:
        raise RunError(f"The library {folder} holds no .lud files.")
    return found


def _key(path: Path) -> str:
    try:
        return hashlib.blake2b(read_bytes(path), digest_size=16).hexdigest()
    except ludemes.LudemeError:
        return ""


def _read(path: Path, defines: Sequence[PathLike]) -> LibraryEntry | str:
    try:
        source = read_text(path)
        if source.startswith(SIGNATURE):
            return "it is itself a reconstruction, which must not vouch for another"
        tree = parse(source, str(path), defines=defines)
        name = single_game(tree, "a donor").name
    except ludemes.LudemeError as error:
        return error.message.replace(str(path), "the file")
    # One line is quick to write, but does not escape quotes.
    has_quotes = any(isinstance(node, Text) and '"' in node.text for node in descendants(tree.game))
    provenance = [
        (node.head, part.text)
        for node in (descendants(tree.metadata) if tree.metadata else ())
        if isinstance(node, Call) and node.head in _PROVENANCE
        for part in node.arguments
        if isinstance(part, Text)
    ]
    text = str(tree) if has_quotes else one_line(tree.game)
    return LibraryEntry(name=name, text=text, provenance=provenance, profile=profile(tree.game))


def _recalled(file: Path, reader: str) -> dict[str, LibraryEntry | str]:
    with suppress(OSError, ValidationError):
        kept = _Cache.model_validate_json(file.read_bytes())
        if kept.reader == reader:
            return kept.entries
    return {}


def _keep(file: Path, contents: _Cache) -> None:
    """A cache that cannot be written, or that two writers garble, costs only time."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, json.dumps(contents.model_dump()))
