"""How well a colour's pieces hang together, and how near they are to joining opposite sides."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import isqrt

import numpy as np

from engine.agents.agent_code import AgentCode
from engine.agents.heap_image import HeapImage
from engine.agents.ntuples import EMPTY, NTupleSums
from engine.board import Board
from engine.machine import WORD
from engine.wasm import U8, Array, Value, maximum, minimum

_STARTS, _SIDES, _UNSEEN, _QUEUE, _DISTANCES, _FAR = range(6)
_STRUCK = 255


def four_sides(board: Board) -> list[tuple[int, ...]]:
    """Clockwise, or none if the board has another number. A rhombus's tips count as sides, but as short ones."""
    sides = list(board.sides().values())
    fifth = sorted([*map(len, sides), *[0] * 5])[-5]
    longest = [side for side in sides if len(side) > fifth]
    return longest if len(longest) == 4 else []


def lay_out(image: HeapImage) -> int:
    """The address to give `Links`. Each site has a row of its neighbours, and then so has each side."""
    board = image.program.setup.board
    sites, sides = len(board), four_sides(board)
    rows = [*(board.neighbours(site, "Adjacent") for site in range(sites)), *sides]
    first = image.add([site for row in rows for site in row])
    starts = image.add(first + WORD * np.cumsum([0, *map(len, rows)]))
    bits = [sum(1 << number for number, side in enumerate(sides) if site in side) for site in range(sites)]
    scratch = [image.add(np.zeros(length)) for length in (sites, 2 * sites + 2, sites + 4)]
    return image.add([starts, image.add(bits, "u1"), *scratch, 2 * isqrt(sites)])


class Links:
    """Writes code that reads the board as the watch last saw it."""

    def __init__(self, table: AgentCode, address: Value, watch: NTupleSums) -> None:
        self._table, self._arguments = table, (address, watch.contents.base, watch.sites)

    def unity(self, colour: int) -> Value:
        """The size of the largest group, less the number of groups."""
        table = self._table
        function = table.function("unity", partial(_unity, table), 4, returns=True)
        return table.result_of(function, *self._arguments, colour)

    def gap(self, colour: int, axis: int) -> Value:
        """The fewest empty sites that would join one pair of opposite sides."""
        table = self._table
        function = table.function("gap", partial(_gap, table), 5, returns=True)
        return table.result_of(function, *self._arguments, colour, axis)


def _fresh(table: AgentCode, words: Array, contents: Value, sites: Value) -> Array:
    """A copy of the board, on which to strike out the sites that have been reached."""
    table.copy(words[_UNSEEN], contents, sites)
    return table.at(table.let(words[_UNSEEN]), 0, U8)


@contextmanager
def _each_in_row(table: AgentCode, words: Array, row: Value) -> Iterator[Value]:
    starts = table.at(words[_STARTS]).shifted(row)
    cursor, end = table.variable(starts[0]), table.let(starts[1])
    with table.loop() as done:
        done.go_if(cursor == end)
        yield table.let(table.at(cursor).value)
        cursor.add(WORD)


def _unity(table: AgentCode, address: Value, contents: Value, sites: Value, colour: Value) -> Value:
    words = table.at(address)
    unseen, queue = _fresh(table, words, contents, sites), table.at(table.let(words[_QUEUE]))
    largest, groups = table.variable(0), table.variable(0)
    with table.range(sites) as site, table.when(unseen[site] == colour):
        queue[0], unseen[site] = site, _STRUCK
        head, size = table.variable(0), table.variable(1)
        with table.loop() as done:
            with _each_in_row(table, words, queue[head]) as other, table.when(unseen[other] == colour):
                queue[size], unseen[other] = other, _STRUCK
                size.add()
            head.add()
            done.go_if(head == size)
        largest.set(maximum(largest, size))
        groups.add()
    return largest - groups


def _gap(
    table: AgentCode, address: Value, contents: Value, sites: Value, colour: Value, axis: Value
) -> Value:
    """Breadth first, with a colour's own pieces put at the front of the queue since they cost nothing."""
    words = table.at(address)
    unseen, queue = _fresh(table, words, contents, sites), table.at(table.let(words[_QUEUE]))
    distances, sides = table.at(table.let(words[_DISTANCES])), table.at(table.let(words[_SIDES]), 0, U8)
    head, tail, gap = table.variable(sites), table.variable(sites), table.variable(words[_FAR])
    site, distance = table.variable(sites + axis), table.variable(0)
    with table.loop() as done:
        with _each_in_row(table, words, site) as other:
            held = table.let(unseen[other])
            with table.when(held == EMPTY):
                queue[tail], distances[other], unseen[other] = other, distance + 1, _STRUCK
                tail.add()
            with table.when(held == colour):
                head.add(-1)
                queue[head], distances[other], unseen[other] = other, distance, _STRUCK
        done.go_if(head == tail)
        site.set(queue[head])
        distance.set(distances[site])
        head.add()
        with table.when(sides[site].bit(axis + 2)):
            gap.set(minimum(gap, distance))
            done.go()
    return gap
