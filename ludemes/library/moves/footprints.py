"""Where a piece's moves could end at most, whatever else is on the board.

A search for a move onto one site need then try only the few pieces that stand in the right places.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from engine.board import Board
from engine.machine.courses import Course, directions_at
from engine.wasm import PackedRows, Rows, Value
from ludemes.library.code import Code
from ludemes.library.directions import ways_from
from ludemes.library.kinds import Moves
from ludemes.library.moves.clauses import From
from ludemes.library.moves.combinators import Concatenation, IfMoves, Preference
from ludemes.library.moves.hop import MoveHop
from ludemes.library.moves.slide import MoveSlide
from ludemes.library.moves.step import MoveLeap, MoveStep, Walks, walk_ends
from ludemes.library.numbers.registers import FromSite

_MOST_PAIRS = 20_000
"""Of sites, for a rule that could end anywhere. Beyond this the table costs more to make than it saves."""
_SITE_BITS = 15


class _Footprint:
    def ends(self, board: Board, origin: int) -> Iterable[int]:
        return range(len(board))


_ANYWHERE = _Footprint()


@dataclass(frozen=True)
class _Along(_Footprint):
    courses: tuple[Course, ...]
    far: bool

    def ends(self, board: Board, origin: int) -> Iterable[int]:
        for direction in {way for course in self.courses for way in directions_at(course, board, origin)}:
            for line in board.radials(origin, direction) if self.far else [board.steps(origin, direction)]:
                yield from line


@dataclass(frozen=True)
class _Walked(_Footprint):
    walks: Walks

    def ends(self, board: Board, origin: int) -> Iterable[int]:
        return walk_ends(board, origin, self.walks, every_heading=True)


def _starts_elsewhere(start: From | None) -> bool:
    return start is not None and (start.kind is not None or start.where not in (None, FromSite()))


def _footprints(code: Code, rule: Moves) -> Iterator[_Footprint]:
    if isinstance(rule, Concatenation | Preference | IfMoves):
        for part in (rule.moves, rule.otherwise) if isinstance(rule, IfMoves) else rule.parts():
            if part is not None:
                yield from _footprints(code, part)
    elif not isinstance(rule, MoveStep | MoveSlide | MoveHop | MoveLeap) or _starts_elsewhere(rule.from_):
        yield _ANYWHERE
    elif isinstance(rule, MoveLeap):
        yield _Walked(rule.walks)
    else:
        with code.aside():
            origin = code.let(code.variable(0, 0, code.on().size - 1))
            with code.bind(from_=origin, level=0):
                courses = ways_from(code, rule.direction, code.on(), origin).courses
        yield _Along(courses, far=not isinstance(rule, MoveStep))


class Approaches:
    """For each site, the places from which each kind of piece might move onto it."""

    def __init__(self, code: Code, rule_of: Sequence[Moves | None]) -> None:
        """The rules are by piece number."""
        self._code = code
        found = {rule: tuple(_footprints(code, rule)) for rule in dict.fromkeys(rule_of) if rule is not None}
        self._distinct = tuple(dict.fromkeys(each for several in found.values() for each in several))
        self._masks = [
            sum({1 << self._distinct.index(each) for each in found[rule]}) if rule else 0 for rule in rule_of
        ]

    @property
    def worthwhile(self) -> bool:
        return _ANYWHERE not in self._distinct or self._code.on().size ** 2 <= _MOST_PAIRS

    @contextmanager
    def each_origin(self, site: Value) -> Iterator[Value]:
        """The sites of those of the mover's pieces that might reach this one, which must be on the board."""
        code, surface = self._code, self._code.on()
        rows, relations = surface.remember(("approaches", self._distinct), self._tabulate)
        owners = [piece.owner for piece in code.setup.pieces]
        # Who could come, by how the two sites are related and what stands there: nobody is written as 0.
        comer = code.table(
            owner * bool(relation & mask)
            for relation in relations
            for owner, mask in zip(owners, self._masks, strict=True)
        )
        mover = code.let(code.mover)
        with Rows(code, rows)[site].each() as entry:
            origin = code.let(surface.narrow(entry & (1 << _SITE_BITS) - 1))
            with code.when(comer[(entry >> _SITE_BITS) * len(owners) + surface.what(origin)] == mover):
                yield origin

    def _tabulate(self) -> tuple[PackedRows, list[int]]:
        """A relation has a bit for each footprint that joins two sites. An entry packs its number and a site."""
        board = self._code.on().board
        towards: list[dict[int, int]] = [{} for _ in range(len(board))]
        for origin in range(len(board)):
            for bit, footprint in enumerate(self._distinct):
                for end in footprint.ends(board, origin):
                    towards[end][origin] = towards[end].get(origin, 0) | 1 << bit
        relations = sorted({relation for origins in towards for relation in origins.values()})
        number = {relation: index for index, relation in enumerate(relations)}
        rows = (
            [number[relation] << _SITE_BITS | origin for origin, relation in origins.items()]
            for origins in towards
        )
        return PackedRows(rows), relations
