"""Reading a config from TOML and the command line, and writing it back."""

from __future__ import annotations

import glob
import json
import os
import re
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import tomli_w
from pydantic import BaseModel, ValidationError

from evolve.config.messages import explain
from evolve.config.schema import Config, Judging, PlugInEntries
from evolve.config.settings import Settings, apply
from evolve.config.toml_text import read_toml
from evolve.errors import RunError

M = TypeVar("M", bound=BaseModel)


def load_config(path: Path, settings: Settings = (), passed: Sequence[str] = ()) -> Config:
    """The config in a file, changed by settings, with its paths made absolute.

    Paths in the file are relative to the file, and those in settings to the current folder. `passed` names the
    plug-ins that come from Python. No plug-in is loaded here.
    """
    return with_paths_found(config_as_written(path, settings, passed), path, settings)


def base_of(key: str, path: Path, settings: Settings) -> Path:
    """The folder to which the paths in a key are relative."""
    return Path.cwd() if key in apply(settings, {}) else path.absolute().parent


def with_paths_found(config: Config, path: Path, settings: Settings) -> Config:
    base = partial(base_of, path=path, settings=settings)
    seeds = [file for entry in config.seed_games for file in _games(entry, base("seed_games"))]
    defines = [_existing(entry, base("defines"), "defines") for entry in config.defines]
    # A run that is resumed has its known games already, so they need not exist.
    known = [
        os.path.realpath(base("known_games") / _expanded(entry, "known_games"))
        for entry in config.known_games
    ]
    paths: dict[str, Sequence[Path | str]] = {"seed_games": seeds, "defines": defines, "known_games": known}
    return config.model_copy(update={key: list(dict.fromkeys(map(str, each))) for key, each in paths.items()})


def config_as_written(path: Path, settings: Settings = (), passed: Sequence[str] = ()) -> Config:
    """The same, without looking for the files that it names."""
    data = with_passed(apply(settings, read_toml(path)), passed)
    return validated(data, Config, f"{path}{' with the command line' if settings else ''}")


def with_passed(data: dict[str, Any], passed: Sequence[str]) -> dict[str, Any]:
    """A config's data, in which `plug_ins` also names those that come from Python."""
    given = data.get("plug_ins", [])
    return data | {"plug_ins": [*(given if isinstance(given, list) else [given]), *passed]}


def load_judging(path: Path | None, settings: Settings = ()) -> Judging:
    """The playtest budget, weights, targets and limits of a run's config, or the default ones, changed by settings."""
    judging, entries = load_judging_and_plug_ins(path, settings)
    if entries:
        warnings.warn(f"this command loads no plug-in, so it leaves out {', '.join(entries)}", stacklevel=1)
    return judging


class _JudgingWithPlugIns(Judging):
    plug_ins: PlugInEntries = []


def load_judging_and_plug_ins(path: Path | None, settings: Settings) -> tuple[Judging, list[str]]:
    """The same, with the entries of `plug_ins`."""
    data = read_toml(path) if path else {}
    for key in Config.model_fields.keys() - _JudgingWithPlugIns.model_fields.keys():
        data.pop(key, None)
    found = validated(apply(settings, data), _JudgingWithPlugIns, str(path or "--set"))
    return found.judging, found.plug_ins


def load_defines(path: Path) -> list[Path]:
    """The define libraries that a run's config names."""
    given = read_toml(path).get("defines", [])
    entries = given if isinstance(given, list) else [given]
    return [_existing(str(entry), path.absolute().parent, "defines") for entry in entries]


def to_toml(config: Config) -> str:
    """A config with every default spelt out, which `load_config` reads back."""
    return tomli_w.dumps(config.model_dump(exclude_none=True))


def validated(data: dict[str, Any], model: type[M], source: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        lines = [f"{source}: {explain(fault, model)}" for fault in error.errors()]
        raise RunError("\n".join(lines)) from None


def _games(entry: str, base: Path) -> list[Path]:
    """The files that a path, a folder or a pattern names, in an order that every system shares."""
    written = _expanded(entry, "seed_games")
    if not os.path.lexists(base / written) and any(mark in entry for mark in "*?["):
        found = _matches(base, written)
    elif (path := _existing(entry, base, "seed_games")).is_dir():
        found = _matches(path, Path("*"))
    else:
        return [path]
    files = [file.resolve() for file in found if file.suffix.lower() == ".lud" and file.is_file()]
    if not files:
        raise RunError(f'seed_games: "{entry}" holds no .lud file, looking from {base}. Correct the path.')
    return sorted(files, key=Path.as_posix)


def _matches(folder: Path, pattern: Path) -> list[Path]:
    """Leading parts that name a folder are no pattern, even with brackets in them."""
    parts = list(pattern.parts)
    while len(parts) > 1 and os.path.lexists(inner := folder / parts[0]):
        folder, parts = inner, parts[1:]
    rest = str(Path(*parts))
    return [folder / name for name in glob.glob(rest, root_dir=folder, recursive=True)]  # noqa: PTH207


def _expanded(entry: str, key: str) -> Path:
    if not entry.strip():
        raise RunError(f'{key}: a path is empty. Name a file or folder, or write "." for the current one.')
    try:
        return Path(entry).expanduser()
    except (RuntimeError, ValueError):
        raise RunError(
            f'{key}: "{entry}" names no user\'s home. For your own, write ~/ with the slash.'
        ) from None


def _existing(entry: str, base: Path, key: str) -> Path:
    path = base / _expanded(entry, key)
    if not os.path.exists(path):  # noqa: PTH110, as Path's raises for a name that is too long
        remedy = "write / between folders" if re.search(r"[\\\x00-\x1f]", entry) else "correct the path"
        shown = json.dumps(entry, ensure_ascii=False)
        raise RunError(f"{key}: {shown} does not exist, looking from {base}: {remedy}")
    return path.resolve()
