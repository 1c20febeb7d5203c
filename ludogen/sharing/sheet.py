"""What a print-and-play sheet holds besides the rules: their figures, the board, and pieces to cut out."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from html import escape
from itertools import chain, pairwise
from operator import or_
from urllib.parse import quote

from engine import Game, State
from engine.drawing import Leaf, Tabletop, cutouts
from engine.errors import InvalidValue
from engine.inspection import Trait
from ludemes.commentary import commented
from ludemes.rules import GameRules
from ludogen.sharing.figures import Figure, Illustrator

MOST_LEAVES = 36
_SPARE, _MOST_OF_A_KIND = 1.25, 120


@dataclass(frozen=True)
class Sheet:
    figures: list[Figure]
    leaves: list[tuple[str, Leaf]]
    """Each with its heading."""
    also_needed: str
    """A sentence on what is not printed, or nothing."""


def sheet_of(game: Game, rules: GameRules, cell: float | None = None) -> Sheet:
    """`cell` is how far apart the sites are, in millimetres."""
    told = commented(game, rules)
    with told.game:
        drawn = Illustrator(told, rules)
        figures, needed = drawn.figures(), _pieces_needed(drawn, told.game)
    table, tokens = drawn.table, list[str]()
    size, notes = cell or cutouts.fitting_cell(table), _also_needed(table, needed)
    rows, columns = cutouts.board_grid(table, size)
    too_large = (
        f"With sites {size:g} mm apart the board takes {rows * columns} pages, and the limit is {MOST_LEAVES}"
    )
    leaves: list[tuple[str, Leaf]] = []
    if Trait.BOARDLESS in table.setup.traits:
        notes.append("It is played on a bare table.")
    elif rows * columns <= MOST_LEAVES:
        leaves += _board(cutouts.board_leaves(table, size), size, rows, columns)
    elif cell:
        raise InvalidValue(too_large)
    else:
        notes.append(f"{too_large}, so it is left out.")
    for kind in (kind for kind in table.setup.pieces if not table.tokens.is_seed(kind)):
        tokens += [table.tokens.piece(kind, side) for side in table.tokens.sides(kind) or (0,)] * needed[
            kind.name
        ]
    backs = " Glue those of two colours back to back." * any(map(table.tokens.sides, table.setup.pieces))
    leaves += ((f"Pieces to cut out.{backs}", leaf) for leaf in cutouts.piece_leaves(table, size, tokens))
    return Sheet(figures, leaves, " ".join(notes))


def _also_needed(table: Tabletop, needed: Counter[str]) -> list[str]:
    seeds = max((needed[kind.name] for kind in table.setup.pieces if table.tokens.is_seed(kind)), default=0)
    things = [f"{seeds} seeds or beans"] * bool(seeds)
    for faces, count in Counter(die.faces for die in table.setup.dice).items():
        things.append(f"{count} {'dice' if count > 1 else 'die'} marked {', '.join(map(str, faces))}")
    return [f"You also need {' and '.join(things)}."] * bool(things)


def _board(leaves: Iterator[Leaf], cell: float, rows: int, columns: int) -> Iterator[tuple[str, Leaf]]:
    for at, leaf in enumerate(leaves):
        row, column = divmod(at, columns)
        part = f", row {row + 1} and column {column + 1}. Cut along the frame, and join the parts"
        scale = f"Print it at 100%: the frame is {leaf.width:.0f} mm wide, and sites are {cell:g} mm apart."
        yield f"The board{part * (rows * columns > 1)}. {scale}", leaf


def _pieces_needed(drawn: Illustrator, game: Game) -> Counter[str]:
    """By name. A kind that comes into play may need more than the games that were tried did."""

    def census(state: State) -> Counter[str]:
        return sum((Counter({piece.name: piece.count}) for piece in state.pieces()), Counter())

    at_start, setup = census(game.start()), drawn.table.setup
    games = [list(map(census, replay.states)) for replay in drawn.replays]
    most, sites = (
        reduce(or_, chain.from_iterable(games), at_start),
        min(len(drawn.table.layout.places), _MOST_OF_A_KIND),
    )
    if not games:
        dice = {setup.pieces[die.piece].name for die in setup.dice}
        return Counter(
            {kind.name: at_start[kind.name] or sites for kind in setup.pieces[1:] if kind.name not in dice}
        )
    are_taken = any(before - after for each in games for before, after in pairwise(each))
    needed = most.copy()
    for name in most - at_start:
        # Promotions are few. Pieces that are only ever added share the board, and others may fill it.
        bound = 0 if at_start and not at_start[name] else sites if are_taken else sites / len(most)
        needed[name] = max(min(math.ceil(max(most[name] * _SPARE, bound)), sites), most[name])
    return needed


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
