"""Changes to a config, given by `--set` or from Python."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from evolve.config.toml_text import parse_toml
from evolve.errors import RunError
from ludemes.errors import strings

Settings = Sequence[str] | Mapping[str, object]
"""`["playtest.games=64"]`, `{"playtest.games": 64}` or `{"playtest": {"games": 64}}`."""


def apply(settings: Settings, data: dict[str, Any]) -> dict[str, Any]:
    """Writes the settings into a config's data, in order, and gives the data."""
    for key, value in assignments(settings):
        *tables, name = key.split(".")
        table = data
        for step in tables:
            table = table.setdefault(step, {})
            if not isinstance(table, dict):
                raise RunError(f"--set {key}: {step} is not a table. Write --set {step}=VALUE.")
        table[name] = value
    return data


def assignments(settings: Settings, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each dotted key, with its value."""
    if not isinstance(settings, Mapping):
        wanted = 'settings such as ["playtest.games=64"] or {"playtest.games": 64}'
        yield from map(_parse, strings(settings, wanted))
        return
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from assignments(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", _plain(value)


def _parse(setting: str) -> tuple[str, object]:
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not key or not equals:
        raise RunError(f"--set {setting}: write key=value, such as --set playtest.games=64.")
    try:
        return key, parse_toml(f"value = {text}")["value"]
    except ValueError:
        return key, text  # The shell has eaten the quotes of a string.


def _plain(value: object) -> object:
    """Paths, tuples and numpy's numbers, as the types that TOML has."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value
