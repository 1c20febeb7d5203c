"""Sets of small numbers as formulas over a few 64-bit words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, reduce
from itertools import pairwise, zip_longest
from operator import or_
from typing import TypeAlias

from engine.wasm import encoding as op
from engine.wasm.arrays import Packed
from engine.wasm.builder import Builder
from engine.wasm.value import FALSE, Int, Value, as_value, choose
from engine.wasm.wide import Long

WORD_BITS, _WORD_BYTES = 64, 8
_FULL = (1 << WORD_BITS) - 1

Word: TypeAlias = Long | int


def bits_of(numbers: Iterable[int]) -> int:
    return reduce(or_, (1 << number for number in numbers), 0)


@lru_cache(maxsize=4096)
def split(bits: int) -> tuple[int, ...]:
    return tuple(bits >> start & _FULL for start in range(0, bits.bit_length(), WORD_BITS))


class Bits:
    """Like a `Value`, it is worked out wherever it is used, until `settled`.

    `possible` has a bit for each number that may be a member. Words that are known fold away.
    """

    def __init__(self, builder: Builder, words: Iterable[Word], possible: int) -> None:
        self.builder, self.possible = builder, possible
        self.words = [word if room else 0 for word, room in zip(words, split(possible), strict=False)]

    @staticmethod
    def fixed(builder: Builder, bits: int) -> Bits:
        return Bits(builder, split(bits), bits)

    @staticmethod
    def load(builder: Builder, address: Int, offset: int, possible: int) -> Bits:
        starts = range(offset, offset + _WORD_BYTES * len(split(possible)), _WORD_BYTES)
        return Bits(builder, (Long.load(address, start) for start in starts), possible)

    @staticmethod
    def single(builder: Builder, number: Int, possible: int) -> Bits:
        """Just this number, if it is one of those `possible`."""
        number, count = builder.let(number), len(split(possible))
        words = (Long.of(number >> 6 == index) << number for index in range(count))
        return Bits(builder, words, (1 << WORD_BITS * count) - 1) & Bits.fixed(builder, possible)

    @property
    def word(self) -> Long:
        """The members below 64."""
        return Long.of(self.words[0] if self.words else 0)

    def settled(self) -> Bits:
        def settle(word: Word) -> Word:
            return word if isinstance(word, int) or _is_local(word) else self.builder.let_wide(word)

        return Bits(self.builder, map(settle, self.words), self.possible)

    def variable(self, possible: int) -> Bits:
        """A copy to `set` again, to any of those `possible`. Unlike a `Variable`, settling does not freeze it."""
        words = self.words + [0] * (len(split(possible)) - len(self.words))
        return Bits(self.builder, (self.builder.let_wide(Long.of(word)) for word in words), possible)

    def set(self, other: Bits) -> None:
        for local, word in zip(self.words, other.settled().words + [0] * len(self.words), strict=False):
            if isinstance(local, Long):
                self.builder.set_wide(local, Long.of(word))

    def add_to(self, address: Int, offset: int) -> None:
        """Sets its bits in words that are in memory."""
        for index, word in enumerate(self.words):
            if word != 0:
                start = offset + _WORD_BYTES * index
                self.builder.store_wide(address, start, Long.load(address, start) | word)

    def __and__(self, other: Bits) -> Bits:
        pairs = zip(self.words, other.words, split(self.possible), split(other.possible), strict=False)
        return Bits(self.builder, (_both(*pair) for pair in pairs), self.possible & other.possible)

    def __or__(self, other: Bits) -> Bits:
        words = (_either(*pair) for pair in zip_longest(self.words, other.words, fillvalue=0))
        return Bits(self.builder, words, self.possible | other.possible)

    def __sub__(self, other: Bits) -> Bits:
        """Without the members of the other."""
        pairs = zip_longest(self.words, other.words, fillvalue=0)
        return Bits(self.builder, (_both(kept, dropped ^ _FULL) for kept, dropped in pairs), self.possible)

    def only_if(self, condition: Value) -> Bits:
        if condition.constant is not None:
            return self if condition.constant else Bits.fixed(self.builder, 0)
        condition = self.builder.let(condition)
        return Bits(self.builder, (Long.of(word).if_else(condition, 0) for word in self.words), self.possible)

    def shifted(self, distance: int) -> Bits:
        """With `distance` added to each member. Those that become negative are dropped."""
        possible = self.possible << distance if distance >= 0 else self.possible >> -distance
        words = dict(enumerate(self.settled().words if len(self.words) > 1 else self.words))
        whole, part = divmod(distance, WORD_BITS)

        def word(index: int) -> Word:
            upper, lower = words.get(index - whole, 0), words.get(index - whole - 1, 0)
            if not part:
                return upper
            raised = upper << part & _FULL if isinstance(upper, int) else upper << part
            return _either(raised, lower >> WORD_BITS - part)

        return Bits(self.builder, map(word, range(len(split(possible)))), possible)

    def is_empty(self) -> Value:
        merged = reduce(_either, self.words or [0])
        return as_value(merged == 0) if isinstance(merged, int) else merged.is_zero()

    def count(self) -> Value:
        total = sum(word.bit_count() for word in self.words)
        return as_value(total).assume(0, self.possible.bit_count())

    def contains(self, number: Int) -> Value:
        if not self.words:
            return FALSE
        number = self.builder.let(number)
        word = self._word_where(lambda index: number >= WORD_BITS * index)
        return number.indexes(self.possible.bit_length()) & ((word >> number).low_half() & 1)

    @contextmanager
    def each(self) -> Iterator[Value]:
        """In rising order."""
        builder = self.builder
        queue = [builder.let_wide(Long.of(word)) for word in self.words or [0]]
        with builder.range(len(queue)) as index:
            with builder.loop() as done:
                done.go_if(queue[0].is_zero())
                member = builder.let(index * WORD_BITS + queue[0].lowest_bit())
                builder.set_wide(queue[0], queue[0] & queue[0] - 1)
                yield self._member(member)
            for earlier, later in pairwise(queue):
                builder.set_wide(earlier, later)

    def nth(self, index: Int) -> Value:
        """The member that has this many below it, in a set that is settled."""
        builder, index = self.builder, self.builder.let(index)
        below = [FALSE]
        for counted in self.words[:-1]:
            below.append(builder.let(below[-1] + counted.bit_count()))
        word = builder.let_wide(self._word_where(lambda at: index >= below[at]))
        start, left = FALSE, index
        for at in range(1, len(below)):
            start = builder.let(choose(index >= below[at], at * WORD_BITS, start))
            left = builder.let(choose(index >= below[at], index - below[at], left))
        for half in (32, 16, 8):
            if half < self.possible.bit_length():
                lower = builder.let(((word >> start) & (1 << half) - 1).bit_count())
                start = builder.let(choose(left >= lower, start + half, start))
                left = builder.let(choose(left >= lower, left - lower, left))
        byte = (word >> start).low_half() & 0xFF
        return self._member(builder.let(start + builder.table(_places_in_bytes())[byte * 8 + left]))

    def _member(self, number: Value) -> Value:
        lowest = (self.possible & -self.possible or 1).bit_length() - 1
        return number.assume(lowest, max(self.possible.bit_length() - 1, 0))

    def _word_where(self, reached: Callable[[int], Value]) -> Long:
        """The last word that is reached."""
        word = self.word
        for index in range(1, len(self.words)):
            word = Long.of(self.words[index]).if_else(reached(index), word)
        return word


class BitTable:
    """Constant sets, encoded once so that many modules can share the work."""

    def __init__(self, rows: Iterable[int]) -> None:
        listed = list(rows)
        self._possible = reduce(or_, listed, 0)
        self._stride = _WORD_BYTES * len(split(self._possible))
        self._data = b"".join(row.to_bytes(self._stride, "little") for row in listed)

    def row(self, builder: Builder, index: Value) -> Bits:
        address = builder.let(index * self._stride)
        return Bits.load(builder, address, builder.module.place(self._data), self._possible)


@cache
def _places_in_bytes() -> Packed:
    """For each byte, eight entries: the places of its bits, then padding."""
    return Packed(
        place for byte in range(256) for place in ([at for at in range(8) if byte >> at & 1] + [0] * 8)[:8]
    )


def _is_local(word: Long) -> bool:
    return word.code.startswith(op.LOCAL_GET) and all(byte & 0x80 for byte in word.code[1:-1])


def _both(first: Word, second: Word, first_room: int = _FULL, second_room: int = _FULL) -> Word:
    if isinstance(first, Long):
        if isinstance(second, Long):
            return first & second
        return 0 if not second & first_room else first & second if first_room & ~second else first
    return first & second if isinstance(second, int) else _both(second, first, second_room, first_room)


def _either(first: Word, second: Word) -> Word:
    if isinstance(first, Long):
        return first if second == 0 else first | second
    return first | second if isinstance(second, int) else _either(second, first)
