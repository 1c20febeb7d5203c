"""The two files of a failing transfer, which never replace a file that is there."""

from __future__ import annotations

import os
import re
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from engine.errors import InvalidValue
from ludemes.errors import visible
from ludemes.syntax import Tree
from ludemes.testing.findings import PropertyError

_ROLES = ("before", "after")
_NAME = re.compile(r"(before|after)(-\d+)?\.lud")
_OPENING = "// A transfer that breaks the property "


def require_writable(out: Path) -> None:
    """Asked first, so that a long search is not lost."""
    existing = next(each for each in (out, *out.absolute().parents) if os.path.lexists(each))
    if not existing.is_dir():
        raise InvalidValue(f"out must be a folder, and {existing} is not one")
    if not os.access(existing, os.W_OK):
        raise InvalidValue(f"out must be a folder that can be written, and {existing} is read-only")


def was_written(file: Path, out: Path) -> bool:
    """Whether an earlier check left it. If it were taken for a seed, the next check would give another answer."""
    if not (_NAME.fullmatch(file.name) and file.parent.resolve() == out.resolve() and file.is_file()):
        return False
    return file.read_bytes().startswith(_OPENING.encode())


def write_pair(out: Path, name: str, story: list[str], games: tuple[Tree, Tree]) -> tuple[Path, Path]:
    """Under the first pair of names that is free, or that holds these very games already."""
    comment = "".join(f"// {visible(line)}\n" for line in story)
    contents = [
        f"{_OPENING}{visible(name)}. This is the game {role} it.\n{comment}\n{game}\n".encode()
        for role, game in zip(_ROLES, games, strict=True)
    ]
    try:
        out.mkdir(parents=True, exist_ok=True)
        pairs = ([out / f"{role}{f'-{number}' * (number > 1)}.lud" for role in _ROLES] for number in count(1))
        before, after = next(pair for pair in pairs if _claim(dict(zip(pair, contents, strict=True))))
    except OSError as error:
        raise PropertyError(
            f"{name} fails, but {out} cannot be written: {error.strerror}.\n{comment}"
        ) from error
    return before, after


def _claim(files: dict[Path, bytes]) -> bool:
    if all(path.is_file() and path.read_bytes() == content for path, content in files.items()):
        return True
    with suppress(FileExistsError), ExitStack() as undo:
        for path, content in files.items():
            with path.open("xb") as stream:
                undo.callback(path.unlink)
                stream.write(content)
        undo.pop_all()
        return True
    return False
