"""The groups among the sites of a bitboard, at a cost that goes with the pieces and not with the board."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.board import Board, Direction
from engine.machine.core import SiteView
from engine.machine.geometry.flood import two_way_steps
from engine.machine.sites import bitboards
from engine.wasm import FALSE, WORD_BITS, Bits, BitTable, Long, Value, bits_of, choose


@dataclass(frozen=True, eq=False)
class BitGroups:
    view: SiteView
    neighbours: BitTable

    @staticmethod
    def of(view: SiteView, direction: Direction) -> BitGroups | None:
        """None where the board is too large, or a step cannot be retraced, so that groups can overlap."""
        if not bitboards.covers(view):
            return None
        table = view.derived(_tabulate, direction)
        return None if table is None else BitGroups(view, table)

    @contextmanager
    def each_size(self, members: Bits, starts: Bits) -> Iterator[Value]:
        """Of each group of members that has one of `starts`, in the order of those. Both must be settled."""
        code, board = self.view.code, bitboards.whole_board(self.view)
        left = (members & Bits.fixed(code, board)).variable(board)
        with code.loop() as done:
            done.go_if((left & starts).is_empty())
            site, size = code.variable(_lowest(left & starts)), code.variable(1, 1, self.view.size)
            left.set(left - Bits.single(code, site, board))
            waiting = Bits.fixed(code, 0).variable(board)
            with code.loop() as complete:
                reached = (self.neighbours.row(code, site) & left).settled()
                left.set(left - reached)
                waiting.set(waiting | reached)
                complete.go_if(waiting.is_empty())
                site.set(_lowest(waiting))
                waiting.set(waiting - Bits.single(code, site, board))
                size.add()
            yield code.let(size)


def _lowest(bits: Bits) -> Value:
    """For a set that is not empty."""
    found = None
    for index, word in reversed(list(enumerate(map(Long.of, bits.words)))):
        own = index * WORD_BITS + word.lowest_bit()
        found = own if found is None else choose(word.is_zero(), found, own)
    return FALSE if found is None else found


def _tabulate(board: Board, direction: Direction) -> BitTable | None:
    steps = two_way_steps(board, direction)
    return None if steps is None else BitTable(map(bits_of, steps))
