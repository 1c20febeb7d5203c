"""The board's straight lines as rows of bits, kept up as pieces come and go, so that a few shifts find a run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_
from typing import TypeVar

from engine.board import Board, Direction
from engine.machine.core import CodeGen, SiteView, SlotContents
from engine.machine.geometry.lines import halves
from engine.machine.state import Event, Field, FieldShape, Liveness
from engine.wasm import I32, Array, Packed, Value, round_up
from engine.wasm.vectors import LANES, Quad

_WORD_BITS = 31
"""The sign bit is left clear, since shifts copy it."""
_MOST_WORDS_A_SITE = 6
_MOST_WORDS = 256
_SHORTEST_SHARED = 3
"""Tests for this length and more share one field, which leaves out shorter lines."""


_Bits = TypeVar("_Bits", Value, Quad)


@dataclass(frozen=True, eq=False)
class _Column:
    """For each site, one of the words that it is in, and its bits there. These may be none."""

    word: Packed
    bits: Packed

    def flip(self, view: SiteView, site: Value, sorts: Sequence[Array]) -> None:
        code = view.code
        word, bits = (code.let(code.table(part)[site]) for part in (self.word, self.bits))
        for words in sorts:
            words[word] ^= bits

    def runs(self, view: SiteView, site: Value, words: Array, length: int, exact: bool) -> Value:
        code = view.code
        starts = _starts(code.let(words[code.table(self.word)[site]]), length, exact, code.let)
        near = view.table(("run starts", self, length), partial(_near, self.bits.numbers, length))
        return starts & near[site]


@dataclass(frozen=True, eq=False)
class _Block:
    """Each site's bits in four words that lie together. On a small board this beats finding the right words."""

    first: int
    bits: Packed

    def flip(self, view: SiteView, site: Value, sorts: Sequence[Array]) -> None:
        bits = view.code.let_wide(self._row(view.code, self.bits, site))
        for words in sorts:
            (Quad.at(words, self.first) ^ bits).store(words, self.first)

    def runs(self, view: SiteView, site: Value, words: Array, length: int, exact: bool) -> Quad:
        code = view.code
        starts = _starts(code.let_wide(Quad.at(words, self.first)), length, exact, code.let_wide)
        near = view.remember(("run starts", self, length), lambda: _words(_near(self.bits.numbers, length)))
        return starts & self._row(code, near, site)

    @staticmethod
    def _row(code: CodeGen, bits: Packed, site: Value) -> Quad:
        return Quad.at(code.table(bits).shifted(site * LANES))


@dataclass(frozen=True, eq=False)
class _Packing:
    """Whole lines side by side in words, with a clear bit between them."""

    full: Sequence[int]
    columns: Sequence[_Column] = ()
    blocks: Sequence[_Block] = ()


@dataclass(frozen=True, eq=False)
class LineBits:
    """A set of words for each sort of piece. `sorts` gives the sort of each piece number."""

    view: SiteView
    packing: _Packing
    sorts: tuple[int, ...]
    field: Field

    @staticmethod
    def of(view: SiteView, direction: Direction, length: int, by_owner: bool) -> LineBits | None:
        """None where lines fork, close on themselves or are very long, or the state would grow too much."""
        setup, shortest = view.code.setup, min(length, _SHORTEST_SHARED)
        if view.kind is not setup.board.kind:
            return None
        packing = view.derived(_pack, direction, shortest)
        owners = sorted({piece.owner for piece in setup.pieces[1:]})
        sorts = tuple(range(len(setup.pieces)))
        if by_owner:
            sorts = (0, *(1 + owners.index(piece.owner) for piece in setup.pieces[1:]))
        if packing is None or len(packing.full) * (max(sorts) + 1) > _MOST_WORDS:
            return None
        field = view.remember(("line bits", packing, sorts), lambda: _field(packing, sorts))
        return LineBits(view, packing, sorts, field)

    def has_run(self, pivot: Value, what: Value, length: int, exact: bool) -> Value:
        """Whether a site on the board, which holds `what`, is in a run of its sort."""
        code, packing = self.view.code, self.packing
        asked = self.view, pivot, _words_of(code, self.field, packing, self.sorts, what), length, exact
        if packing.blocks:
            return code.let(reduce(or_, (block.runs(*asked) for block in packing.blocks)).has_any_bit())
        return code.let(reduce(or_, (column.runs(*asked) for column in packing.columns)) != 0)


