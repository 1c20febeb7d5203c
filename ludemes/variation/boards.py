"""Settling a game on a changed board, and telling what a board cannot hold."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from math import log
from random import Random

from engine.board import BoardError, Direction
from ludemes.catalogue import Sort, Value, children, replace_at, walk
from ludemes.catalogue.signatures import Shape
from ludemes.errors import LudemeError
from ludemes.library.boards import BoardItem
from ludemes.library.boards.deriving import Dual
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.regular import Rectangle, Square
from ludemes.library.boards.traditional import MancalaBoard
from ludemes.library.conditions.line import IsLine
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.geometry import geometry_of
from ludemes.variation.points import MutationPoint, mutation_points
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.relocation import relocation
from ludemes.variation.tracks import follow, tracks_of, with_tracks
from ludemes.variation.values import rewrite_inside, whole_number, with_token

_SHIFTS = sorted(range(-6, 7), key=abs)
_SHORTEST_SIDE = 2
_SIZES_BUILT = 2
"""Estimates only shortlist the sizes of a new shape."""
_WORST_ESTIMATE = 4
"""A board estimated at this many times the limit is refused without being built."""
_CACHED_SIZINGS = 256


def is_on_board(point: MutationPoint) -> bool:
    """Whether the point is a part of the board's own description."""
    return isinstance(point.owner, BoardItem | Graph | Dim)


def resettle(child: GameRules, old: BoardItem, sites: range | None, rng: Random | None = None) -> GameRules:
    """The game with its new board sized and checked, and its rules moved over from the old one."""
    new = game_parts.board(child)
    if tracks_of(old) and (tracks_of(new) != tracks_of(old) or type(new) is not type(old)):
        raise Refused(Reason.OFF_THE_BOARD, "the new board does not have the game's tracks")
    if tracks_of(old):
        new = with_tracks(new, ())
    if _idle_duals(new) > _idle_duals(old):
        raise Refused(Reason.POINTLESS, "a dual that gives the same tiling")
    if _shape(new) != _shape(with_tracks(old, ()) if tracks_of(old) else old):
        new = _shifted(new, _shift_to_size(new, geometry_of(old).size, sites))
    require_size(new, sites)
    if tracks_of(old):
        # Rows of pits are the same regions at any length, whereas a side would take in the stores.
        kept = game_parts.with_board(child, old)
        moved = kept if isinstance(old, MancalaBoard) else _relocated(child, old, new, with_sites=False)
        return follow(moved, new, rng or Random(0))
    if flaw := geometry_of(new).flaw:
        raise Refused(Reason.BAD_BOARD, flaw)
    return game_parts.with_board(_relocated(child, old, new, with_sites=True), new)


def _relocated(rules: GameRules, old: BoardItem, new: BoardItem, with_sites: bool) -> GameRules:
    """The rules as they would be on the new board, though still with the old, whose own words are not moved."""
    relocate = relocation(old, new)

    def change(value: Value, shape: Shape) -> Value:
        is_spared = not with_sites and shape.sort in (Sort.SITE, Sort.COORDINATE)
        return value if is_spared else relocate(value, shape)

    return game_parts.with_board(rewrite_inside(game_parts.with_board(rules, old), change), old)


def impossible_lines(rules: GameRules) -> int:
    """How many tests ask for a line longer than any on the board."""
    lines = [node for node in walk(rules) if isinstance(node, IsLine)]
    return sum(not _has_room(game_parts.board(rules), line) for line in lines)


def _has_room(board: BoardItem, line: IsLine) -> bool:
    length = whole_number(line.length)
    try:
        direction = line.direction or Direction.Adjacent
        return length is None or length <= geometry_of(board).longest_line(direction, line.kind)
    except BoardError:
        return False


def _idle_duals(board: BoardItem) -> int:
    duals = [node for node in walk(board) if isinstance(node, Dual)]
    return sum(isinstance(dual.graph, Dual | Square | Rectangle) for dual in duals)


def _estimate(board: BoardItem) -> int:
    try:
        return board.estimated_sites()
    except LudemeError as error:
        raise Refused(Reason.BAD_BOARD, error.message) from None


def require_size(board: BoardItem, sites: range | None) -> None:
    if sites is None:
        return
    if _estimate(board) > _WORST_ESTIMATE * sites.stop or geometry_of(board).size not in sites:
        raise Refused(Reason.BOARD_SIZE)


@lru_cache(maxsize=_CACHED_SIZINGS)
def _shift_to_size(board: BoardItem, target: int, sites: range | None) -> int:
    """What to add to its sides. The same side gives 36 squares or 91 hexagons, so a new shape is sized afresh."""
    if sites:
        target = min(max(target, sites[0]), sites[-1])

    def misfit(count: int) -> float:
        return abs(log(max(count, 1) / target))

    shifts: dict[BoardItem, int] = {}
    estimates: dict[BoardItem, int] = {}
    for shift in _SHIFTS:
        resized = _shifted(board, shift)
        shifts[resized] = shift
        with suppress(Refused):
            estimates[resized] = _estimate(resized)
    counts: dict[int, int] = {}
    for resized in sorted(estimates, key=lambda each: misfit(estimates[each]))[:_SIZES_BUILT]:
        with suppress(Refused):
            require_size(resized, sites)
            counts[shifts[resized]] = count = geometry_of(resized).size
            if count == estimates[resized]:
                break
    return min(counts, key=lambda shift: misfit(counts[shift]), default=0)


def _shifted(board: BoardItem, shift: int) -> BoardItem:
    return _resized(board, lambda side: max(_SHORTEST_SIDE, side + shift)) if shift else board


def _shape(board: BoardItem) -> BoardItem:
    return _resized(board, lambda _: 0)


def _resized(board: BoardItem, resize: Callable[[int], int]) -> BoardItem:
    """Changes the sizes of generators. An operator's numbers, and those in lists, are not sizes."""
    for point in mutation_points(board):
        is_size = not point.in_list and not any(isinstance(each, Graph) for each in children(point.owner))
        if is_size and isinstance(point.value, Dim) and (side := whole_number(point.value)) is not None:
            board = replace_at(board, point.path, with_token(point.value, resize(side)))
    return board
