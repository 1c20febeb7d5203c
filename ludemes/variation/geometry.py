"""Where sites lie on a board, for carrying them over to another."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile

from engine.board import Board, Compass, Direction, Relation, SiteKind
from ludemes.errors import LudemeError
from ludemes.library.boards import BoardItem
from ludemes.variation.refusal import Reason, Refused

_CACHED_BOARDS = 256
_POINTS = [point.value for point in Compass]


class BoardGeometry:
    """The few facts about a board that variation needs, each worked out once and kept without the board."""

    def __init__(self, item: BoardItem) -> None:
        self._item = item
        self._longest: dict[tuple[Direction, SiteKind | None], int] = {}
        self._region_sizes: dict[str, int] = {}
        self.size = len(self._board)

    @property
    def _board(self) -> Board:
        return self._item.build()

    @cached_property
    def labels(self) -> list[str]:
        return [*map(self._board.label, range(self.size))]

    @cached_property
    def rows(self) -> int:
        return 1 + max(map(self._board.row, range(self.size)))

    @cached_property
    def columns(self) -> int:
        return 1 + max(map(self._board.column, range(self.size)))

    @cached_property
    def colours(self) -> int:
        return 1 + max(map(self._board.phase, range(self.size)))

    @cached_property
    def sides(self) -> list[Compass]:
        lengths = {side: len(members) for side, members in self._board.sides().items()}
        # Corners count as short sides, and no rule means those.
        return [side for side, length in lengths.items() if 2 * length > max(lengths.values())]

    @cached_property
    def relations(self) -> list[Relation]:
        """The relations that differ from the usual default, `Adjacent`."""
        centre = self.nearest((0.5, 0.5))
        reach = {relation: self._board.neighbours(centre, relation) for relation in Relation}
        return [each for each, found in reach.items() if found and found != reach[Relation.Adjacent]]

    @cached_property
    def headings(self) -> dict[Relation, list[str]]:
        """The compass points that lead to an adjacent site, and those that lead to any."""
        return {
            relation: [way.value for way in self._board.supported(relation) if way in _POINTS]
            for relation in (Relation.Adjacent, Relation.All)
        }

    @cached_property
    def flaw(self) -> str | None:
        """What makes this no board to breed a game on, if anything does."""
        import networkx

        board = self._board
        links = {site: board.neighbours(site, Relation.Adjacent) for site in range(self.size)}
        if len(networkx.descendants(networkx.DiGraph(links), 0)) < self.size - 1:
            return "it is in several parts"
        if all(len(board.neighbours(site, Relation.Orthogonal)) < 3 for site in range(self.size)):
            return "it is a mere path or ring"
        places = {tuple(round(axis, 3) for axis in board.position(site)) for site in range(self.size)}
        return "two sites are in one place" if len(places) < self.size else None

    def region_size(self, name: str) -> int:
        if name not in self._region_sizes:
            self._region_sizes[name] = len(self._board.region(name))
        return self._region_sizes[name]

    def longest_line(self, direction: Direction, kind: SiteKind | None = None) -> int:
        """The most sites in a line. It is 1 if no step goes that way."""
        if (direction, kind) not in self._longest:
            board = self._board.view(kind) if kind else self._board
            radials = (radial for site in range(len(board)) for radial in board.radials(site, direction))
            self._longest[direction, kind] = 1 + max(map(len, radials), default=0)
        return self._longest[direction, kind]

    @cached_property
    def _points(self) -> list[tuple[float, float]]:
        positions = [*map(self._board.position, range(self.size))]
        xs, ys = (_stretched([position[axis] for position in positions]) for axis in (0, 1))
        return list(zip(xs, ys, strict=True))

    def nearest(self, point: tuple[float, float]) -> int:
        """The site nearest a point of the unit square that the board is stretched over."""
        x, y = point
        # Ties go by the half that the point is in, so that opposite points find opposite sites.
        lean = 1 if (round(y, 6), round(x, 6)) < (0.5, 0.5) else -1
        gaps = [(round((x - a) ** 2 + (y - b) ** 2, 6), lean * b, lean * a) for a, b in self._points]
        return gaps.index(min(gaps))

    def counterpart(self, site: int, source: BoardGeometry) -> int:
        """The site here that lies where another board's does. Hands follow the board's sites."""
        beyond = site - source.size
        return self.size + beyond if beyond >= 0 else self.nearest(source._points[site])

    def opposite(self, site: int) -> int:
        x, y = self._points[site]
        return self.nearest((1 - x, 1 - y))

    def mirror_image(self, site: int) -> int:
        """With left and right exchanged."""
        x, y = self._points[site]
        return self.nearest((1 - x, y))

    def longest_run(self, sites: Collection[int]) -> int:
        """The most of these sites that lie in an unbroken line."""
        radials = (radial for site in sites for radial in self._board.radials(site, Direction.Adjacent))
        return max((1 + len(list(takewhile(sites.__contains__, radial))) for radial in radials), default=0)

    def neighbours(self, site: int) -> tuple[int, ...]:
        return self._board.neighbours(site, Relation.Adjacent)


def same_place(index: int, before: int, after: int) -> int:
    """Where an item goes when its row changes length: as far from the nearer end, or else to the middle."""
    from_end, middle = before - 1 - index, (after - 1) // 2
    if index == from_end:
        return middle
    return min(index, middle) if index < from_end else after - 1 - min(from_end, middle)


def closest_point(point: str, among: Sequence[str]) -> str:
    """Of two compass points as close, the one further clockwise, so that opposites stay opposite."""

    def turn(other: str) -> tuple[int, int]:
        clockwise = (_POINTS.index(other) - _POINTS.index(point)) % len(_POINTS)
        return min(clockwise, len(_POINTS) - clockwise), clockwise

    if not among:
        raise Refused(Reason.OFF_THE_BOARD, f"nothing lies to the {point}")
    return str(min(among, key=turn))


def _stretched(values: list[float]) -> list[float]:
    low, span = min(values), max(values) - min(values)
    return [round((value - low) / span, 9) if span > 1e-9 else 0.5 for value in values]


@lru_cache(maxsize=_CACHED_BOARDS)
def geometry_of(item: BoardItem) -> BoardGeometry:
    """Builds the board, once."""
    try:
        return BoardGeometry(item)
    except LudemeError as error:
        raise Refused(Reason.BAD_BOARD, error.message) from None
