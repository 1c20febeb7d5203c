"""Paths as people write them, whatever the locale and however the system spells an accent."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TypeAlias

from ludemes.errors import did_you_mean
from ludemes.syntax.typography import normalised

PathLike: TypeAlias = str | os.PathLike[str]


def as_path(path: object, wanted: str) -> Path:
    """`wanted` says what a caller should have given, such as "the path of a config"."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"expected {wanted}, not {type(path).__name__}")
    return Path(path)


def legible(name: PathLike) -> str:
    """A file's name or a command's argument as it was meant, though the locale could not decode it."""
    try:
        data = os.fsencode(name)
    except UnicodeEncodeError:  # Then it did not come from the system.
        data = str(name).encode("utf-8", "surrogateescape")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def on_disk(path: Path) -> Path:
    """The path as the system spells it. A name that is missing stands for a neighbour that looks the same."""
    if str(path).isascii() and os.path.lexists(path):
        return path
    found = Path()
    for part in path.parts:
        if not os.path.lexists(found / part):
            wanted = normalised(legible(part))
            part = next((name for name in _names(found) if normalised(legible(name)) == wanted), part)
        found /= part
    return found


def namesakes(path: Path) -> list[Path]:
    """The files beside it whose names are its own, but for letter case and the spelling of accents."""
    wanted = normalised(legible(path.name)).casefold()
    return [
        path.with_name(name) for name in _names(path.parent) if normalised(legible(name)).casefold() == wanted
    ]


def suggest_path(missing: Path) -> str:
    """The remedy for a path that does not exist."""
    at = next((above for above in reversed(missing.parents) if not os.path.lexists(above)), missing)
    names = [legible(name) for name in _names(at.parent)]
    # Windows hides extensions, and Notepad adds one.
    longer = [name for name in names if name.casefold().startswith(f"{legible(at.name).casefold()}.")]
    guess = did_you_mean(legible(at.name), names) or (longer and f'did you mean "{longer[0]}"?')
    return guess or "check the path and the working folder"


def _names(folder: Path) -> list[str]:
    try:
        return sorted(entry.name for entry in folder.iterdir())
    except (OSError, ValueError):
        return []
