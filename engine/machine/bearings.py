"""Directions that only play decides: the way a piece faces, and the way from one site to another."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from engine.board import Compass, Direction, Relation, compass
from engine.machine.fields import ROTATION
from engine.machine.setup import OFF
from engine.machine.surface import Surface
from engine.machine.ways import Ways
from engine.wasm import PackedRows, Rows, Value, choose

_ANSWER_BITS = 12


@dataclass(frozen=True, eq=False)
class Stance:
    """What relative directions start from, where that is not the piece on the site."""

    piece: Value | None = None
    facing: Value | None = None
    """From `facing_of_step`. It overrides the piece's own facing, unless it is -1."""
    rotation: Value | None = None


def facing_of_step(surface: Surface, origin: Value, target: Value) -> Value:
    """The facing of a piece that has just stepped between two sites; -1 if they are not neighbours."""
    board = surface.board

    def steps_from(site: int) -> dict[int, int]:
        ways = enumerate(board.supported(Relation.All))
        return {to: number for number, way in ways for to in board.steps(site, way)}

    return look_up_pair(surface, "facing of a step", steps_from, origin, target, OFF)


def facings(
    surface: Surface, site: Value, stance: Stance, relation: Relation, by_site: bool, rotates: bool
) -> tuple[list[Direction], Value]:
    """The ways in which a piece on the site might face, and the index of the way that it does."""
    code, board = surface.code, surface.board
    natural = [Direction(piece.facing or Compass.N) for piece in code.setup.pieces]
    rotates = rotates or (stance.rotation is not None and stance.rotation.high > 0)
    acquired = board.supported(Relation.All) if rotates or stance.facing is not None else ()
    possible = list(dict.fromkeys([*acquired, *natural]))
    piece = surface.what(site) if stance.piece is None else stance.piece
    facing = code.table(map(possible.index, natural))[piece]
    if stance.facing is not None:
        facing = choose(stance.facing < 0, facing, stance.facing).assume(0, len(possible) - 1)
    if not rotates:
        return possible, facing
    places = range(surface.size) if by_site else [None]
    to_the_right = surface.table(
        ("turning right", tuple(possible), relation, by_site),
        lambda: (
            possible.index(compass.next_supported(way, 1, board.supported(relation, place)) or way)
            for place in places
            for way in possible
        ),
    )
    turned = code.variable(facing, 0, len(possible) - 1)
    with code.range(surface.read(ROTATION, site) if stance.rotation is None else stance.rotation):
        turned.set(to_the_right[site * len(possible) * by_site + turned])
    return possible, code.let(turned)


def ways_toward(surface: Surface, origin: Value, target: Value, relation: Relation = Relation.All) -> Ways:
    """The directions in which a straight line from one site passes through another. Often there is none."""
    board = surface.board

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
    fans, by_origin = surface.remember(key, survey)
    choice = look_up_pair(surface, key, by_origin.__getitem__, origin, target, 0)
    return Ways(surface, tuple(fans), choice.assume(0, len(fans) - 1))


def look_up_pair(
    surface: Surface,
    key: Hashable,
    answers: Callable[[int], Mapping[int, int]],
    origin: Value,
    target: Value,
    default: int,
) -> Value:
    """A small number that a few pairs of sites have. `answers` gives those of one origin, by target."""
    code, most = surface.code, (1 << _ANSWER_BITS) - 1
    packed = surface.remember(
        ("pairs", key),
        lambda: PackedRows(
            [to << _ANSWER_BITS | answer for to, answer in answers(site).items()]
            for site in range(surface.size)
        ),
    )
    origin, target, found = code.let(origin), code.let(target), code.variable(default, min(default, 0), most)
    with code.block() as done, code.when(surface.on_board(origin)):
        with (
            Rows(code, packed)[surface.narrow(origin)].each() as entry,
            code.when(entry >> _ANSWER_BITS == target),
        ):
            found.set(entry & most)
            done.go()
    return code.let(found)
