"""What tells one kind of piece from another: a figure if its name is that of a chess piece, or else letters."""

from __future__ import annotations

import re
from collections.abc import Sequence

from engine.board.drawing import svg

_BASE = "M-8.5 9h17v3h-17z"
FIGURES = {
    "pawn": "M0-11a4.4 4.4 0 0 1 2.7 7.9l2.3 1.3v1.8h-2.6c0 4 2 6 4.1 8h-13c2.1-2 4.1-4 4.1-8h-2.6v-1.8"
    "l2.3-1.3a4.4 4.4 0 0 1 2.7-7.9z",
    "rook": "M-8-11h3.6v3h2.6v-3h3.6v3h2.6v-3h3.6v5.5l-2.8 2.3v8l2 3.2h-14.4l2-3.2v-8l-2.8-2.3z",
    "knight": "M-2.5-13l2.5 3c7 1 8.5 9 7.5 18h-13.5c0-4.5 5-5.5 5-9.5c-2 1.5-3.5 1-5.5 3.5"
    "l-3.5-2.5c1.5-4 3.5-7 6.5-8.8zM-3.5-6.5a1 1 0 1 0 .1 0z",
    "bishop": "M0-14a2 2 0 0 1 1.3 3.5l1.5 1.5-3.3 5.5 1.5 1 3.2-5c2.8 3.5 2.5 7.5-.7 10"
    "h1.5v2h-2l2.5 3.5h-11l2.5-3.5h-2v-2h1.5c-4.5-3.5-3-8.5 2.2-13a2 2 0 0 1 1.3-3.5z",
    "queen": "M-7 8l-4.5-14 5.5 6.5-.5-10.5 4.2 9.5 2.3-12 2.3 12 4.2-9.5-.5 10.5 5.5-6.5-4.5 14z",
    "king": "M-1.3-14h2.6v2.5h2.7v2.5h-2.7v4.5c7-5 12.5 2.5 5 9v3.5h-12.6v-3.5"
    "c-7.5-6.5-2-14 5-9v-4.5h-2.7v-2.5h2.7z",
}
"""Drawn for a piece of radius 20 about the origin."""


def icons(kinds: Sequence[str]) -> dict[str, str]:
    """Unpainted markup for each kind. A lone kind needs no letters."""
    distinct = list(dict.fromkeys(kinds))
    figures: dict[str, str] = {}
    for kind in distinct:
        figure = FIGURES.get(re.split(r"[_\d]", kind.lower())[0])
        if figure and figure not in figures.values():
            figures[kind] = figure
    drawn = {kind: svg.path(path + _BASE, fill_rule="evenodd") for kind, path in figures.items()}
    for kind, letters in initials(distinct).items():
        if kind not in drawn:
            drawn[kind] = svg.text(letters, (0, 0), min(21, 33 / len(letters or " ")), font_weight="bold")
    return drawn


def initials(kinds: Sequence[str]) -> dict[str, str]:
    """A letter for each kind, or two where that is taken, or a letter and a number. A lone kind needs none."""
    distinct = list(dict.fromkeys(kinds))
    chosen: dict[str, str] = {}
    for kind in sorted(distinct, key=len) if len(distinct) > 1 else ():
        first = kind[:1].upper()
        choices = [first, *(first + letter for letter in kind[1:]), f"{first}{len(chosen)}"]
        chosen[kind] = next((choice for choice in choices if choice not in chosen.values()), choices[-1])
    return chosen
