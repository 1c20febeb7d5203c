"""How well a colour's pieces hang together, and how near they are to joining opposite sides."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from math import isqrt

import numpy as np

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.ntuples import EMPTY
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
    """The address to give `unity` and `gap`. Each site has a row of its neighbours, and then so has each side."""
    board = image.program.setup.board
    sites, sides = len(board), four_sides(board)
    rows = [*(board.neighbours(site, "Adjacent") for site in range(sites)), *sides]
    first = image.add([site for row in rows for site in row])
    starts = image.add(first + WORD * np.cumsum([0, *map(len, rows)]))
    bits = [sum(1 << number for number, side in enumerate(sides) if site in side) for site in range(sites)]
    scratch = [image.add(np.zeros(length)) for length in (sites, 2 * sites + 2, sites + 4)]
    return image.add([starts, image.add(bits, "u1"), *scratch, 2 * isqrt(sites)])


def _fresh(code: AgentCode, words: Array, contents: Value, sites: Value) -> Array:
    """A copy of the board, on which to strike out the sites that have been reached."""
    code.copy(words[_UNSEEN], contents, sites)
    return code.at(code.let(words[_UNSEEN]), 0, U8)


@contextmanager
def _each_in_row(code: AgentCode, words: Array, row: Value) -> Iterator[Value]:
    starts = code.at(words[_STARTS]).shifted(row)
    cursor, end = code.variable(starts[0]), code.let(starts[1])
    with code.loop() as done:
        done.go_if(cursor == end)
        yield code.let(code.at(cursor).value)
        cursor.add(WORD)


def unity(code: AgentCode, address: Value, contents: Value, sites: Value, colour: Value) -> Value:
    """The size of a colour's largest group, less the number of its groups."""
    words = code.at(address)
    unseen, queue = _fresh(code, words, contents, sites), code.at(code.let(words[_QUEUE]))
    largest, groups = code.variable(0), code.variable(0)
    with code.range(sites) as site, code.when(unseen[site] == colour):
        queue[0], unseen[site] = site, _STRUCK
        head, size = code.variable(0), code.variable(1)
        with code.loop() as done:
            with _each_in_row(code, words, queue[head]) as other, code.when(unseen[other] == colour):
                queue[size], unseen[other] = other, _STRUCK
                size.add()
            head.add()
            done.go_if(head == size)
        largest.set(maximum(largest, size))
        groups.add()
    return largest - groups


def gap(code: AgentCode, address: Value, contents: Value, sites: Value, colour: Value, axis: Value) -> Value:
    """The fewest empty sites that would join one pair of opposite sides.

    The search is breadth first, and a colour's own pieces go to the front of the queue since they cost nothing.
    """
    words = code.at(address)
    unseen, queue = _fresh(code, words, contents, sites), code.at(code.let(words[_QUEUE]))
    distances, sides = code.at(code.let(words[_DISTANCES])), code.at(code.let(words[_SIDES]), 0, U8)
    head, tail, gap = code.variable(sites), code.variable(sites), code.variable(words[_FAR])
    site, distance = code.variable(sites + axis), code.variable(0)
    with code.loop() as done:
        with _each_in_row(code, words, site) as other:
            held = code.let(unseen[other])
            with code.when(held == EMPTY):
                queue[tail], distances[other], unseen[other] = other, distance + 1, _STRUCK
                tail.add()
            with code.when(held == colour):
                head.add(-1)
                queue[head], distances[other], unseen[other] = other, distance, _STRUCK
        done.go_if(head == tail)
        site.set(queue[head])
        distance.set(distances[site])
        head.add()
        with code.when(sides[site].bit(axis + 2)):
            gap.set(minimum(gap, distance))
            done.go()
    return gap
