"""The games that fillings come from. Reading a large library is slow, so what is read is kept by content."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.metadata import version
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ValidationError

import ludemes
from evolve.chance import digest
from evolve.errors import RunError
from evolve.reconstruction.files import SIGNATURE
from evolve.reconstruction.likeness import Profile, profile
from evolve.reconstruction.tasks import Tasks
from evolve.run.seeds import single_game
from evolve.starter.shipped import seed_files
from ludemes.catalogue import bind, library
from ludemes.catalogue.printing import one_line
from ludemes.completing.runs import descendants
from ludemes.library.game import GameRules
from ludemes.syntax import parse, parse_node
from ludemes.syntax.define_library import DefineLibrary
from ludemes.syntax.files import PathLike, read_bytes, read_text, suggest_path
from ludemes.syntax.nodes import Call, Text

_FORMAT = 1
"""Raise it when an `Entry` would be worked out differently."""
_PROVENANCE = ("origin", "date")


class Entry(BaseModel):
    """What is kept of a game."""

    name: str
    text: str
    """Expanded."""
    provenance: list[tuple[str, str]]
    """The `origin` and `date` texts of its metadata."""
    profile: Profile


class _Cache(BaseModel):
    reader: str
    entries: dict[str, Entry]


@dataclass(frozen=True, eq=False)
class LibraryGame:
    path: Path
    entry: Entry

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


def read_library(folder: Path | None, defines: Sequence[PathLike], tasks: Tasks) -> Library:
    """Every `.lud` file in or under the folder, by default the seeds. It is the same with or without the cache."""
    paths = seed_files() if folder is None else _files(folder)
    reader = digest(
        _FORMAT, version("ludogen"), DefineLibrary(defines).texts(), [*map(str, library().signatures)]
    )
    home = folder.resolve() if folder else "seeds"
    cache = platformdirs.user_cache_path("ludogen") / f"library-{digest(str(home))}.json"
    cached = _recalled(cache, reader)
    keys = {path: _key(path) for path in paths}
    found: dict[Path, Entry | str] = {path: cached[key] for path, key in keys.items() if key in cached}
    unread = [path for path in paths if path not in found]
    found.update(
        zip(unread, tasks.results([partial(_read, path, defines) for path in unread], str), strict=True)
    )

    games = [LibraryGame(path, entry) for path in paths if isinstance(entry := found[path], Entry)]
    entries = {keys[game.path]: game.entry for game in games}
    if entries.keys() != cached.keys():
        _keep(cache, _Cache(reader=reader, entries=entries))
    return Library(tuple(games), tuple((path, why) for path in paths if isinstance(why := found[path], str)))


def _files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        problem = "is a file" if folder.exists() else f"does not exist ({suggest_path(folder)})"
        raise RunError(f"The library {folder} {problem}. Give --library a folder of .lud files.")
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() == ".lud" and not path.name.startswith(".") and path.is_file()
    ]
    if not found:
        raise RunError(f"The library {folder} holds no .lud files.")
    return found


def _key(path: Path) -> str:
    try:
        return hashlib.blake2b(read_bytes(path), digest_size=16).hexdigest()
    except ludemes.LudemeError:
        return ""


def _read(path: Path, defines: Sequence[PathLike]) -> Entry | str:
    try:
        source = read_text(path)
        if source.startswith(SIGNATURE):
            return "it is itself a reconstruction, which must not vouch for another"
        tree = parse(source, str(path), defines=defines)
        name = single_game(tree, "a donor").name
    except ludemes.LudemeError as error:
        return error.message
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
    return Entry(name=name, text=text, provenance=provenance, profile=profile(tree.game))


def _recalled(cache: Path, reader: str) -> dict[str, Entry]:
    with suppress(OSError, ValidationError):
        kept = _Cache.model_validate_json(cache.read_bytes())
        if kept.reader == reader:
            return kept.entries
    return {}


def _keep(cache: Path, contents: _Cache) -> None:
    """A cache that cannot be written costs only time."""
    unfinished = cache.with_name(f"{cache.name}.{os.getpid()}")
    with suppress(OSError):
        cache.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_text(json.dumps(contents.model_dump()), encoding="utf-8")
            unfinished.replace(cache)
        finally:
            unfinished.unlink(missing_ok=True)
