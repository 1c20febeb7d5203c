"""The search trees of one game, a tree for each seat, in a flat arena."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager

from engine.agents.agent_code import AgentCode
from engine.machine import WORD, memory_map
from engine.wasm import (
    HIGHEST,
    VECTOR_BYTES,
    Array,
    Float,
    Int,
    Long,
    Value,
    as_value,
    choose,
    minimum,
    round_up,
)
from engine.wasm.vectors import LANES

MEAN, UNCERTAINTY, VISITS, MOVE, OUTCOME, CHILDREN = range(0, 6 * VECTOR_BYTES, VECTOR_BYTES)
"""Where a node's parts are. Nodes lie in groups of four, part by part, so that one vector holds four means."""
_GROUP = CHILDREN + VECTOR_BYTES
EXPLORATION_WEIGHT, _SIZE, _KEY, _NEXT, _WIDTH, _PICKS, _CHOOSER, _OPEN, _ASSURED, _MOVES, _POSITION = range(
    0, 11 * WORD, WORD
)
"""Where a brood's parts are. A node's promise is its mean, plus its doubt times its brood's curiosity."""
_HEADER = round_up(_POSITION + WORD, VECTOR_BYTES)
UNPROVEN = 2
_LARGEST_KEPT_POSITION = 2048
"""Beyond this, storing a position costs more than playing the moves that lead to it."""


class TreeNode:
    """A move, and how it has fared for whoever chose it."""

    def __init__(self, table: AgentCode, address: Value) -> None:
        self.address = table.let(address)
        self.visits = table.at(self.address, VISITS)
        self.move = table.at(self.address, MOVE)
        """How far into the list of legal moves its record is."""
        self.outcome = table.at(self.address, OUTCOME)
        """1, 0 or -1 for whoever chose it, or `UNPROVEN`."""
        self.brood = table.at(self.address, CHILDREN)
        """The first of its broods, or 0. It has one for each list of moves that chance has dealt after it."""


