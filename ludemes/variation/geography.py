"""Where sites lie on a board, for carrying them over to another."""

from __future__ import annotations

from functools import lru_cache

from engine.board import Compass, Relation
from ludemes.errors import LudemeError
from ludemes.library.boards import BoardItem
from ludemes.variation.refusal import Reason, Refused

_CACHED_BOARDS = 512
_POINTS = tuple(Compass)


class Geography:
    """The few facts about a board that variation needs, kept without the board."""

    def __init__(self, item: BoardItem) -> None:
        board = item.build()
        sites = range(len(board))
        self.labels = [board.label(site) for site in sites]
        xs, ys = (_stretched([board.position(site)[axis] for site in sites]) for axis in (0, 1))
        self._points = list(zip(xs, ys, strict=True))
        lengths = {side: len(members) for side, members in board.sides().items()}
        # Corners count as short sides, and no rule means those.
        self.sides = [side for side, length in lengths.items() if 2 * length > max(lengths.values())]
        centre = self.nearest((0.5, 0.5))
        reach = {relation: board.neighbours(centre, relation) for relation in Relation}
        self.relations = [
            each for each, found in reach.items() if found and found != reach[Relation.Adjacent]
        ]
        """The relations that differ from the usual default, `Adjacent`."""

    def nearest(self, point: tuple[float, float]) -> int:
        """The site nearest a point of the unit square that the board is stretched over."""
        x, y = point
        # Ties go by the half that the point is in, so that opposite points find opposite sites.
        lean = 1 if (round(y, 6), round(x, 6)) < (0.5, 0.5) else -1
        gaps = [(round((x - a) ** 2 + (y - b) ** 2, 6), lean * b, lean * a) for a, b in self._points]
        return gaps.index(min(gaps))

    def counterpart(self, site: int, source: Geography) -> int:
        """The site here that lies where another board's does. Hands follow the board's sites."""
        beyond = site - len(source.labels)
        return len(self.labels) + beyond if beyond >= 0 else self.nearest(source._points[site])

    def opposite(self, site: int) -> int:
        x, y = self._points[site]
        return self.nearest((1 - x, 1 - y))

    def side_towards(self, point: str) -> str:
        """The side that comes closest to a compass point; of two, the one further clockwise."""

        def turn(side: Compass) -> tuple[int, int]:
            clockwise = (_POINTS.index(side) - _POINTS.index(Compass(point))) % len(_POINTS)
            return min(clockwise, len(_POINTS) - clockwise), clockwise

        return min(self.sides, key=turn).value if self.sides else point


def _stretched(values: list[float]) -> list[float]:
    low, span = min(values), max(values) - min(values)
    return [round((value - low) / span, 9) if span > 1e-9 else 0.5 for value in values]


@lru_cache(maxsize=_CACHED_BOARDS)
def geography(item: BoardItem) -> Geography:
    """Builds the board, once."""
    try:
        return Geography(item)
    except LudemeError as error:
        raise Refused(Reason.BAD_BOARD, error.message) from None


@lru_cache(maxsize=_CACHED_BOARDS)
def site_count(item: BoardItem) -> int:
    """About how many sites a board has, without building it."""
    try:
        return item.estimated_sites()
    except LudemeError as error:
        raise Refused(Reason.BAD_BOARD, error.message) from None
