"""Directions that only play decides: the way a piece faces, and the way from one site to another."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from engine.board import Compass, Direction, Relation, compass
from engine.machine.core import SiteView
from engine.machine.geometry.direction_tables import DirectionTable
from engine.machine.state import OFF
from engine.machine.state.fields import ROTATION
from engine.wasm import PackedRows, Rows, Value, choose

_ANSWER_BITS = 12


@dataclass(frozen=True, eq=False)
class Orientation:
    """What relative directions start from, where that is not the piece on the site."""

    piece: Value | None = None
    facing: Value | None = None
    """From `facing_of_step`. It overrides the piece's own facing, unless it is -1."""
    rotation: Value | None = None


def facing_of_step(view: SiteView, origin: Value, target: Value) -> Value:
    """The facing of a piece that has just stepped between two sites; -1 if they are not neighbours."""
    board = view.board

    def steps_from(site: int) -> dict[int, int]:
        ways = enumerate(board.supported(Relation.All))
        return {to: number for number, way in ways for to in board.steps(site, way)}

    return look_up_pair(view, "facing of a step", steps_from, origin, target, OFF)


def facings(
    view: SiteView, site: Value, stance: Orientation, relation: Relation, by_site: bool, rotates: bool
) -> tuple[list[Direction], Value]:
    """The ways in which a piece on the site might face, and the index of the way that it does."""
    code, board = view.code, view.board
    natural = [Direction(piece.facing or Compass.N) for piece in code.setup.pieces]
    rotates = rotates or (stance.rotation is not None and stance.rotation.high > 0)
    acquired = board.supported(Relation.All) if rotates or stance.facing is not None else ()
    possible = list(dict.fromkeys([*acquired, *natural]))
    piece = view.what(site) if stance.piece is None else stance.piece
    facing = code.table(map(possible.index, natural))[piece]
    if stance.facing is not None:
        facing = choose(stance.facing < 0, facing, stance.facing).assume(0, len(possible) - 1)
    if not rotates:
        return possible, facing
    places = range(view.size) if by_site else [None]
    to_the_right = view.table(
        ("turning right", tuple(possible), relation, by_site),
        lambda: (
            possible.index(compass.next_supported(way, 1, board.supported(relation, place)) or way)
            for place in places
            for way in possible
        ),
    )
    turned = code.variable(facing, 0, len(possible) - 1)
    with code.range(view.read(ROTATION, site) if stance.rotation is None else stance.rotation):
        turned.set(to_the_right[site * len(possible) * by_site + turned])
    return possible, code.let(turned)


def directions_toward(
    view: SiteView, origin: Value, target: Value, relation: Relation = Relation.All
) -> DirectionTable:
    """The directions in which a straight line from one site passes through another. Often there is none."""
    board = view.board

    def survey() -> tuple[list[tuple[Direction, ...]], list[dict[int, int]]]:
        fans: dict[tuple[Direction, ...], int] = {(): 0}
        by_origin = []
        for site in range(len(board)):
            seen: dict[int, tuple[Direction, ...]] = {}
            for way in board.supported(relation):
                for to in dict.fromkeys(to for ray in board.radials(site, way) for to in ray):
                    seen[to] = (*seen.get(to, ()), way)
            by_origin.append({to: fans.setdefault(ways, len(fans)) for to, ways in seen.items()})
        return list(fans), by_origin

    key = "ways toward", relation
    fans, by_origin = view.remember(key, survey)
    choice = look_up_pair(view, key, by_origin.__getitem__, origin, target, 0)
    return DirectionTable(view, tuple(fans), choice.assume(0, len(fans) - 1))


def look_up_pair(
    view: SiteView,
    key: Hashable,
    answers: Callable[[int], Mapping[int, int]],
    origin: Value,
    target: Value,
    default: int,
) -> Value:
    """A small number that a few pairs of sites have. `answers` gives those of one origin, by target."""
    code, most = view.code, (1 << _ANSWER_BITS) - 1
    packed = view.remember(
        ("pairs", key),
        lambda: PackedRows(
            [to << _ANSWER_BITS | answer for to, answer in answers(site).items()] for site in range(view.size)
        ),
    )
    origin, target, found = code.let(origin), code.let(target), code.variable(default, min(default, 0), most)
    with code.block() as done, code.when(view.on_board(origin)):
        with (
            Rows(code, packed)[view.narrow(origin)].each() as entry,
            code.when(entry >> _ANSWER_BITS == target),
        ):
            found.set(entry & most)
            done.go()
    return code.let(found)
