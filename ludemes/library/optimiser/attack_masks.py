"""Where a piece's moves could end at most, whatever else is on the board.

A search for a move onto one site need then try only the few pieces that stand in the right places.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from engine.board import Board
from engine.machine import bitboards
from engine.machine.geometry.direction_sets import DirectionSet, directions_at
from engine.machine.state.fields import WHAT
from engine.wasm import BitTable, Packed, PackedRows, Rows, Value
from ludemes.library.base import Moves
from ludemes.library.clauses import Between, From
from ludemes.library.code import Code
from ludemes.library.conditions.sites import IsEmpty
from ludemes.library.directions import directions_from
from ludemes.library.literals import INFINITY
from ludemes.library.moves.combinators import Concatenation, FirstPossible, IfMoves
from ludemes.library.moves.for_each import ForEachValue, ForEachValueBetween
from ludemes.library.moves.hop import MoveHop
from ludemes.library.moves.slide import MoveSlide
from ludemes.library.moves.step_and_leap import MoveLeap, MoveStep, Walks, walk_ends
from ludemes.library.numbers.registers import BetweenSite, FromSite, ToSite

_EMPTINESS = (None, IsEmpty(site=BetweenSite()), IsEmpty(site=ToSite()))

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
    distance: int | None
    """None for a step, which need not follow a line."""
    needs_room: bool = False

    def ends(self, board: Board, origin: int) -> Iterable[tuple[int, Path]]:
        directions = (each for parts in self.sets for each in directions_at(parts, board, origin))
        for direction in dict.fromkeys(directions):  # A set's order would depend on the hash seed.
            if self.distance is None:
                yield from ((end, ()) for end in board.steps(origin, direction))
                continue
            for line in board.radials(origin, direction):
                for passed, end in enumerate(line[: self.distance]):
                    yield end, tuple(line[: passed * self.needs_room])


@dataclass(frozen=True)
class _Walked(_Reach):
    walks: Walks

    def ends(self, board: Board, origin: int) -> Iterable[tuple[int, Path]]:
        return ((end, ()) for end in walk_ends(board, origin, self.walks, every_heading=True))


def _starts_elsewhere(start: From | None) -> bool:
    return start is not None and (start.kind is not None or start.where not in (None, FromSite()))


def _reaches(code: Code, rule: Moves) -> Iterator[_Reach]:
    if isinstance(rule, Concatenation | FirstPossible | IfMoves):
        for part in rule.parts():
            yield from _reaches(code, part)
    elif isinstance(rule, ForEachValue | ForEachValueBetween):
        with code.aside(), code.bind(value=code.variable()):
            inner = list(_reaches(code, rule.moves))
        yield from inner
    elif not isinstance(rule, MoveStep | MoveSlide | MoveHop | MoveLeap) or _starts_elsewhere(rule.from_):
        yield _ANYWHERE
    elif isinstance(rule, MoveLeap):
        yield _Walked(rule.walks)
    else:
        yield _along(code, rule)


def _along(code: Code, rule: MoveStep | MoveSlide | MoveHop) -> _Along:
    with code.aside():
        origin = code.let(code.variable(0, 0, code.on().size - 1))
        with code.bind(from_=origin, level=0):
            sets = directions_from(code, rule.direction, code.on(), origin).sets
            if not isinstance(rule, MoveSlide):
                return _Along(sets, INFINITY if isinstance(rule, MoveHop) else None)
            between = rule.between or Between()
            _, most = between.bounds(code, 0, INFINITY)
            return _Along(sets, max(most.high, 0), needs_room=between.if_ in _EMPTINESS)


class AttackTable:
    """For each site, the places from which each kind of piece might move onto it."""

    def __init__(self, code: Code, rule_of: Sequence[Moves | None]) -> None:
        """The rules are by piece number."""
        self._code = code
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