def _starts(bits: _Bits, length: int, exact: bool, settle: Callable[[_Bits], _Bits]) -> _Bits:
    """The lowest bit of each run."""
    starts, covered = bits, 1
    while covered < length:
        more = min(covered, length - covered)
        starts, covered = settle(starts & starts >> more), covered + more
    return starts ^ starts & (bits >> length | bits << 1) if exact else starts


def _near(bits: Sequence[int], length: int) -> list[int]:
    """Where a run that covers one of these bits could start."""
    near = list(bits)
    for _ in range(length - 1):
        near = [word | word >> 1 for word in near]
    return near


def _words_of(code: CodeGen, field: Field, packing: _Packing, sorts: tuple[int, ...], what: Value) -> Array:
    sort = what if sorts == tuple(range(len(sorts))) else code.table(sorts)[what]
    return code[field].shifted(sort * len(packing.full))


def _field(packing: _Packing, sorts: tuple[int, ...]) -> Field:
    def flip(code: CodeGen, slot: Value, before: SlotContents, after: SlotContents) -> None:
        with code.when(slot < len(code.setup.board)):
            changed = [_words_of(code, field, packing, sorts, held.what) for held in (before, after)]
            for part in packing.blocks or packing.columns:
                part.flip(SiteView(code), slot, changed)

    initial = [*packing.full, *[0] * len(packing.full) * max(sorts)]
    field = Field(
        "line bits", lambda _: FieldShape(I32, initial), {Event.SLOT_CHANGED: flip}, liveness=Liveness.NEVER
    )
    return field


def _whole_lines(board: Board, direction: Direction, shortest: int) -> list[tuple[int, ...]] | None:
    """None unless every site of a line sees that same line."""
    seen_from: dict[tuple[int, ...], set[int]] = {}
    for site in range(len(board)):
        for ahead, behind in halves(board, site, direction):
            line = (*reversed(behind), site, *ahead)
            if len(line) >= shortest:
                seen_from.setdefault(min(line, line[::-1]), set()).add(site)
    agreed = all(len(line) == len(sites) <= _WORD_BITS for line, sites in seen_from.items())
    return list(seen_from) if agreed else None


def _pack(board: Board, direction: Direction, shortest: int) -> _Packing | None:
    lines = _whole_lines(board, direction, shortest)
    if not lines:
        return None
    full: list[int] = []
    places: list[dict[int, int]] = [{} for _ in range(len(board))]
    for line in sorted(lines, key=len, reverse=True):
        roomy = (at for at, bits in enumerate(full) if bits.bit_length() + len(line) < _WORD_BITS)
        word = next(roomy, len(full))
        if word == len(full):
            full.append(0)
        for place, site in enumerate(line, full[word].bit_length() + 1 if full[word] else 0):
            full[word] |= 1 << place
            places[site][word] = places[site].get(word, 0) | 1 << place
    width = max(map(len, places))
    if width > _MOST_WORDS_A_SITE:
        return None
    if 1 < len(full) <= LANES * width:
        return _in_blocks(full, places)
    rows = [[*own.items(), *[(0, 0)] * (width - len(own))] for own in places]
    columns = (zip(*column, strict=True) for column in zip(*rows, strict=True))
    return _Packing(full, [_Column(Packed(words), Packed(bits)) for words, bits in columns])


def _in_blocks(full: list[int], places: list[dict[int, int]]) -> _Packing:
    size = round_up(len(full), LANES)
    blocks = [
        _Block(first, _words(own.get(first + lane, 0) for own in places for lane in range(LANES)))
        for first in range(0, size, LANES)
    ]
    return _Packing(full + [0] * (size - len(full)), blocks=blocks)


def _words(numbers: Iterable[int]) -> Packed:
    """A last entry that only a whole word can hold keeps the others from being stored more narrowly."""
    return Packed([*numbers, I32.high])
