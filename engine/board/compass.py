"""Turning: the order of the directions that point one way, and directions relative to them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache

from engine.board.directions import Compass, Direction, Relative
from engine.board.errors import BoardError

Ring = tuple[Direction, ...]

COMPASS: Ring = tuple(Direction(point) for point in Compass)
ROTATIONAL: Ring = (Direction.Out, Direction.CW, Direction.In, Direction.CCW)
UPWARD: Ring = tuple(Direction("U" + point) for point in COMPASS[::2])
DOWNWARD: Ring = tuple(Direction("D" + point) for point in COMPASS[::2])

_RINGS = (COMPASS, ROTATIONAL, UPWARD, DOWNWARD, (Direction.U,), (Direction.D,))
_RING_OF = {direction: ring for ring in _RINGS for direction in ring}

RANK = {
    direction: rank
    for family in (COMPASS, ROTATIONAL, (Direction.D, *DOWNWARD, Direction.U, *UPWARD))
    for rank, direction in enumerate(family)
}
"""Every direction that points one way, with its place in a board's list of supported directions."""

_FROM_BEHIND = {"Backward": "Forward", "Backwards": "Forwards"} | {
    "B" + side * turns: "F" + side * turns for side in "LR" for turns in (1, 2, 3)
}


def turned(direction: Direction, notches: int) -> Direction:
    """The direction so many places clockwise among those of its own sort."""
    ring = _ring(direction)
    return ring[(ring.index(direction) + notches) % len(ring)]


@cache
def opposite(direction: Direction) -> Direction:
    behind = turned(direction, len(_ring(direction)) // 2)
    return Direction({"U": "D", "D": "U"}.get(behind[0], behind[0]) + behind[1:])


@lru_cache(maxsize=1024)
def next_supported(direction: Direction, way: int, supported: Ring) -> Direction | None:
    """The first supported direction met on turning right (1) or left (-1)."""
    circuit = range(way, way * (len(_ring(direction)) + 1), way)
    return next(iter(_among(supported, direction, circuit)), None)


@lru_cache(maxsize=1024)
def resolve(relative: Relative, facing: Direction, supported: Ring) -> Ring:
    """The supported directions that a relative one means to a piece facing some way."""
    if relative in _FROM_BEHIND:
        return resolve(Relative(_FROM_BEHIND[relative]), opposite(facing), supported)
    half = len(_ring(facing)) // 2
    quarter = half // 2 if facing in COMPASS else 1
    notches: dict[Relative, Iterable[int]] = {
        Relative.Forward: [0],
        Relative.Rightward: [quarter],
        Relative.Leftward: [-quarter],
        Relative.Forwards: range(1 - quarter, quarter),
        Relative.Rightwards: range(1, half),
        Relative.Leftwards: range(-1, -half, -1),
    }
    if relative in notches:
        return _among(supported, facing, notches[relative])
    if relative in (Relative.SameDirection, Relative.OppositeDirection):
        raise BoardError(f"{relative} depends on the last move", "use direction_between on its two sites")
    # In Ludii FLL and FLLL turn no further than FL, and likewise to the right.
    nearest = next_supported(facing, 1 if relative.endswith("R") else -1, supported)
    return () if nearest is None else (nearest,)


def _among(supported: Ring, facing: Direction, notches: Iterable[int]) -> Ring:
    return tuple(direction for notch in notches if (direction := turned(facing, notch)) in supported)


def _ring(direction: Direction) -> Ring:
    if direction not in _RING_OF:
        raise BoardError(f"{direction} does not point one way", "use a direction such as N, CW or U")
    return _RING_OF[direction]
