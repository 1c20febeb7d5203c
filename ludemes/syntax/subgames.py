"""Finding the file of a game that a match names."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ludemes.errors import LudemeError, Place, did_you_mean
from ludemes.syntax.define_library import library_paths
from ludemes.syntax.files import PathLike, decode_description, files_in_jar, read_text
from ludemes.syntax.terminals import normalised

_LIBRARY_ROOTS = ("lud", "games")
"""Folders of these names hold a whole library, sorted into subfolders."""


def find_subgame(name: str, place: Place | None, libraries: Iterable[PathLike]) -> tuple[str, str]:
    """The game's text, and the name of its file. `place` is where the match names it."""
    sources = [*_folders_around(place), *library_paths(libraries)]
    sources = [source for source in dict.fromkeys(sources) if source.suffix.lower() != ".def"]
    tail = f"/{name}.lud"
    for source in sources:
        if found := next(_in_folder(source, tail) if source.is_dir() else _in_jar(source, tail), None):
            return found
    where = (
        f"in or under {', '.join(map(str, sources))}" if sources else "as this match was read from no file"
    )
    guess = did_you_mean(name, (path.stem for source in sources for path, _ in _games_under(source)))
    raise LudemeError(
        f'the subgame "{name}" is missing: found no {name}.lud {where}',
        place,
        guess or "put it beside the match's file, or give Ludii.jar among the defines",
    )


def _folders_around(place: Place | None) -> list[Path]:
    if place is None or not Path(place.file).is_file():
        return []
    folder = Path(place.file).parent.resolve()
    return [folder, *(above for above in folder.parents if above.name in _LIBRARY_ROOTS)]


def _in_folder(folder: Path, tail: str) -> Iterator[tuple[str, str]]:
    for path, spelt in _games_under(folder):
        if spelt.endswith(tail):
            yield read_text(path), str(path)


def _games_under(folder: Path) -> Iterator[tuple[Path, str]]:
    """Each `.lud` file, and its path as a description would spell it."""
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = sorted(subfolder for subfolder in subfolders if not subfolder.startswith("."))
        for file in sorted(files):
            if file.lower().endswith(".lud"):
                path = Path(parent, file)
                yield path, "/" + normalised(path.as_posix()[:-4]) + ".lud"


def _in_jar(jar: Path, tail: str) -> Iterator[tuple[str, str]]:
    def namesakes(names: list[str]) -> list[str]:
        """Ludii keeps unfinished and test copies of some games under the same names, so those come last."""
        found = (name for name in names if f"/{name}".endswith(tail))
        return sorted(found, key=lambda name: (_is_draft(name), name))

    for file, data in files_in_jar(jar, namesakes):
        yield decode_description(data, file), file


def _is_draft(name: str) -> bool:
    return any(folder in ("wip", "wishlist", "test", "bad") for folder in name.split("/"))
