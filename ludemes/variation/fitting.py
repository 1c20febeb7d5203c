"""Fitting a game to a given board, and starting it with fewer pieces."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist
from statistics import fmean

from ludemes.catalogue import Ludeme, Path, replace_at, signature, with_fields
from ludemes.library.boards import BoardItem
from ludemes.library.boards.traditional import MancalaBoard
from ludemes.library.game import GameRules
from ludemes.library.rules.place import PlaceMany, PlaceOne
from ludemes.library.rules.start import SiteMarking, StartRule
from ludemes.variation import game_parts
from ludemes.variation.boards import impossible_lines, resettle
from ludemes.variation.geometry import geometry_of
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.values import whole_number, with_token

_NOT_THE_WOOD = ("routes", "large_stack", "store", "num_stores")
"""Fields of a board that belong to the rules. Captured seeds can be kept beside a board that has no stores."""


def with_rules_of(board: BoardItem, other: BoardItem) -> BoardItem:
    """The board with another's tracks and stores. So it equals the other if both are played on the same wood."""
    shared = [name for name in _NOT_THE_WOOD if hasattr(board, name) and hasattr(other, name)]
    return with_fields(board, **{name: getattr(other, name) for name in shared})


def paths_of_the_wood(rules: GameRules) -> list[Path]:
    """To the parts of the board that cannot change without another board."""
    board = game_parts.board(rules)
    at = game_parts.equipment(rules).index(board)
    names = (slot.name for slot in signature(type(board)).slots if slot.name not in _NOT_THE_WOOD)
    return [("equipment", "items", at, name) for name in names]


def on_board(rules: GameRules, board: BoardItem) -> GameRules:
    """The game moved to this board, with its sites, sides and directions. Raises `Refused`."""
    old = game_parts.board(rules)
    if isinstance(old, MancalaBoard) != isinstance(board, MancalaBoard):
        raise Refused(Reason.BAD_BOARD, "only one of the boards has pits")
    new = with_rules_of(board, old)
    at, sites = game_parts.equipment(rules).index(old), geometry_of(new).size
    moved = resettle(replace_at(rules, ("equipment", "items", at), new), old, range(sites, sites + 1))
    if impossible_lines(moved) > impossible_lines(rules):
        raise Refused(Reason.POINTLESS, "a line is longer than the board")
    return moved


def with_fewer(rules: GameRules, piece: str, sites: Sequence[int]) -> GameRules:
    """The game with fewer of a piece at the start, where it stands on these sites of the board. Raises `Refused`.

    A heap or a hand loses one. Otherwise the sites farthest from the centre are left empty, all at once, which
    keeps whatever symmetry the start has.
    """
    steps = game_parts.start_rules(rules)
    for at, step in enumerate(steps):
        if lighter := _one_less(step, piece):
            return game_parts.with_start_rules(rules, (*steps[:at], lighter, *steps[at + 1 :]))
    placings = [step for step in steps if isinstance(step, PlaceMany) and step.piece == piece]
    if not placings or not (labels := _inner_labels(game_parts.board(rules), sites)):
        raise Refused(Reason.NOTHING_FITS, f"no start rule can place fewer of {piece}")
    fewer = with_fields(placings[0], sites=None, region=None, coordinates=labels, counts=None)
    kept = [fewer if step is placings[0] else step for step in steps]
    return game_parts.with_start_rules(rules, tuple(step for step in kept if step not in placings))


def _one_less(step: Ludeme, piece: str) -> StartRule | None:
    kind, owner = game_parts.split_name(piece)
    if isinstance(step, PlaceOne) and step.piece in (piece, kind):
        field = "count"
    elif isinstance(step, SiteMarking) and step.form == "set Count" and owner is None:
        field = "amount"
    else:
        return None
    written = getattr(step, field)
    number = whole_number(written) or 0
    return with_fields(step, **{field: with_token(written, number - 1)}) if number > 1 else None


def _inner_labels(item: BoardItem, sites: Sequence[int]) -> tuple[str, ...]:
    board = item.build()
    points = [board.position(site)[:2] for site in range(len(board))]
    centre = [fmean(axis) for axis in zip(*points, strict=True)]
    away = {site: round(dist(points[site], centre), 3) for site in sites}
    return tuple(board.label(site) for site in sites if away[site] < max(away.values()))
