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
"""Where the parts of `Children` are. A node's priority is its mean, plus its uncertainty times their weight."""
_HEADER = round_up(_POSITION + WORD, VECTOR_BYTES)
UNPROVEN = 2
_LARGEST_KEPT_POSITION = 2048
"""Beyond this, storing a position costs more than playing the moves that lead to it."""


class TreeNode:
    """A move, and how it has fared for whoever chose it."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self.address = code.let(address)
        self.visits = code.at(self.address, VISITS)
        self.move = code.at(self.address, MOVE)
        """How far into the list of legal moves its record is."""
        self.outcome = code.at(self.address, OUTCOME)
        """1, 0 or -1 for whoever chose it, or `UNPROVEN`."""
        self.children = code.at(self.address, CHILDREN)
        """Its first `Children`, or 0. It has some for each list of moves that chance has dealt after it."""


class Children:
    """One block that can be moved whole: a header, a node for each legal move, their records, and the position."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self.address = code, code.let(address)
        self.size, self.key, self.next, self.width, self.chooser, self._moves, self._position = (
            code.at(self.address, part) for part in (_SIZE, _KEY, _NEXT, _WIDTH, _CHOOSER, _MOVES, _POSITION)
        )
        self.picks = code.at(self.address, _PICKS)
        """How often a node has been chosen. The first `width` choices are each of a new one."""
        self.unproven = code.at(self.address, _OPEN)
        self.assured = code.at(self.address, _ASSURED)
        """The best outcome among the proven nodes, and -1 while there are none."""

    @staticmethod
    def of_listed_moves(code: AgentCode, width: Value, listed: Value) -> Children:
        """For the present position, whose moves fill `listed` bytes of the game's arena."""
        moves = code.let(_HEADER + (width + LANES - 1) // LANES * _GROUP)
        position = code.let(moves + (listed + (VECTOR_BYTES - 1) & -VECTOR_BYTES))
        room = code.position_size()
        # With chance, a node stands for many positions.
        kept = code.let(~code.has_chance & (room <= _LARGEST_KEPT_POSITION))
        size = code.let(position + room * kept)
        children = Children(code, code.allocate(size))
        children.size.set(size)
        children.width.set(width)
        children.picks.set(0)
        children.unproven.set(width)
        children.assured.set(-1)
        children.chooser.set(code.seat_to_move)
        children._moves.set(moves)
        children._position.set(position * kept)
        code.copy(children.address + moves, memory_map.ARENA, listed)
        with code.when(kept):
            code.rules("save", children.position)
        last_group = code.let(children.address + moves - _GROUP)
        for spare in range(WORD, VECTOR_BYTES, WORD):
            code.store_wide(last_group, MEAN + spare, Float.of(-math.inf))
            code.store_wide(last_group, UNCERTAINTY + spare, Float.of(0.0))
        move = code.variable(0)
        with code.range(width) as index:
            children[index].move.set(move)
            move.add(code.record_size(move + memory_map.ARENA))
        return children

    def __getitem__(self, index: Int) -> TreeNode:
        index = self._code.let(index).assume(0, HIGHEST)
        return TreeNode(self._code, self.address + _HEADER + index // LANES * _GROUP + index % LANES * WORD)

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
        code = self._code
        drawn = index + code.random_below(self.width.value - index)
        node, other = self[index], self[choose(as_value(wanted) < 0, drawn, wanted)]
        move = code.let(other.move.value)
        other.move.set(node.move.value)
        node.move.set(move)
        node.visits.set(0)
        node.outcome.set(UNPROVEN)
        node.children.set(0)
        code.store_wide(node.address, MEAN, Float.of(0.0))
        return node

    @contextmanager
    def each_tried(self) -> Iterator[TreeNode]:
        code = self._code
        with code.range(minimum(self.picks.value, self.width.value)) as index:
            yield self[index]

    @contextmanager
    def each_group(self) -> Iterator[Value]:
        """The address of every fourth node. Spare lanes have the worst possible mean, and no uncertainty."""
        code = self._code
        group, end = code.variable(self.address + _HEADER), code.let(self.address + self._moves.value)
        with code.loop() as done:
            yield group
            group.add(_GROUP)
            done.go_if(group == end)


def children_here(code: AgentCode, link: Array) -> Children:
    """The children for the present position among those that `link` leads to, made if they are new."""
    found = code.variable(link.value)
    with code.when(code.has_chance | (found == 0)):
        width, listed = code.list_moves(), code.moves_size()
        key = code.let(code.pick(code.has_chance, lambda: digest(code, listed), lambda: 0))
        with code.loop() as done:
            done.go_unless(found)
            done.go_if(Children(code, found).key.value == key)
            found.set(Children(code, found).next.value)
        with code.when(~found):
            children = Children.of_listed_moves(code, width, listed)
            children.key.set(key)
            children.next.set(link.value)
            link.set(children.address)
            found.set(children.address)
    return Children(code, found)


class Forest:
    """Seats share no tree, or a weak agent would profit from a strong one's search."""

    def __init__(self, code: AgentCode) -> None:
        self._code = code
        self._roots = code.at(code.allocate((code.players + 1) * WORD))
        self._floor = code.variable()

    def take_free_memory(self) -> None:
        """Call once all else that lasts has been allocated."""
        self._code.allocate(-self._code.free & VECTOR_BYTES - 1)
        self._floor.set(self._code.free)

    @property
    def size(self) -> Value:
        return self._code.free - self._floor

    def root(self, seat: Value) -> Array:
        return self._roots.shifted(seat)

    def clear(self) -> None:
        with self._each_root() as root:
            root.set(0)
        self._code.free.set(self._floor)

    def follow(self, move: Value) -> None:
        """Keeps what lies beyond a move that has been played. With chance that would give sealed choices away."""
        code = self._code
        with self._each_root() as root, code.when(root.value != 0):
            children = Children(code, root.value)
            root.set(0)
            with (
                code.when(~code.has_chance),
                children.each_tried() as node,
                code.when(node.move.value == move),
            ):
                root.set(node.children.value)

    def compact(self) -> None:
        """Frees all that no root leads to, by Cheney's method: the copies are their own queue."""
        code = self._code
        start = code.let(code.free)

        def rescue(link: Array) -> None:
            with code.when(link.value != 0):
                children = Children(code, link.value)
                copy = code.allocate(children.size.value)
                code.copy(copy, children.address, children.size.value)
                link.set(copy - start + self._floor)

        with self._each_root() as root:
            rescue(root)
        scanned = code.variable(start)
        with code.loop() as done:
            done.go_if(scanned == code.free)
            children = Children(code, scanned)
            with children.each_tried() as node:
                rescue(node.children)
            scanned.add(children.size.value)
        code.copy(self._floor, start, scanned - start)
        code.free.set(self._floor + scanned - start)

    @contextmanager
    def _each_root(self) -> Iterator[Array]:
        with self._code.range(self._code.players + 1) as seat:
            yield self.root(seat)


def digest(code: AgentCode, size: Value) -> Value:
    """A hash of the mover and the listed moves."""
    total = code.let_wide(Long.of(code.seat_to_move))
    with code.range(size // WORD) as index:
        mixed = code.let_wide((total ^ code.at(memory_map.ARENA)[index]) * 0x9E3779B97F4A7C15)
        code.set_wide(total, mixed ^ (mixed >> 32))
    return total.low_half()
