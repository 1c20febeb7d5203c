"""Games as Ludii files and tables as CSV, for every kind of output folder. Users' text stays text in both."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from itertools import chain

from ludemes.catalogue import to_text
from ludemes.rules import GameRules
from ludemes.syntax import Braces, Call, Text, format_node
from ludemes.variation import game_parts, with_defines


def lud_text(rules: GameRules, description: str, source: str, name_repeats: bool = True) -> str:
    """A game with metadata that says what it is and where it came from."""
    info = {"description": description, "source": source, "author": "ludogen"}
    items = tuple(Call(head, (Text(text),)) for head, text in info.items())
    metadata = format_node(Call("metadata", (Call("info", (Braces(items),)),)))
    game = with_defines(rules) if name_repeats else to_text(rules)
    extras = game_parts.beyond_ludii(rules)
    notes = "".join(f"// Ludii cannot open this game: '{form}' is ludogen's own ludeme.\n" for form in extras)
    return f"{notes}{game.rstrip()}\n\n{metadata.rstrip()}\n"


def ludii_safe(name: str) -> str:
    """A name less the marks that Ludii expands or counts even inside strings."""
    return " ".join(re.sub(r"[^\w'-]", " ", name).split())


def csv_text(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    for row in chain([columns], rows):
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return table.getvalue()


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits at semicolons and drops quotes."""
    return re.sub(r'(^|;)([\s"]*)(?=[=+\-@])', r"\1\2'", re.sub(r"[\t\r\n]", " ", cell))
