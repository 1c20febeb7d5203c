"""The mover's pieces as bitboards, and all their steps, hops and leaps found at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import groupby
from operator import or_

from engine import ir
from engine.ir import Compiler, Effects
from engine.machine import Candidates, Sink, Sites, bitboards
from engine.machine.sites import BitSites
from engine.machine.sites.bitboards import Among
from engine.machine.state.fields import WHAT
from engine.optimiser.masks import ConditionMask, MaskCache, can_mask, names_site
from engine.optimiser.shapes import wrapped
from engine.optimiser.short_moves import OpenMoves, Short, ShortHops, parallel_moves
from engine.wasm import Bits, Value

_MOST_BRANCHES = 8


@dataclass(frozen=True, eq=False)
class PieceGroup:
    """The pieces that move by one rule."""

    rule: ir.Moves
    by_owner: Sequence[Sequence[int]]

    def sites(self, code: Compiler) -> Bits:
        """Those of the mover's."""
        members = tuple(self.member(code, at) for at in range(max(map(len, self.by_owner))))
        mask = bitboards.passing(code.on(), bitboards.Among(WHAT, members))
        assert mask is not None
        present = code.table(bool(own) for own in self.by_owner)[code.mover]
        return mask(bitboards.whole_board(code.on())).only_if(present)

    def member(self, code: Compiler, at: int = 0) -> Value:
        """One of the mover's pieces, or of another's if the mover has none."""
        other = next(own for own in self.by_owner if own)
        return code.table((own or other)[at % len(own or other)] for own in self.by_owner)[code.mover]


def is_plain(loop: ir.ForPieces) -> bool:
    """Whether these are just the mover's pieces, as the board shows them."""
    return loop.of_mover and loop.on_board and loop.order is ir.Order.BY_SITE


def piece_groups(code: Compiler, loop: ir.ForPieces) -> list[PieceGroup]:
    """Empty unless their sites are known as masks."""
    found: dict[ir.Moves, list[list[int]]] = {}
    for number, (rule, piece) in enumerate(zip(loop.rules, code.setup.pieces, strict=True)):
        if rule is not None and piece.owner < code.setup.shared:
            found.setdefault(rule, [[] for _ in range(code.setup.shared)])[piece.owner].append(number)
    return [PieceGroup(*group) for group in found.items()] if is_plain(loop) and can_mask(code) else []


def skip_other_sites(code: Compiler, loop: ir.ForPieces) -> ir.ForPieces | None:
    """Leaves out of a loop the sites that have none of its pieces."""
    groups = piece_groups(code, loop)
    if loop.order is not ir.Order.BY_SITE or code.setup.other_kinds:
        return None

    def likely() -> Sites:
        if groups:
            return BitSites(code, reduce(or_, (group.sites(code) for group in groups)))
        slots, view, mask = loop.slots(code), code.on(), None
        shows_owner = not code.setup.stacks or code.constant_of(loop.only_top)
        if shows_owner and loop.owner is not None and Effects.CHANCE not in loop.owner.effects:
            mask = bitboards.passing(view, Among(WHAT, (loop.owner(code),), of_owner=True))
        mask = mask or bitboards.passing(view, ~Among(WHAT, (0,)))
        if mask is None or not slots.has_bits:
            return slots
        bits = slots.bits()
        return BitSites(code, bits & mask(bits.possible))

    return replace(loop, slots=ir.Primitive("sites of the pieces", likely))


@dataclass(frozen=True)
class _Branch:
    """One of a piece's moves, and the nodes round it."""

    group: PieceGroup
    around: tuple[ir.Scope | ir.Amend, ...]
    move: Short

    def is_parallel(self, code: Compiler) -> bool:
        pieces = code.setup.pieces
        face_alike = all(len({pieces[what].facing for what in own}) <= 1 for own in self.group.by_owner)
        if not self.move.are_alike(face_alike):
            return False
        with code.rehearsal():
            return parallel_moves(code, self.move, code.let(0), self.group.member(code)) is not None

    def open(self, code: Compiler, masks: MaskCache, pieces: Bits) -> tuple[OpenMoves, Candidates]:
        origins = ConditionMask.of(code, pieces)
        for wrapper in self.around:
            if isinstance(wrapper, ir.When):
                origins &= masks.where(wrapper.test, "from")
        lanes = parallel_moves(code, self.move, code.let(0), self.group.member(code))
        assert lanes is not None
        found = OpenMoves.of(code, self.move, masks, lanes, origins)

        def offer(index: Value, sink: Sink) -> None:
            sites = found.paths[index]
            path = ir.Generate(f"{self.move.label}, of all pieces at once", partial(found.try_path, sites))
            with code.bind(from_=sites[0], level=0):
                wrapped(list(self.around), path)(code, sink)

        return found, Candidates(found.paths.count, offer)


def _split(
    code: Compiler, group: PieceGroup, moves: ir.Moves, around: tuple[ir.Scope | ir.Amend, ...]
) -> Iterator[_Branch | None]:
    """None for a part that is no short move from the piece's own site."""
    if isinstance(moves, ir.Steps | ir.Hops) and isinstance(ways := moves.ways, ir.EitherWay):
        moves = ir.Branch(ways.test, replace(moves, ways=ways.then), replace(moves, ways=ways.otherwise))
    elif isinstance(moves, ir.Hops):
        with code.bind(from_=code.unset_variable(), level=0):
            moves = moves.improved(code)
    match moves:
        case ir.Concat():
            for part in moves.moves:
                yield from _split(code, group, part, around)
        case ir.Branch():
            for test, part in ((moves.test, moves.then), (ir.Not(moves.test), moves.otherwise)):
                yield from _split(code, group, ir.When(part, test), around)
        case ir.Leaving() if not names_site(moves.origin, ["from"]):
            yield None
        case ir.Amend() | ir.When() | ir.Leaving():
            yield from _split(code, group, moves.body, (*around, moves))
        case ir.ShortMoves() | ShortHops():
            yield _Branch(group, around, moves)
        case _:
            yield None


@dataclass(frozen=True)
class ParallelPieces:
    """Moves that need little or no further test."""

    code: Compiler
    branches: Sequence[_Branch]

    @staticmethod
    def of(code: Compiler, groups: Sequence[PieceGroup]) -> ParallelPieces | None:
        branches = list[_Branch]()
        for group in groups:
            with code.rehearsal():
                for branch in _split(code, group, group.rule, ()):
                    if branch is None or len(branches) == _MOST_BRANCHES or not branch.is_parallel(code):
                        return None
                    branches.append(branch)
        return ParallelPieces(code, branches) if branches else None

    def open(self) -> Iterator[tuple[OpenMoves, Candidates]]:
        masks = MaskCache(self.code)
        for group, branches in groupby(self.branches, lambda branch: branch.group):
            pieces = group.sites(self.code).settled()
            for branch in branches:
                yield branch.open(self.code, masks, pieces)
