"""Monte Carlo tree search. Each iteration replays its path from the root, so nodes hold moves, not positions."""

from __future__ import annotations

import math

from engine.agents.table import Table
from engine.machine import memory_map
from engine.machine.fields import RANK, SEAT
from engine.machine.setup import MAX_PLAYERS
from engine.machine.steps import WORD
from engine.machine.turn import MOVE_LIMIT
from engine.wasm import Value, choose
from engine.wasm.wide import Float, load_float

EXPLORATION = math.sqrt(2)
"""For rewards from -1 to 1, as in Ludii's UCT."""

# A node's words. Its children lie side by side, in random order, and are tried in that order first.
_MEAN, _DOUBT, _VISITS, _MOVE, _CHILDREN, _WIDTH, _TRIED, _CHOOSER = range(8)
_NODE = 8 * WORD


def search(table: Table, iterations: Value) -> Value:
    """The address of the best move found. It and the position stay as they are until the next search."""
    return table.result_of(
        table.function("uct", lambda budget: _search(table, budget), 1, returns=True), iterations
    )


def _search(table: Table, iterations: Value) -> Value:
    floor = table.let(table.free)
    position, root = table.allocate(table.state_size), table.allocate(_NODE)
    path, rewards = table.allocate(WORD * (MOVE_LIMIT + 1)), table.allocate(WORD * (MAX_PLAYERS + 1))
    table.rules("save", position)
    table.zero(root, _NODE)
    with table.range(iterations):
        depth = _descend(table, root, path)
        table.rules("playout", table.limit)
        _reward(table, rewards)
        table.at(root)[_VISITS] += 1
        with table.range(depth) as level:
            _credit(table, table.let(table.at(path)[level]), rewards)
        table.rules("load", position)
    table.free.set(floor)
    return table.at(_most_visited(table, root))[_MOVE]


def _descend(table: Table, root: Value, path: Value) -> Value:
    """Plays down the tree to a node never visited before, and gives the length of the path."""
    node, depth = table.variable(root), table.variable(0)
    with table.loop() as done:
        done.go_if(table.stopped)
        with table.when(table.at(node)[_CHILDREN] == 0):
            _expand(table, table.let(node))
        node.set(_select(table, table.let(node)))
        table.at(path)[depth] = node
        depth.add()
        table.rules("play", table.at(node)[_MOVE])
        done.go_if(table.at(node)[_VISITS] == 0)
    return depth


def _expand(table: Table, node: Value) -> None:
    width, size = table.list_moves(), table.moves_size()
    records, children = table.allocate(size), table.allocate(width * _NODE)
    table.copy(records, memory_map.ARENA, size)
    table.at(node)[_CHILDREN], table.at(node)[_WIDTH] = children, width
    move, chooser = table.variable(records), table.let(table.seat_to_move)
    with table.range(width) as index:
        child = table.let(children + index * _NODE)
        table.zero(child, _NODE)
        table.at(child)[_CHOOSER] = chooser
        other = table.at(table.let(children + table.random_below(index + 1) * _NODE))
        table.at(child)[_MOVE] = other[_MOVE]
        other[_MOVE] = move
        move.add(table.record_size(move))


def _select(table: Table, node: Value) -> Value:
    words = table.at(node)
    children, width, tried = (table.let(words[at]) for at in (_CHILDREN, _WIDTH, _TRIED))
    best = table.variable(children + tried * _NODE)
    with table.when(tried < width):
        words[_TRIED] = tried + 1
    with table.otherwise():
        curiosity = table.let_wide(_logarithm(words[_VISITS]).sqrt() * EXPLORATION)
        highest = table.let_wide(Float.of(-math.inf))
        with table.range(width) as index:
            child = table.let(children + index * _NODE)
            bound = table.let_wide(
                load_float(child, _MEAN * WORD) + load_float(child, _DOUBT * WORD) * curiosity
            )
            with table.when(bound > highest):
                table.set_wide(highest, bound)
                best.set(child)
    return best


def _logarithm(number: Value) -> Float:
    """Read off a float's bits, and so right to within 0.06: WebAssembly has no logarithm."""
    return Float.of(Float.of(number).bits() - (127 << 23)) * (math.log(2) / (1 << 23))


def _reward(table: Table, rewards: Value) -> None:
    """From 1 for first place to -1 for last, by seat."""
    table.rules("adjourn")
    players = table.players
    with table.range(players + 1, 1) as player:
        doubled = table.let(table[RANK][player])
        place = choose(players == 1, choose(doubled == 2, 1, -1), players + 1 - doubled)
        reward = Float.of(place) / choose(players == 1, 1, players - 1)
        table.store_wide(rewards + table[SEAT][player] * WORD, 0, reward)


def _credit(table: Table, node: Value, rewards: Value) -> None:
    words = table.at(node)
    words[_VISITS] += 1
    visits, mean = table.let_wide(Float.of(words[_VISITS])), table.let_wide(load_float(node, _MEAN * WORD))
    reward = load_float(rewards + words[_CHOOSER] * WORD)
    table.store_wide(node, _MEAN * WORD, mean + (reward - mean) / visits)
    table.store_wide(node, _DOUBT * WORD, Float.of(1.0) / visits.sqrt())


def _most_visited(table: Table, root: Value) -> Value:
    """Among equals, the one with the best mean."""
    children = table.let(table.at(root)[_CHILDREN])
    best = table.variable(children)
    with table.range(table.at(root)[_TRIED]) as index:
        child = table.let(children + index * _NODE)
        lead = table.let(table.at(child)[_VISITS] - table.at(best)[_VISITS])
        better = load_float(child, _MEAN * WORD) > load_float(best, _MEAN * WORD)
        with table.when((lead > 0) | (lead == 0) & better):
            best.set(child)
    return best
