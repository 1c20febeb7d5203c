"""The steps, hops and leaps of all a player's pieces, found at once on bitboards."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from engine.machine import Candidates, Sink, bitboards
from engine.machine.geometry.parallel_moves import OpenPaths
from engine.machine.state.fields import WHAT
from engine.wasm import Bits, Value
from ludemes.catalogue.trees import with_fields
from ludemes.library.base import Condition, Moves
from ludemes.library.clauses import From
from ludemes.library.code import Code
from ludemes.library.directions import IfDirections
from ludemes.library.moves.combinators import Concatenation, IfMoves, concatenated
from ludemes.library.moves.piece_move import PieceMove, probe_paths
from ludemes.library.numbers.registers import FromSite
from ludemes.library.optimiser.condition_masks import ConditionMask, MaskCache

_MOST_BRANCHES = 8


@dataclass(frozen=True, eq=False)
class PieceGroup:
    """The pieces that move by one rule."""

    rule: Moves
    by_owner: Sequence[Sequence[int]]

    def sites(self, code: Code) -> Bits:
        """Those of the mover's."""
        members = tuple(self.member(code, at) for at in range(max(map(len, self.by_owner))))
        mask = bitboards.passing(code.on(), bitboards.Among(WHAT, members))
        assert mask is not None
        present = code.table(bool(own) for own in self.by_owner)[code.mover]
        return mask(bitboards.whole_board(code.on())).only_if(present)

    def member(self, code: Code, at: int = 0) -> Value:
        """One of the mover's pieces, or of another's if the mover has none."""
        other = next(own for own in self.by_owner if own)
        return code.table((own or other)[at % len(own or other)] for own in self.by_owner)[code.mover]


def piece_groups(code: Code, rule_of: Sequence[Moves | None]) -> list[PieceGroup]:
    """The rules are by piece number."""
    found: dict[Moves, list[list[int]]] = {}
    for number, (rule, piece) in enumerate(zip(rule_of, code.setup.pieces, strict=True)):
        if rule is not None and piece.owner < code.setup.shared:
            found.setdefault(rule, [[] for _ in range(code.setup.shared)])[piece.owner].append(number)
    return [PieceGroup(rule, by_owner) for rule, by_owner in found.items()]


@dataclass(frozen=True)
class _Branch:
    """A move, what must be true or false of `(from)` for it to be offered, and the rules round it."""

    group: PieceGroup
    move: Moves
    guards: tuple[tuple[Condition, bool], ...] = ()
    within: tuple[Moves, ...] = ()

    def split(self) -> Iterator[_Branch]:
        move, heading = self.move, getattr(self.move, "direction", None)
        inner = replace(self, within=(*self.within, move))
        if isinstance(move, Concatenation):
            for part in move.parts():
                yield from replace(inner, move=part).split()
        elif isinstance(move, IfMoves):
            yield from inner._fork(move.condition, move.moves, move.otherwise)
        elif isinstance(move, PieceMove) and isinstance(heading, IfDirections):
            halves = (with_fields(move, direction=each) for each in (heading.then, heading.otherwise))
            yield from self._fork(heading.condition, *halves)
        else:
            yield self

    def _fork(self, condition: Condition, first: Moves, second: Moves | None) -> Iterator[_Branch]:
        for move, wanted in ((first, True), (second, False)):
            if move is not None:
                yield from replace(self, move=move, guards=(*self.guards, (condition, wanted))).split()

    def is_parallel(self, code: Code) -> bool:
        move, pieces = self.move, code.setup.pieces
        if not isinstance(move, PieceMove) or (move.from_ or From()).where not in (None, FromSite()):
            return False
        face_alike = all(len({pieces[what].facing for what in own}) <= 1 for own in self.group.by_owner)
        if not move.has_same_directions(code, face_alike):
            return False
        with code.aside():
            return move.parallel_moves(code, code.let(0), self.group.member(code)) is not None

    def open(self, code: Code, masks: MaskCache, pieces: Bits) -> tuple[OpenPaths, bool]:
        """And whether each is sure to be a move."""
        move = self.move
        assert isinstance(move, PieceMove)
        origins = ConditionMask.of(code, pieces) & masks.where(move.start.if_, "from")
        for condition, wanted in self.guards:
            passing = masks.where(condition, "from")
            origins &= passing if wanted else ~passing
        parallel = move.parallel_moves(code, code.let(0), self.group.member(code))
        assert parallel is not None
        return move.open_paths(masks, parallel, origins)

    def offer(self, code: Code, paths: OpenPaths, index: Value, sink: Sink) -> None:
        move, sites = self.move, paths[index]
        assert isinstance(move, PieceMove)
        for rule in (*self.within, move):
            sink = rule.with_consequence(code, sink)
        with code.bind(from_=sites[0], level=0), code.block() as refused:
            for condition, wanted in self.guards:
                refused.go_unless(condition.emit(code) if wanted else ~condition.emit(code))
            move.offer_path(code, sites, sink)


class BitboardMoves:
    """Moves that need little or no further test."""

    def __init__(self, code: Code, branches: Sequence[_Branch]) -> None:
        self._code, self._branches = code, branches

    @staticmethod
    def of(code: Code, given: Sequence[PieceGroup]) -> BitboardMoves | None:
        branches = [branch for group in given for branch in _Branch(group, group.rule).split()]
        fits = 0 < len(branches) <= _MOST_BRANCHES and all(branch.is_parallel(code) for branch in branches)
        return BitboardMoves(code, branches) if fits else None

    def candidates(self) -> Candidates:
        return concatenated(self._code, [Candidates(paths.count, offer) for paths, _, offer in self._open()])

    def probe(self, sink: Sink) -> None:
        for paths, exact, offer in self._open():
            probe_paths(self._code, paths, exact, offer, sink)

    def _open(self) -> Iterator[tuple[OpenPaths, bool, Callable[[Value, Sink], None]]]:
        code, masks = self._code, MaskCache(self._code)
        for group, branches in groupby(self._branches, lambda branch: branch.group):
            pieces = group.sites(code).settled()
            for branch in branches:
                paths, exact = branch.open(code, masks, pieces)
                yield paths, exact, partial(branch.offer, code, paths)
