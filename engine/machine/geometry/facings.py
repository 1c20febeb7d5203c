"""Directions that only play decides: the way a piece faces, and the way from one site to another."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from engine.board import Board, Compass, Direction, Relation, compass
from engine.machine.core import SiteView
from engine.machine.geometry.direction_sets import DirectionSet
from engine.machine.geometry.direction_tables import DirectionTable
from engine.machine.state import OFF
from engine.machine.state.fields import ROTATION
from engine.wasm import Value, choose

_ANSWER_BITS = 12
_Answers = Callable[[int], Mapping[int, int]]
"""Gives the numbers for one origin, by target."""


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
        numbered = enumerate(board.supported(Relation.All))
        return {to: number for number, direction in numbered for to in board.steps(site, direction)}

    return _look_up_pair(view, "facing of a step", steps_from, origin, target, OFF)


def facings(
    view: SiteView, site: Value, given: Orientation, relation: Relation, by_site: bool, rotates: bool
) -> tuple[list[Direction], Value]:
    """The ways in which a piece on the site might face, and the index of the way that it does."""
    code, board = view.code, view.board
    natural = [Direction(piece.facing or Compass.N) for piece in code.setup.pieces]
    rotates = rotates or (given.rotation is not None and given.rotation.high > 0)
    acquired = board.supported(Relation.All) if rotates or given.facing is not None else ()
    possible = list(dict.fromkeys([*acquired, *natural]))
    piece = view.what(site) if given.piece is None else given.piece
    facing = code.table(map(possible.index, natural))[piece]
    if given.facing is not None:
        facing = choose(given.facing < 0, facing, given.facing).assume(0, len(possible) - 1)
    if not rotates:
        return possible, facing

    def turns() -> Iterator[int]:
        for place, old in product(range(view.size) if by_site else [None], possible):
            yield possible.index(compass.next_supported(old, 1, board.supported(relation, place)) or old)

    to_the_right = view.table(("turning right", tuple(possible), relation, by_site), turns)
    turned = code.variable(facing, 0, len(possible) - 1)
    with code.range(view.read(ROTATION, site) if given.rotation is None else given.rotation):
        turned.set(to_the_right[site * len(possible) * by_site + turned])
    return possible, code.let(turned)


def directions_toward(
    view: SiteView, origin: Value, target: Value, relation: Relation = Relation.All
) -> DirectionTable:
    """The directions in which a straight line from one site passes through another. Often there is none."""
    sets, by_origin = view.derived(_tabulate, relation)
    choice = _look_up_pair(view, ("toward", relation), by_origin.__getitem__, origin, target, 0)
    return DirectionTable(view, tuple(sets), choice.assume(0, len(sets) - 1))


def _tabulate(board: Board, relation: Relation) -> tuple[list[DirectionSet], list[dict[int, int]]]:
    """The distinct sets, and for each origin the number of the set that leads to each target."""
    sets: dict[DirectionSet, int] = {(): 0}
    by_origin = []
    for site in range(len(board)):
        seen: dict[int, DirectionSet] = {}
        for direction in board.supported(relation):
            for to in dict.fromkeys(to for ray in board.radials(site, direction) for to in ray):
                seen[to] = (*seen.get(to, ()), direction)
        by_origin.append({to: sets.setdefault(found, len(sets)) for to, found in seen.items()})
    return list(sets), by_origin


def _look_up_pair(
    view: SiteView, key: Hashable, answers: _Answers, origin: Value, target: Value, default: int
) -> Value:
    """A small number that a few pairs of sites have."""

    def entries(site: int) -> list[int]:
        return [to << _ANSWER_BITS | answer for to, answer in answers(site).items()]

    code, most, rows = view.code, (1 << _ANSWER_BITS) - 1, view.site_rows(("pairs", key), entries)
    origin, target, found = code.let(origin), code.let(target), code.variable(default, min(default, 0), most)
    with code.block() as done, code.when(view.on_board(origin)):
        with rows[view.narrow(origin)].each() as entry, code.when(entry >> _ANSWER_BITS == target):
            found.set(entry & most)
            done.go()
    return code.let(found)
