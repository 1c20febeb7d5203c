"""Reading files, on disk or in a jar."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ludemes.errors import LudemeError, as_path
from ludemes.syntax.decoding import decode
from ludemes.syntax.limits import MAX_FILE_BYTES, check_length

if TYPE_CHECKING:
    from zipfile import ZipFile

PathLike: TypeAlias = str | os.PathLike[str]


def read_text(path: PathLike) -> str:
    """The text of a `.lud` or `.def` file, in whichever encoding it was saved."""
    file = as_path(path, "the path of a .lud file")
    if str(path).lstrip().startswith(("(game ", "(match ", "(define ")) and str(path).rstrip().endswith(")"):
        raise LudemeError(
            "this is the text of a game, not the path of one", remedy="save it to a .lud file first"
        )
    text = read_plain_text(file)
    check_length(text, str(path))
    return text


def read_plain_text(path: Path) -> str:
    """The text of any file that people write, such as a config, in whichever encoding it was saved."""
    text, _ = decode(read_bytes(path), str(path))
    if not text.strip():
        raise LudemeError(f"{path} is empty", remedy="check that it is the right file, and that it was saved")
    return text


def decode_description(data: bytes, file: str) -> str:
    """The text that a `.lud` or `.def` file's bytes hold; `file` names it in errors."""
    text, _ = decode(data, file)
    check_length(text, file)
    return text


def read_bytes(path: Path) -> bytes:
    """A file's content, stopping one byte past the limit on its size."""
    try:
        if path.is_dir():
            raise LudemeError(f"{path} is a folder, not a file", remedy="name a file inside it")
        with path.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        if path.is_symlink():
            raise LudemeError(f"{path} is a link to {path.readlink()}, which does not exist") from None
        raise LudemeError(f"{path}: no such file", remedy="check the path and the working folder") from None
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise LudemeError(f"{path} cannot be read: {reason}") from None


def files_in_jar(
    jar: Path, chosen: Callable[[list[str]], Iterable[str]], remedy: str | None = None
) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file that is `chosen` from those in a jar, cut as by `read_bytes`."""
    with _opened_jar(jar, remedy) as archive:
        for name in chosen(archive.namelist()):
            with archive.open(name) as stream:
                yield f"{jar}/{name}", stream.read(MAX_FILE_BYTES + 1)


def names_in_jar(jar: Path) -> list[str]:
    with _opened_jar(jar) as archive:
        return archive.namelist()


@contextmanager
def _opened_jar(jar: Path, remedy: str | None = None) -> Iterator[ZipFile]:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(jar) as archive:
            yield archive
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise LudemeError(f"{jar} cannot be read as a jar: {error}", remedy=remedy) from None
