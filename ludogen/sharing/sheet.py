"""What a print-and-play sheet holds besides the rules: their figures, the board, and pieces to cut out."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from engine import Game
from engine.drawing import Leaf, cutouts
from engine.errors import InvalidValue
from engine.inspection import piles_of
from ludemes.commentary import commented
from ludemes.rules import GameRules
from ludogen.sharing.figures import Figure, Illustrator

MOST_LEAVES = 36
_SPARE = 1.25
"""Where pieces come into play, other games may need more of them than the ones that were tried."""


@dataclass(frozen=True)
class Sheet:
    figures: list[Figure]
    leaves: list[tuple[str, Leaf]]
    """Each with its heading."""
    also_needed: str
    """A sentence on what is not printed, or nothing."""


def sheet_of(game: Game, rules: GameRules, cell: float | None = None) -> Sheet:
    """`cell` is how far apart the sites are, in millimetres. Without it, a board that is too large is left out."""
    told = commented(game, rules)
    with told.game:
        drawn = Illustrator(told, rules)
        figures, (tokens, seeds) = drawn.figures(), _pieces(drawn, told.game)
    table, dice = drawn.table, Counter(die.faces for die in drawn.table.setup.dice)
    others = [f"{seeds} seeds or beans"] * bool(seeds)
    others += (
        f"{count} {'dice' if count > 1 else 'die'} marked {', '.join(map(str, faces))}"
        for faces, count in dice.items()
    )
    size = cell or cutouts.fitting_cell(table)
    rows, columns = cutouts.board_grid(table, size)
    if rows * columns > MOST_LEAVES and cell:
        raise InvalidValue(
            f"with cells of {cell:g} mm the board takes {rows * columns} pages, and the limit is {MOST_LEAVES}"
        )
    leaves = (
        list(_board(cutouts.board_leaves(table, size), size, rows, columns))
        if rows * columns <= MOST_LEAVES
        else []
    )
    backs = " Glue those of two colours back to back." * any(map(table.tokens.sides, table.setup.pieces))
    leaves += ((f"Pieces to cut out.{backs}", leaf) for leaf in cutouts.piece_leaves(table, size, tokens))
    return Sheet(figures, leaves, f"You also need {' and '.join(others)}." if others else "")


def _board(leaves: Iterator[Leaf], cell: float, rows: int, columns: int) -> Iterator[tuple[str, Leaf]]:
    for at, leaf in enumerate(leaves):
        row, column = divmod(at, columns)
        part = f", row {row + 1} and column {column + 1}. Cut along the frame, and join the parts"
        scale = f"Print it at 100%: the frame is {leaf.width:.0f} mm wide, and sites are {cell:g} mm apart."
        yield f"The board{part * (rows * columns > 1)}. {scale}", leaf


def _pieces(drawn: Illustrator, game: Game) -> tuple[list[str], int]:
    """A token for each piece, or for each side of one that flips, and the number of seeds."""
    piles, most, at_start = piles_of(game.start()), Counter[str](), Counter[str]()
    for piece in game.start().pieces():
        at_start[piece.name] += piece.count
    examples = {piece.name: piece for piece in game.start().pieces()}
    for state in (state for replay in drawn.replays for state in replay.states):
        held = Counter[str]()
        for piece in state.pieces():
            held[piece.name] += piece.count
            examples[piece.name] = piece
        most |= held
    tokens, seeds, shapes = list[str](), 0, drawn.table.tokens
    for name, count in sorted((most | at_start).items()):
        kind = piles.type_of(examples[name])
        if count > at_start[name]:
            # A board that starts empty may be filled.
            share = 0 if at_start else len(game.board) / len(most)
            count = max(min(math.ceil(max(count * _SPARE, share)), len(game.board)), count)
        if piles.is_seed(examples[name]):
            seeds = max(seeds, count)
        else:
            tokens += [shapes.piece(kind, side) for side in shapes.sides(kind) or (0,)] * count
    return tokens, seeds


def figures_html(sheet: Sheet) -> str:
    def figure(each: Figure) -> str:
        pictures = "".join(f'<img alt="" src="{_address(picture)}">' for picture in each.pictures)
        return f"<figure>{pictures}<figcaption>{escape(each.caption)}</figcaption></figure>"

    return f'<h3>In pictures</h3><div class="figures">{"".join(map(figure, sheet.figures))}</div>' * bool(
        sheet.figures
    )


def leaves_html(sheet: Sheet) -> str:
    return f"<p>{escape(sheet.also_needed)}</p>" + "".join(
        f'<section class="leaf"><p>{escape(heading)}</p>'
        f'<img alt="" style="width:{leaf.width}mm;height:{leaf.height}mm" src="{_address(leaf.picture)}"></section>'
        for heading, leaf in sheet.leaves
    )


def _address(picture: str) -> str:
    return f"data:image/svg+xml,{quote(picture, safe=' =/:,()')}"
