"""Pydantic's complaints, reworded to name the key and the fix."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pydantic import BaseModel

from ludemes.errors import did_you_mean

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

EXPECTED = {
    "int_type": "a whole number, without quotes",
    "float_type": "a number, without quotes",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": 'a list of paths, such as ["../seeds"]',
    "too_short": "a list of at least one path",
    "greater_than_equal": "at least {ge:,.0f}",
    "greater_than": "above {gt:g}",
    "less_than_equal": "at most {le:,.0f}",
    "less_than": "below {lt:,}",
}


def explain(error: ErrorDetails, model: type[BaseModel]) -> str:
    """One line for one fault."""
    key = ".".join(step for step in error["loc"] if isinstance(step, str))
    kind, context = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return f"unknown key {key}: {_suggestion(key, model)}"
    if kind == "value_error" and key.startswith(("targets.", "variation.", "brief.", "plug_ins")):
        return f"{key} {context['error']}.".replace("?.", "?")
    if kind == "value_error":
        return f"{f'[{key}] ' if key else ''}{context['error']}.".replace("?.", "?")
    found = json.dumps(error["input"], default=str, ensure_ascii=False)
    if kind in ("model_type", "dict_type"):
        return f"{key} must be a table, not {found}. Write [{key}] with its keys on the lines below."
    if kind == "list_type" and key.startswith("targets."):
        return f"{key} must be [low, high], such as [20, 40], not {found}."
    if kind == "list_type" and key.startswith(("search.", "variation.")):
        return f'{key} must be a list, with each item in quotes, such as ["a", "b"], not {found}.'
    if kind == "int_type" and isinstance(error["input"], float) and error["input"].is_integer():
        return f"{key} must be a whole number, with no point or exponent: write {int(error['input']):_}."
    if kind in EXPECTED:
        return f"{key} must be {EXPECTED[kind].format(**context)}, not {found}."
    return f"{key} cannot be {found}. {error['msg']}."


def all_keys(model: type[BaseModel]) -> Iterator[str]:
    """The dotted name of every key and table."""
    for name, field in model.model_fields.items():
        yield name
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from (f"{name}.{inner}" for inner in all_keys(field.annotation))


def _suggestion(key: str, model: type[BaseModel]) -> str:
    table, _, name = key.rpartition(".")
    siblings = []
    for home, _, leaf in (known.rpartition(".") for known in all_keys(model)):
        if leaf == name.lower() and home != table:
            return f"it belongs {f'in [{home}], as {home}.{leaf}' if home else 'above the first [table]'}."
        if home == table:
            siblings.append(leaf)
    return did_you_mean(name, siblings) or f"the keys here are {', '.join(siblings)}."
