"""The sites of one kind: what stands on them, and tables of their geometry."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from engine.board import Board, SiteKind
from engine.machine.core import stacks
from engine.machine.core.codegen import CodeGen
from engine.machine.state import COUNT, OFF, PIECE_STATE, WHAT, WHO, Field, Trait, per_slot
from engine.wasm import U8, Array, Int, Packed, PackedRows, Rows, Value, as_value, choose

T = TypeVar("T")

COVERED = per_slot("covered", U8)
"""Whether a large piece reaches over a site. In a game with counts, the site has a count of 1 instead."""

_MAX_REMEMBERED = 256
_remembered: WeakKeyDictionary[Board, dict[Hashable, Any]] = WeakKeyDictionary()


class SiteView:
    """Of the board's default kind, if none is given.

    Any number may be given as a site: one that does not exist holds nothing, and is not empty either.
    """

    def __init__(self, code: CodeGen, kind: SiteKind | None = None) -> None:
        self.code, self.kind = code, kind or code.setup.board.kind
        self.board = code.setup.board.view(self.kind)
        self.size = len(self.board)

    def on_board(self, site: Int) -> Value:
        return as_value(site).indexes(self.size)

    def in_hand(self, site: Int) -> Value:
        hands = self.code.setup.hand_sites
        if self.kind not in (SiteKind.Cell, self.code.setup.board.kind):
            return as_value(False)
        return (as_value(site) - hands.start).indexes(len(hands))

    def exists(self, site: Int) -> Value:
        site = self.code.let(site)
        return self.on_board(site) | self.in_hand(site)

    def narrow(self, site: Value) -> Value:
        """A site that the caller has found to be on the board."""
        return site.assume(0, self.size - 1)

    def slot(self, site: Int) -> Value:
        setup, site = self.code.setup, as_value(site)
        if site.constant is not None and site.constant >= setup.nowhere:
            self.code.warn(f"site {site.constant} is not on the board")
        if self.kind is setup.board.kind:
            found = choose(site.indexes(setup.hand_sites.stop), site, setup.nowhere)
        elif self.kind not in setup.slots:  # No rule names this kind, so nothing is ever put on it.
            found = choose(self.in_hand(site), site, setup.nowhere)
        else:
            elsewhere = choose(self.in_hand(site), site, setup.nowhere)
            found = choose(self.on_board(site), site + setup.slots[self.kind].start, elsewhere)
        return found.assume(0, setup.nowhere)

    def read(self, field: Field, site: Int, level: Int = OFF) -> Value:
        """`WHAT` or one of `ATTRIBUTES`: of the top piece, or of the piece at a level, or 0 if there is none."""
        code, level = self.code, as_value(level)
        top = code[field][self.slot(site)]
        if not code.setup.stacks or level.high < 0:
            return top
        level = code.let(level)
        pooled = code[stacks.POOLED[field]]
        return choose(level < 0, top, pooled[stacks.node_at(code, self.slot(site), level)])

    def what(self, site: Int, level: Int = OFF) -> Value:
        return self.read(WHAT, site, level)

    def who(self, site: Int, level: Int = OFF) -> Value:
        if self.code.setup.stacks and as_value(level).high >= 0:
            return owner_of(self.code, self.what(site, level))
        return self.code[WHO][self.slot(site)]

    def state(self, site: Int, level: Int = OFF) -> Value:
        return self.read(PIECE_STATE, site, level)

    def count(self, site: Int) -> Value:
        """For a stack, its height."""
        return count_in(self.code, self.slot(site))

    def height(self, site: Int) -> Value:
        """A flat site that is occupied has one level."""
        return self.count(site) if self.code.setup.stacks else self.count(site) != 0

    def is_empty(self, site: Int) -> Value:
        site = self.code.let(site)
        return self.exists(site) & ~self.count(site)

    def remember(self, key: Hashable, build: Callable[[], T]) -> T:
        """Works something out from the board once, for all the games that share it."""
        known = _remembered.setdefault(self.board, {})
        if key not in known:
            if len(known) >= _MAX_REMEMBERED:
                del known[next(iter(known))]
            known[key] = build()
        found: T = known[key]
        return found

    def derived(self, build: Callable[..., T], *arguments: Hashable) -> T:
        """Remembers what a function gives for the board and these arguments."""
        return self.remember((build, *arguments), partial(build, self.board, *arguments))

    def table(self, key: Hashable, build: Callable[[], Iterable[int]]) -> Array:
        return self.code.table(self.remember(("table", key), lambda: Packed(build())))

    def site_rows(self, key: Hashable, row_of: Callable[[int], Sequence[int]]) -> Rows:
        """A row for each site of the board."""
        return self.rows(key, lambda: map(row_of, range(self.size)))

    def rows(self, key: Hashable, build: Callable[[], Iterable[Sequence[int]]]) -> Rows:
        return Rows(self.code, self.remember(("rows", key), lambda: PackedRows(build())))


def owner_of(code: CodeGen, what: Int) -> Value:
    return code.table(piece.owner for piece in code.setup.pieces)[what]


def count_in(code: CodeGen, slot: Int) -> Value:
    if Trait.COUNTS in code.setup.traits:
        return code[COUNT][slot]
    return (code[WHAT][slot] | (code[COVERED][slot] if code.setup.has_large_pieces else 0)) != 0


@contextmanager
def each_stacked_piece(view: SiteView, site: Value) -> Iterator[tuple[Value, Value]]:
    """Each level and its piece, from the top down, in a game with stacks."""
    code = view.code
    height = code.let(view.count(site))
    node = code.variable(code[stacks.TOP][view.slot(site)], 0, stacks.MOST_PIECES)
    with code.range(height) as depth:
        what = code.let(code[stacks.POOLED[WHAT]][node])
        node.set(code[stacks.BELOW][node])
        yield code.let(height - 1 - depth), what
