"""A run's library of known games. It is read once and kept in run.db, so a resumed run needs none of its files."""

from __future__ import annotations

import os
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from pydantic import TypeAdapter

from engine.cores import core_count
from evolve.config import Config
from evolve.errors import RunError
from evolve.novelty.known_games import KnownGame
from evolve.novelty.library import LibraryEntry, files_in, read_games
from evolve.output.store import Store
from evolve.shipped import seeds_folder
from evolve.workers.local import ThisProcess, Workers
from evolve.workers.pool import Submit
from ludemes import LudemeError
from ludemes.syntax import PathLike

LONGEST_PLAYED = 12_000
"""Characters of expanded rules. A longer game is slow to send and to compile, and no offspring is like it."""
_EXAMPLES = 3
_GAMES = TypeAdapter(list[KnownGame])


def require_known_games(sources: Sequence[PathLike]) -> None:
    """Before a folder is claimed, so that a mistyped path leaves none."""
    remedy = "Name a .lud file, a folder of them, or Ludii.jar."
    for source in map(Path, sources):
        if not os.path.exists(source):  # noqa: PTH110, as Path's raises for a name that is too long
            raise RunError(f"known_games: {source} does not exist. {remedy}")
        try:
            if not files_in(source, ".lud"):
                raise RunError(f"known_games: {source} holds no .lud file that can be read. {remedy}")
        except LudemeError as error:
            raise RunError(f"known_games: {error.message}. {remedy}") from None


def library_for(config: Config, warn: Callable[[str], None]) -> list[KnownGame]:
    # A cluster's workers may not see the defines, so this machine does the reading.
    with Workers(config.workers or core_count()) as workers:
        return read_library(config.known_games, config.defines, config.shipped_games, workers.submit, warn)


def keep_known_games(
    store: Store, config: Config, warn: Callable[[str], None], given: Sequence[KnownGame] | None = None
) -> None:
    """Reads the library, unless it is given or the run has begun with one."""
    if store.count() and store.has_table("known_games"):
        return
    games = library_for(config, warn) if given is None else list(given)
    store.transact(
        ("CREATE TABLE IF NOT EXISTS known_games (games BLOB NOT NULL)", ()),
        ("DELETE FROM known_games", ()),
        ("INSERT INTO known_games VALUES (?)", (zlib.compress(_GAMES.dump_json(games)),)),
    )


def read_library(
    sources: Sequence[PathLike],
    defines: Sequence[PathLike],
    with_shipped: bool,
    submit: Submit,
    warn: Callable[[str], None],
) -> list[KnownGame]:
    require_known_games(sources)
    games = _known(read_games(seeds_folder(), (), ThisProcess().submit)) if with_shipped else []
    for source in map(Path, sources):
        own_defines = [source] if files_in(source, ".def") else []
        found = read_games(source, [*defines, *own_defines], submit)
        if message := _on_skipped(source, found):
            warn(message)
        games += _known(found)
    return games


def known_games(store: Store) -> list[KnownGame]:
    """The library without the seeds. A run of an earlier format has none until it is resumed."""
    if not store.has_table("known_games"):
        return []
    try:
        return _GAMES.validate_json(zlib.decompress(store.select("SELECT games FROM known_games")[0][0]))
    except (zlib.error, ValueError, TypeError, LookupError):
        raise sqlite3.DatabaseError("its known games cannot be read") from None


def _known(files: Mapping[Path, LibraryEntry | str]) -> list[KnownGame]:
    """Games that share a name within one source go by their files' names."""
    entries = {path: entry for path, entry in files.items() if isinstance(entry, LibraryEntry)}
    uses, games = Counter(entry.name for entry in entries.values()), []
    for path, entry in entries.items():
        name = entry.name if entry.name.strip() and uses[entry.name] == 1 else path.stem
        name = " ".join("".join(each if each.isprintable() else " " for each in name).split())
        is_playable = not entry.fault and len(entry.text) <= LONGEST_PLAYED
        games.append(KnownGame(name, entry.text if is_playable else "", entry.form, entry.profile))
    return games


def _on_skipped(source: Path, files: Mapping[Path, LibraryEntry | str]) -> str | None:
    skipped = {path: why for path, why in files.items() if isinstance(why, str)}
    if not skipped:
        return None
    first = {why: path for path, why in reversed(skipped.items())}
    lines = [
        f"    {first[why].name}{f' and {count - 1} more' * (count > 1)}: {why}"
        for why, count in Counter(skipped.values()).most_common(_EXAMPLES)
    ]
    if any(why.startswith("unknown define") for why in first):
        lines.append("    Name the defines that they call in the config's `defines`, and start a new run.")
    return "\n".join(
        [f"known_games: {len(skipped)} of the {len(files)} files of {source} are skipped:", *lines]
    )
