"""Writing a file whole or not at all, and never over a person's work."""

from __future__ import annotations

import errno
import hashlib
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from evolve.errors import RunError

_SIGNATURE = "Written by ludogen. Checksum: "
LUD_COMMENT, MARKUP_COMMENT, PDF_COMMENT = "// {}\n", "<!-- {} -->\n", "% {}\n"


def write_whole(path: Path, content: str | bytes) -> None:
    """The file appears complete or not at all, even if the power fails. It keeps its permissions and links to it.

    The scratch file's name is fixed, so the next attempt takes up what a killed one left.
    """
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A pipe or a device cannot be replaced.
        return
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only", str(path))
    partial = target.with_name(f".{target.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def create_all(files: Mapping[Path, bytes]) -> None:
    """Writes all the files or none, and never over anything."""
    with ExitStack() as undo:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as stream:
                undo.callback(path.unlink)
                stream.write(content)
        undo.pop_all()


def save_output(path: Path, content: str | bytes, comment: str, force: bool) -> None:
    """Writes what `-o` asks for. A last line, as a `comment`, lets a later command know the file for ours."""
    require_replaceable(path, comment, force)
    data = content.rstrip().encode(errors="replace") if isinstance(content, str) else content
    write_whole(path, _signed(data + b"\n\n", comment))


def require_replaceable(path: Path, comment: str, force: bool) -> None:
    """A slow command asks first, so that its work is not lost."""
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    if not force and path.is_file() and not _holds_nothing_new(path.read_bytes(), comment):
        raise RunError(
            f"{path} already exists, and is not an unchanged file that ludogen wrote.\n"
            "Name another file, or add --force to replace it."
        )


def _signed(body: bytes, comment: str) -> bytes:
    return body + comment.format(_SIGNATURE + hashlib.sha256(body).hexdigest()[:12]).encode()


def _holds_nothing_new(content: bytes, comment: str) -> bool:
    body = content[: -len(_signed(b"", comment))]
    return not content or content == _signed(body, comment)
