"""The config that `ludogen init` writes: the quickstart's settings, and a note on each key that matters."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap

from evolve.config import Config
from evolve.config.settings import assignments
from evolve.judge.metrics import METRICS
from evolve.shipped import quickstart

_WIDTH = 100
_HEADING = """\
# A first run of ludogen, which takes about two minutes: ludogen evolve {name}
# A key that is commented out shows its default, or an example. Each run saves every key in its config.toml.
"""


def config_text(name: str) -> str:
    """For a file of this name, with the seeds in seeds/ beside it."""
    notes = tomllib.loads(Path(__file__).with_name("notes.toml").read_text(encoding="utf-8"))
    notes["keys"] |= {f"weights.{name}": f"{metric.summary}." for name, metric in METRICS.items()}
    given = tomllib.loads(quickstart().read_text(encoding="utf-8"))
    given["seed_games"] = [entry.removeprefix("../") for entry in given["seed_games"]]
    settings = dict(assignments(given))
    defaults = dict(assignments(Config.model_validate(given).model_dump()))
    tables: dict[str, list[str]] = {"": []}
    for key in dict.fromkeys([*notes["keys"], *settings]):
        table, _, short = key.rpartition(".")
        note, value = notes["keys"].get(key, ""), defaults.get(key)
        if isinstance(note, dict):
            value = note["example"]
            note = f"{note['note']} For example:"
        line = "\n".join(_assignment(short, settings.get(key, value)))
        entry = [*_comment(note), line if key in settings else f"#{line}"]
        tables.setdefault(table, []).append("\n".join(entry))
    blocks = tables.pop("")
    for table, entries in tables.items():
        blocks += [f"\n[{table}]  # {notes['tables'][table]}.", *entries]
    return "\n".join([_HEADING.format(name=name), "\n\n".join(blocks), ""])


def _comment(note: str) -> list[str]:
    return wrap(note, _WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def _assignment(key: str, value: object) -> Iterator[str]:
    # JSON spells numbers, truths, strings and lists of them as TOML does.
    text = f"{value:_}" if type(value) is int and value >= 10_000 else json.dumps(value)
    if isinstance(value, list) and len(text) > _WIDTH:
        yield from (f"{key} = [", *(f"    {json.dumps(item)}," for item in value), "]")
    else:
        yield f"{key} = {text}"
