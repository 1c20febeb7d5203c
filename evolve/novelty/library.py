"""Reading a library of games. That is slow for a large one, so what is read is cached by content."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ValidationError

import ludemes
from evolve.chance import digest
from evolve.novelty.canonical_form import canonical_form
from evolve.saving import write_whole
from evolve.similarity import Profile, profile
from evolve.workers import software
from evolve.workers.pool import Submit, awaited
from ludemes.catalogue import bind, to_syntax
from ludemes.rules import GameRules
from ludemes.syntax import (
    Call,
    DefineLibrary,
    Node,
    PathLike,
    Text,
    decode_description,
    descendants,
    files_in_jar,
    names_in_jar,
    one_line,
    parse,
    read_bytes,
)

_CRASH = "reading it failed with "
_PROVENANCE = ("origin", "date")
_FIRST_LINE = 80


class LibraryEntry(BaseModel):
    """What is kept of a game."""

    name: str
    text: str
    """Expanded."""
    first_line: str
    provenance: list[tuple[str, str]]
    """The `origin` and `date` texts of its metadata."""
    profile: Profile
    form: str
    """The canonical one."""
    fault: str | None = None
    """Why it cannot be played, if only its syntax could be read."""


class _Cache(BaseModel):
    reader: str
    """Identifies the code and the defines that made the entries, so that none outlives them."""
    entries: dict[str, LibraryEntry | str]
    """By content. A file that cannot be used has the reason."""


def read_games(source: Path, defines: Sequence[PathLike], submit: Submit) -> dict[Path, LibraryEntry | str]:
    """Each game of a folder, a jar or a single file, or why it cannot be read. The cache changes nothing."""
    contents = _contents(source)
    reader = digest(software.versions(), DefineLibrary(defines).texts())
    file = platformdirs.user_cache_path("ludogen") / f"library-{digest(str(source.resolve()))}.json"
    cached = _recalled(file, reader)
    readable = {path: data for path, data in contents.items() if isinstance(data, bytes)}
    keys = {path: hashlib.blake2b(data, digest_size=16).hexdigest() for path, data in readable.items()}
    results = {
        path: submit(partial(_read, readable[path], str(path), defines), lambda what: _CRASH + what)
        for path, key in keys.items()
        if key not in cached
    }
    found = {path: awaited(results[path]) if path in results else cached[key] for path, key in keys.items()}
    kept = {
        keys[path]: entry
        for path, entry in found.items()
        if not (isinstance(entry, str) and entry.startswith(_CRASH))
    }
    if kept.keys() != cached.keys():
        _keep(file, _Cache(reader=reader, entries=kept))
    return {path: data if isinstance(data, str) else found[path] for path, data in contents.items()}


def files_in(source: Path, suffix: str) -> list[Path]:
    """Those in or under a folder, or inside a jar."""
    if source.is_dir():
        found = [path for path in source.rglob("*") if os.path.isfile(path)]  # noqa: PTH113, as Path's may raise
    elif source.suffix.lower() == ".lud":
        found = [source]
    else:
        found = [source / name for name in names_in_jar(source)]
    wanted = [path for path in found if path.suffix.lower() == suffix and not path.name.startswith(".")]
    return sorted(wanted, key=lambda path: path.parts)


def _contents(source: Path) -> dict[Path, bytes | str]:
    """The bytes of each file, or why there are none."""
    paths = files_in(source, ".lud")
    if source.is_dir() or source in paths:
        return {path: _bytes(path) for path in paths}
    wanted = set(paths)
    inside = files_in_jar(source, lambda names: [name for name in names if source / name in wanted])
    return {Path(name): data for name, data in sorted(inside)}


def _bytes(path: Path) -> bytes | str:
    try:
        return read_bytes(path)
    except ludemes.LudemeError as error:
        return error.message.replace(str(path), "the file")


def _read(data: bytes, file: str, defines: Sequence[PathLike]) -> LibraryEntry | str:
    try:
        source = decode_description(data, file)
        tree = parse(source, file, defines=defines)
    except ludemes.LudemeError as error:
        return error.message.replace(file, "the file")
    if tree.game.head == "match":
        return "it is a match, and not a single game"
    printed: Node = tree.game
    try:
        printed, fault = to_syntax(bind(tree.game, GameRules)), None
    except ludemes.LudemeError as error:
        fault = error.message.replace(file, "the file")
    # One line is quick to write, but does not escape quotes.
    has_quotes = any(isinstance(node, Text) and '"' in node.text for node in descendants(tree.game))
    provenance = [
        (node.head, part.text)
        for node in (descendants(tree.metadata) if tree.metadata else ())
        if isinstance(node, Call) and node.head in _PROVENANCE
        for part in node.arguments
        if isinstance(part, Text)
    ]
    return LibraryEntry(
        name=next((part.text for part in tree.game.arguments[:1] if isinstance(part, Text)), ""),
        text=str(tree) if has_quotes else one_line(tree.game),
        first_line=source.partition("\n")[0][:_FIRST_LINE],
        provenance=provenance,
        profile=profile(tree.game),
        form=canonical_form(printed),
        fault=fault,
    )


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