class Children:
    """One block that can be moved whole: a header, a node for each legal move, their records, and the position."""

    def __init__(self, table: AgentCode, address: Value) -> None:
        self._table, self.address = table, table.let(address)
        self.size, self.key, self.next, self.width, self.chooser, self._moves, self._position = (
            table.at(self.address, part) for part in (_SIZE, _KEY, _NEXT, _WIDTH, _CHOOSER, _MOVES, _POSITION)
        )
        self.picks = table.at(self.address, _PICKS)
        """How often a node has been chosen. The first `width` choices are each of a new one."""
        self.unproven = table.at(self.address, _OPEN)
        self.assured = table.at(self.address, _ASSURED)
        """The best outcome among the proven nodes, and -1 while there are none."""

    @staticmethod
    def of_listed_moves(table: AgentCode, width: Value, listed: Value) -> Children:
        """For the present position, whose moves fill `listed` bytes of the game's arena."""
        moves = table.let(_HEADER + (width + LANES - 1) // LANES * _GROUP)
        position = table.let(moves + (listed + (VECTOR_BYTES - 1) & -VECTOR_BYTES))
        room = table.position_size()
        # With chance, a node stands for many positions.
        kept = table.let(~table.has_chance & (room <= _LARGEST_KEPT_POSITION))
        size = table.let(position + room * kept)
        brood = Children(table, table.allocate(size))
        brood.size.set(size)
        brood.width.set(width)
        brood.picks.set(0)
        brood.unproven.set(width)
        brood.assured.set(-1)
        brood.chooser.set(table.seat_to_move)
        brood._moves.set(moves)
        brood._position.set(position * kept)
        table.copy(brood.address + moves, memory_map.ARENA, listed)
        with table.when(kept):
            table.rules("save", brood.position)
        last_group = table.let(brood.address + moves - _GROUP)
        for spare in range(WORD, VECTOR_BYTES, WORD):
            table.store_wide(last_group, MEAN + spare, Float.of(-math.inf))
            table.store_wide(last_group, UNCERTAINTY + spare, Float.of(0.0))
        move = table.variable(0)
        with table.range(width) as index:
            brood[index].move.set(move)
            move.add(table.record_size(move + memory_map.ARENA))
        return brood

    def __getitem__(self, index: Int) -> TreeNode:
        index = self._table.let(index).assume(0, HIGHEST)
        return TreeNode(self._table, self.address + _HEADER + index // LANES * _GROUP + index % LANES * WORD)

    @property
    def solved(self) -> Value:
        return (self.assured.value == 1) | (self.unproven.value == 0)

    @property
    def has_position(self) -> Value:
        return self._position.value != 0

    @property
    def position(self) -> Value:
        """Only if it `has_position`."""
        return self.address + self._position.value

    def record(self, move: Value) -> Value:
        return self.address + self._moves.value + move

    def new_node(self, index: Value, wanted: Int = -1) -> TreeNode:
        """Gives the first unused node an untried move: that at the place `wanted`, or else a random one."""
        table = self._table
        drawn = index + table.random_below(self.width.value - index)
        node, other = self[index], self[choose(as_value(wanted) < 0, drawn, wanted)]
        move = table.let(other.move.value)
        other.move.set(node.move.value)
        node.move.set(move)
        node.visits.set(0)
        node.outcome.set(UNPROVEN)
        node.brood.set(0)
        table.store_wide(node.address, MEAN, Float.of(0.0))
        return node

    @contextmanager
    def each_tried(self) -> Iterator[TreeNode]:
        table = self._table
        with table.range(minimum(self.picks.value, self.width.value)) as index:
            yield self[index]

    @contextmanager
    def each_group(self) -> Iterator[Value]:
        """The address of every fourth node. Spare lanes have the worst possible mean, and no doubt."""
        table = self._table
        group, end = table.variable(self.address + _HEADER), table.let(self.address + self._moves.value)
        with table.loop() as done:
            yield group
            group.add(_GROUP)
            done.go_if(group == end)


def children_here(table: AgentCode, link: Array) -> Children:
    """The brood for the present position among those that `link` leads to, made if it is new."""
    found = table.variable(link.value)
    with table.when(table.has_chance | (found == 0)):
        width, listed = table.list_moves(), table.moves_size()
        key = table.let(table.pick(table.has_chance, lambda: _digest(table, listed), lambda: 0))
        with table.loop() as done:
            done.go_unless(found)
            done.go_if(Children(table, found).key.value == key)
            found.set(Children(table, found).next.value)
        with table.when(~found):
            brood = Children.of_listed_moves(table, width, listed)
            brood.key.set(key)
            brood.next.set(link.value)
            link.set(brood.address)
            found.set(brood.address)
    return Children(table, found)


class Forest:
    """Seats share no tree, or a weak agent would profit from a strong one's search."""

    def __init__(self, table: AgentCode) -> None:
        """It takes all the memory that is still free."""
        self._table = table
        self._roots = table.at(table.allocate((table.players + 1) * WORD))
        table.allocate(-table.free & VECTOR_BYTES - 1)
        self._floor = table.let(table.free)

    @property
    def size(self) -> Value:
        return self._table.free - self._floor

    def root(self, seat: Value) -> Array:
        return self._roots.shifted(seat)

    def clear(self) -> None:
        with self._each_root() as root:
            root.set(0)
        self._table.free.set(self._floor)

    def follow(self, move: Value) -> None:
        """Keeps what lies beyond a move that has been played. With chance that would give sealed choices away."""
        table = self._table
        with self._each_root() as root, table.when(root.value != 0):
            brood = Children(table, root.value)
            root.set(0)
            with (
                table.when(~table.has_chance),
                brood.each_tried() as node,
                table.when(node.move.value == move),
            ):
                root.set(node.brood.value)

    def compact(self) -> None:
        """Frees all that no root leads to, by Cheney's method: the copies are their own queue."""
        table = self._table
        start = table.let(table.free)

        def rescue(link: Array) -> None:
            with table.when(link.value != 0):
                brood = Children(table, link.value)
                copy = table.allocate(brood.size.value)
                table.copy(copy, brood.address, brood.size.value)
                link.set(copy - start + self._floor)

        with self._each_root() as root:
            rescue(root)
        scanned = table.variable(start)
        with table.loop() as done:
            done.go_if(scanned == table.free)
            brood = Children(table, scanned)
            with brood.each_tried() as node:
                rescue(node.brood)
            scanned.add(brood.size.value)
        table.copy(self._floor, start, scanned - start)
        table.free.set(self._floor + scanned - start)

    @contextmanager
    def _each_root(self) -> Iterator[Array]:
        with self._table.range(self._table.players + 1) as seat:
            yield self.root(seat)


def _digest(table: AgentCode, size: Value) -> Value:
    """A hash of the mover and the listed moves."""
    digest = table.let_wide(Long.of(table.seat_to_move))
    with table.range(size // WORD) as index:
        mixed = table.let_wide((digest ^ table.at(memory_map.ARENA)[index]) * 0x9E3779B97F4A7C15)
        table.set_wide(digest, mixed ^ (mixed >> 32))
    return digest.low_half()
