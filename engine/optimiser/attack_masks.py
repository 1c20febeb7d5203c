"""Where a piece's moves could end at most, whatever else is on the board.

A search for a move onto one site need then try only the few pieces that stand in the right places.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from engine import ir
from engine.board import Board
from engine.ir import Compiler
from engine.machine import bitboards
from engine.machine.geometry.direction_sets import DirectionSet, directions_at
from engine.machine.geometry.direction_tables import StepTable
from engine.machine.state.fields import WHAT
from engine.optimiser.masks import names_site
from engine.wasm import BitTable, Packed, PackedRows, Rows, Value

Path = tuple[int, ...]
"""The sites that must be empty for a move to be made."""


class _Reach:
    def ends(self, board: Board, origin: int) -> Iterable[tuple[int, Path]]:
        return ()


_ANYWHERE = _Reach()
"""It is left out of the tables."""


@dataclass(frozen=True)
class _Along(_Reach):
    sets: tuple[DirectionSet, ...]
    distance: int
    needs_room: bool = False

    def ends(self, board: Board, origin: int) -> Iterable[tuple[int, Path]]:
        directions = (each for parts in self.sets for each in directions_at(parts, board, origin))
        for direction in dict.fromkeys(directions):  # A set's order would depend on the hash seed.
            for line in board.radials(origin, direction):
                for passed, end in enumerate(line[: self.distance]):
                    yield end, tuple(line[: passed * self.needs_room])


@dataclass(frozen=True)
class _Straight(_Reach):
    by_origin: tuple[tuple[int, ...], ...]

    @staticmethod
    def of(table: StepTable) -> _Straight:
        def for_any_choice() -> _Straight:
            rows, size = list(table.rows()), table.view.size
            return _Straight(tuple(tuple(sorted(set().union(*rows[site::size]))) for site in range(size)))

        return table.view.remember(("ends", table.key), for_any_choice)

    def ends(self, board: Board, origin: int) -> Iterable[tuple[int, Path]]:
        return ((end, ()) for end in self.by_origin[origin])


def _reaches(code: Compiler, moves: ir.Moves) -> Iterator[_Reach]:
    """Its code is rehearsed from any site."""
    origin = code.register("from")
    match moves:
        case ir.Concat() | ir.First() | ir.Branch() | ir.When() | ir.Amend() | ir.Allowed():
            for part in moves.inner():
                yield from _reaches(code, part)
        case ir.ForNumbers():
            with moves.at(code, code.variable()):
                yield from _reaches(code, moves.body)
        case ir.Leaving() if names_site(moves.origin, ["from"]):
            yield from _reaches(code, moves.body)
        case ir.ShortMoves():
            yield _Straight.of(moves.table(code, origin))
        case ir.Hops():
            directions = moves.directions(code, origin)
            yield _Along(directions.sets, moves.view.size)
            if moves.bounds(code)[0].low <= 0:
                yield _Straight.of(directions.neighbours)
        case ir.Slides() if names_site(moves.origin, ["from"]):
            clear = moves.passable
            is_emptiness = isinstance(clear, ir.IsEmpty) and clear.view.kind is moves.view.kind
            needs_room = is_emptiness and names_site(next(clear.parts()), ["between", "to"])
            yield _Along(moves.start(code)[1].sets, max(moves.bounds(code)[1].high, 0), needs_room)
        case _:
            yield _ANYWHERE


class AttackTable:
    """For each site, the places from which each kind of piece might move onto it."""

    def __init__(self, code: Compiler, rule_of: Sequence[ir.Moves | None]) -> None:
        """The rules are by piece number."""
        self._code = code
        with code.rehearsal(), code.bind(from_=code.variable(0, 0, code.on().size - 1), level=0):
            found = {rule: tuple(_reaches(code, rule)) for rule in dict.fromkeys(rule_of) if rule is not None}
        listed = (each for several in found.values() for each in several)
        self._distinct = tuple(dict.fromkeys((_ANYWHERE, *listed)))
        self._masks = [
            sum({1 << self._distinct.index(each) for each in found[rule]}) if rule else 0 for rule in rule_of
        ]

    @contextmanager
    def each_origin(self, site: Value) -> Iterator[Value]:
        """The sites of those of the mover's pieces that might reach this one, which must be on the board."""
        code, view = self._code, self._code.on()
        pairs = view.remember(("attacks", self._distinct), lambda: _Pairs(view.board, self._distinct))
        owners = [piece.owner for piece in code.setup.pieces]
        # Who could come, by how the two sites are related and what stands there: twice their number, plus one
        # if the path must be clear. Nobody is written as 0.
        attackers = code.table(
            owner * 2 if always & mask else owner * 2 + 1 if with_room & mask else 0
            for always, with_room in pairs.relations
            for owner, mask in zip(owners, self._masks, strict=True)
        )
        mover, row = code.let(code.mover), code.let(view.narrow(site) * view.size)
        owned = bitboards.passing(view, bitboards.Among(WHAT, (mover,), of_owner=True))
        pieces = owned or bitboards.passing(view, ~bitboards.Among(WHAT, (0,)))
        assert pieces is not None
        origins = pieces(bitboards.whole_board(view))
        if not any(mask & 1 << self._distinct.index(_ANYWHERE) for mask in self._masks):
            origins &= pairs.origins.row(code, view.narrow(site))
        with origins.each() as origin, code.block() as ruled_out:
            relation = code.table(pairs.relation_of)[row + origin]
            attacker = code.let(attackers[relation * len(owners) + view.what(origin)])
            ruled_out.go_if(attacker >> 1 != mover)
            with code.when(attacker & 1):
                with Rows(code, pairs.paths)[code.table(pairs.path_of)[row + origin]].each() as passed:
                    ruled_out.go_if(view.count(passed))
            yield origin


class _Pairs:
    """How each end is joined to each origin: by which reaches always, and by which if one path is clear."""

    def __init__(self, board: Board, reaches: Sequence[_Reach]) -> None:
        size, anywhere = len(board), 1 << reaches.index(_ANYWHERE)
        relations: dict[tuple[int, int], int] = {(anywhere, 0): 0}
        paths: dict[Path, int] = {(): 0}
        relation_of, path_of = [0] * size**2, [0] * size**2
        origins = [0] * size
        for origin in range(size):
            joined: dict[int, tuple[int, int, Path]] = {}
            for bit, reach in enumerate(reaches):
                for end, path in reach.ends(board, origin):
                    always, with_room, known = joined.get(end, (anywhere, 0, ()))
                    if path and known in ((), path):
                        joined[end] = always, with_room | 1 << bit, path
                    else:
                        joined[end] = always | 1 << bit, with_room, known
            for end, (always, with_room, path) in joined.items():
                origins[end] |= 1 << origin
                relation_of[end * size + origin] = relations.setdefault((always, with_room), len(relations))
                path_of[end * size + origin] = paths.setdefault(path, len(paths))
        self.relations, self.paths, self.origins = list(relations), PackedRows(paths), BitTable(origins)
        self.relation_of, self.path_of = Packed(relation_of), Packed(path_of)
