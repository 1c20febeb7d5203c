"""Library defines: those built in, and the `.def` files in a folder or inside a user's `Ludii.jar`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from ludemes.errors import LudemeError, as_path
from ludemes.syntax.defines import Define, take_defines
from ludemes.syntax.files import PathLike, decode_description, files_in_jar, read_bytes
from ludemes.syntax.parser import parse_document
from ludemes.syntax.square_brackets import check_square_brackets
from ludemes.syntax.terminals import COMMENT, STRING, normalised, plain_string

Defines: TypeAlias = PathLike | Iterable[PathLike]

BUNDLED: tuple[Path, ...] = (Path(__file__).with_name("common_defines.txt"),)
"""The defines that ship with the project. They are searched after the user's."""

_AI_FOLDER = "def_ai"  # Ludii's trained agents: large, and of use only to its own metadata
_DEFINE_NAME = re.compile(rf"{COMMENT}|\((?i:define)\s*({STRING})")
_WHAT_TO_GIVE = "give a folder of .def files, one such file, or Ludii.jar"


def library_paths(defines: Defines) -> list[Path]:
    """What a caller gave as `defines`: one path, or several."""
    given = defines if isinstance(defines, Iterable) and not isinstance(defines, str | bytes) else [defines]
    paths = [as_path(each, "defines to be paths of folders, .def files or Ludii.jar") for each in given]
    # Unlike Path's, this leaves alone a "~name" that is nobody's home.
    return [Path(os.path.expanduser(path)) for path in paths]  # noqa: PTH111


class DefineLibrary:
    """Several sources of defines, of which the earliest that has a name wins."""

    def __init__(self, paths: Defines) -> None:
        given = library_paths(paths)
        self.is_given = bool(given)
        self._sources = [_open(path) for path in (*given, *BUNDLED)]
        self.names = frozenset(name for source in self._sources for name in source.files)

    def find(self, name: str) -> Define | None:
        for source in self._sources:
            if name in source.files:
                return source.define(name)
        return None

    def texts(self) -> list[str]:
        """The text of each file, in the order of precedence."""
        return list(dict.fromkeys(text for source in self._sources for _, text in source.files.values()))


class _DefineFiles:
    """One folder, file or jar. A file is parsed when one of its defines is first called."""

    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        self.files: dict[str, tuple[str, str]] = {}
        self._parsed: dict[str, dict[str, Define]] = {}
        for file, text in texts:
            for name in filter(None, _DEFINE_NAME.findall(text)):
                self.files.setdefault(normalised(plain_string(name)[1:-1]), (file, text))

    def define(self, name: str) -> Define | None:
        file, text = self.files[name]
        if file not in self._parsed:
            defines: dict[str, Define] = {}
            check_square_brackets(text, file, self.files)
            take_defines(parse_document(text, file).body, defines)
            self._parsed[file] = defines
        return self._parsed[file].get(name)


def _open(path: Path) -> _DefineFiles:
    try:
        return _load(path.absolute(), path.stat().st_mtime_ns)
    except FileNotFoundError:
        raise LudemeError(f"the define library {path} does not exist", remedy=_WHAT_TO_GIVE) from None
    except OSError as error:
        raise LudemeError(f"the define library {path} cannot be read: {error.strerror}") from None


@lru_cache(maxsize=16)
def _load(path: Path, _modified: int) -> _DefineFiles:
    if path in BUNDLED:
        return _DefineFiles([(str(path), path.read_text(encoding="utf-8"))])
    source = _DefineFiles((file, decode_description(data, file)) for file, data in _define_files(path))
    if not source.files:
        raise LudemeError(f"{path} holds no defines", remedy=_WHAT_TO_GIVE)
    return source


def _define_files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        next(path.iterdir(), None)  # `rglob` would take a folder that it may not read for an empty one.
        for file in sorted(path.rglob("*")):
            if _is_define_file(file.relative_to(path)) and file.is_file():
                yield str(file), read_bytes(file)
    elif path.suffix.lower() == ".def":
        yield str(path), read_bytes(path)
    else:
        yield from files_in_jar(
            path, lambda names: sorted(n for n in names if _is_define_file(Path(n))), _WHAT_TO_GIVE
        )


def _is_define_file(path: Path) -> bool:
    return path.suffix.lower() == ".def" and not path.name.startswith(".") and _AI_FOLDER not in path.parts
