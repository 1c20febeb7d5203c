"""Writing a set of new files."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path


def create_all(files: Mapping[Path, bytes]) -> None:
    """Writes all the files or none, and never over anything."""
    with ExitStack() as undo:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as stream:
                undo.callback(path.unlink)
                stream.write(content)
        undo.pop_all()
