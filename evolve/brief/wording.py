"""Reading a designer's words for boards, dice and mechanisms. A fault is a ValueError that completes "KEY ..."."""

from __future__ import annotations

import re
from functools import cache

from ludemes import LudemeError
from ludemes.analysis import MECHANISM_WORDS, is_board
from ludemes.catalogue import bind
from ludemes.errors import did_you_mean
from ludemes.rules import BoardItem
from ludemes.syntax import parse_node

OF_THE_START = UNEQUAL, HUNT = "unequal sides", "hunt"
"""No ludeme is tagged with these: they are read from the start position."""
MOST_SITES = 1000

_MECHANISMS = {**MECHANISM_WORDS, UNEQUAL: frozenset(OF_THE_START), HUNT: frozenset({HUNT})}
_OTHER_WORDS = {"die": "dice", "asymmetry": UNEQUAL, "asymmetric": UNEQUAL, "movement": "move"}
_ENDINGS = (r"s$", ""), (r"ing$", ""), (r"ing$", "e"), (r".ing$", "")
_GRID = re.compile(r"(\d{1,9}) ?(?:[x×*]|by) ?(\d{1,9})( pits)?")  # noqa: RUF001
_DICE = re.compile(r"(\d{1,2})? ?d ?(\d{1,3})")
_BOARDS = 'write "6x6", "2x6 pits", or a shape that `ludogen board` takes, such as "hex 4"'


def mechanism(written: str) -> str:
    """The vocabulary's word for "a capture", "Sowing" or "hopping"."""
    word = re.sub(r"^an? ", "", " ".join(written.casefold().split()))
    stems = [word, _OTHER_WORDS.get(word), *(re.sub(old, new, word) for old, new in _ENDINGS)]
    if found := next((stem for stem in stems if stem in _MECHANISMS), None):
        return found
    hint = did_you_mean(word, _MECHANISMS) or f"choose from {', '.join(sorted(_MECHANISMS))}"
    raise ValueError(f'has "{written}", which is not a mechanism: {hint}')


def is_covered(word: str, others: list[str]) -> bool:
    """Whether every game that has the one mechanism has one of the others."""
    return _MECHANISMS[word] <= frozenset().union(*(_MECHANISMS[other] for other in others))


@cache
def boards(written: str) -> tuple[BoardItem, ...]:
    """The ways in which rules may describe this board. Seeds are fitted to the first."""
    try:
        found = tuple(bind(parse_node(text), BoardItem) for text in _descriptions(" ".join(written.split())))
        if not 2 <= found[0].estimated_sites() <= MOST_SITES:
            raise ValueError(f'is "{written}", and a board must have from 2 to {MOST_SITES:,} sites')
        found[0].build()
    except LudemeError as error:
        raise ValueError(f'is "{written}", which is not a board ({error.message}): {_BOARDS}') from None
    return found


def _descriptions(text: str) -> list[str]:
    if grid := _GRID.fullmatch(text.casefold()):
        rows, columns = int(grid[1]), int(grid[2])
        if grid[3]:
            return [f"(mancalaBoard {min(rows, columns)} {max(rows, columns)})"]
        turned = [f"(board (rectangle {rows} {columns}))", f"(board (rectangle {columns} {rows}))"]
        return [f"(board (square {rows}))"] * (rows == columns) + turned
    shape = text if text.startswith("(") else f"({text})"
    return [shape if is_board(parse_node(shape)) else f"(board {shape})"]


def dice(written: str) -> tuple[int, int]:
    """How many there are, and how many faces each has."""
    found = _DICE.fullmatch(written.strip().casefold())
    if not found or int(found[2]) < 2:
        raise ValueError(
            f'is "{written}": write the number of ordinary dice, or "4d2" for four with two faces'
        )
    return int(found[1] or 1), int(found[2])
