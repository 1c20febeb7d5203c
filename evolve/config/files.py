"""Reading a config from TOML and the command line, and writing it back."""

from __future__ import annotations

import glob
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import tomli_w
from pydantic import BaseModel, ValidationError

from evolve.config.messages import explain
from evolve.config.schema import Config, Judging
from evolve.errors import RunError
from ludemes.syntax import read_text
from ludemes.syntax.files import suggest_path

M = TypeVar("M", bound=BaseModel)

QUOTED_OR_HARD_SPACE = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|\u00a0""")


def load_config(path: Path, settings: Sequence[str] = ()) -> Config:
    """The config in a file, changed by `key=value` settings, with its paths made absolute.

    Paths in the file are relative to the file, and those in settings to the current folder.
    """
    data = _read(path)
    changed = _apply(settings, data)
    config = _validate(data, Config, f"{path}{' with the command line' if settings else ''}")

    def base(key: str) -> Path:
        return Path.cwd() if key in changed else path.absolute().parent

    seeds = [file for entry in config.seed_games for file in _games(entry, base("seed_games"))]
    defines = [_existing(entry, base("defines"), "defines") for entry in config.defines]
    return config.model_copy(
        update={"seed_games": list(dict.fromkeys(map(str, seeds))), "defines": list(map(str, defines))}
    )


def load_judging(path: Path | None, settings: Sequence[str] = ()) -> Judging:
    """The playtest budget, weights, targets and limits of a run's config, or the default ones, changed by settings."""
    data = _read(path) if path else {}
    for key in Config.model_fields.keys() - Judging.model_fields.keys():
        data.pop(key, None)
    _apply(settings, data)
    return _validate(data, Judging, str(path or "--set"))


def load_defines(path: Path) -> list[Path]:
    """The define libraries that a run's config names."""
    given = _read(path).get("defines", [])
    entries = given if isinstance(given, list) else [given]
    return [_existing(str(entry), path.absolute().parent, "defines") for entry in entries]


def to_toml(config: Config) -> str:
    """A config with every default spelt out, which `load_config` reads back."""
    return tomli_w.dumps(config.model_dump(exclude_none=True))


def _read(path: Path) -> dict[str, Any]:
    # Text pasted from a web page has no-break spaces, which TOML refuses and nobody can see.
    text = QUOTED_OR_HARD_SPACE.sub(lambda found: found[1] or " ", read_text(path))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1].strip()[:100] if at else ""
        hint = "Each line is `key = value` or `[table]`, with text in straight quotes and / in paths."
        raise RunError(f"{path}: not valid TOML: {error}\n    {line}\n{hint}") from None


def _apply(settings: Sequence[str], data: dict[str, Any]) -> list[str]:
    """Writes the settings into the data and returns their keys."""
    keys = []
    for setting in settings:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not key or not equals:
            raise RunError(f"--set {setting}: write key=value, such as --set playtest.games=64.")
        *tables, name = key.split(".")
        table = data
        for step in tables:
            table = table.setdefault(step, {})
            if not isinstance(table, dict):
                raise RunError(f"--set {setting}: {step} is not a table. Write --set {step}=VALUE.")
        try:
            table[name] = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            table[name] = text  # The shell has eaten the quotes of a string.
        keys.append(key)
    return keys


def _validate(data: dict[str, Any], model: type[M], source: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        lines = [f"{source}: {explain(fault, model)}" for fault in error.errors()]
        raise RunError("\n".join(lines)) from None


def _games(entry: str, base: Path) -> list[Path]:
    """The files that a path, a folder or a pattern names, in an order that every system shares."""
    written = _expanded(entry, "seed_games")
    if not (base / written).exists() and any(mark in entry for mark in "*?["):
        # Path.glob takes no absolute pattern.
        found = [base / name for name in glob.glob(str(written), root_dir=base, recursive=True)]  # noqa: PTH207
    elif (path := _existing(entry, base, "seed_games")).is_dir():
        found = [file for file in path.iterdir() if not file.name.startswith(".")]
    else:
        return [path]
    files = [file.resolve() for file in found if file.suffix.lower() == ".lud" and file.is_file()]
    if not files:
        raise RunError(f'seed_games: "{entry}" holds no .lud file, looking from {base}. Correct the path.')
    return sorted(files, key=Path.as_posix)


def _expanded(entry: str, key: str) -> Path:
    if not entry.strip():
        raise RunError(f'{key}: a path is empty. Name a file or folder, or write "." for the current one.')
    try:
        return Path(entry).expanduser()
    except RuntimeError:
        raise RunError(
            f'{key}: "{entry}" names no user\'s home. For your own, write ~/ with the slash.'
        ) from None


def _existing(entry: str, base: Path, key: str) -> Path:
    path = (base / _expanded(entry, key)).resolve()
    if not path.exists():
        raise RunError(f'{key}: "{entry}" does not exist, looking from {base}: {suggest_path(path)}')
    return path
