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
from engine.wasm.wide import Float, Long, load_float

EXPLORATION = math.sqrt(2)
"""For rewards from -1 to 1, as in Ludii's UCT."""

# A node's words. It has a brood of children for each list of legal moves that chance has dealt after its move.
_MEAN, _DOUBT, _VISITS, _MOVE, _BROOD, _CHOOSER = range(6)
_NODE = 8 * WORD
# A brood's words. Its children lie side by side, in random order, and are tried in that order first.
_KEY, _NEXT_BROOD, _CHILDREN, _WIDTH, _PICKS = range(5)
_BROOD_SIZE = 8 * WORD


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
    # The first moves are listed with the roll that the player can see. Every later draw is made afresh.
    choices = _brood(table, root)
    with table.range(iterations):
        table.rules("load", position)
        with table.when(table.has_chance):
            table.rules("reseed")
        depth = _descend(table, choices, path)
        table.rules("playout", table.limit)
        _reward(table, rewards)
        with table.range(depth) as level:
            _credit(table, table.let(table.at(path)[level]), rewards)
    table.rules("load", position)
    table.free.set(floor)
    return table.at(_most_visited(table, choices))[_MOVE]


def _descend(table: Table, choices: Value, path: Value) -> Value:
    """Plays down the tree to a node never visited before, and gives the length of the path."""
    brood, depth = table.variable(choices), table.variable(0)
    with table.loop() as done:
        node = table.let(_select(table, table.let(brood)))
        table.at(path)[depth] = node
        depth.add()
        table.rules("play", table.at(node)[_MOVE])
        done.go_if((table.at(node)[_VISITS] == 0) | table.stopped | (depth > MOVE_LIMIT))
        brood.set(_brood(table, node))
    return depth


def _brood(table: Table, node: Value) -> Value:
    """The node's children for the present position, made if they are new."""
    brood = table.variable(table.at(node)[_BROOD])
    with table.when(table.has_chance | (brood == 0)):
        width, size = table.list_moves(), table.moves_size()
        key = table.let(table.pick(table.has_chance, lambda: _digest(table, size), lambda: 0))
        with table.loop() as done:
            done.go_unless(brood)
            done.go_if(table.at(brood)[_KEY] == key)
            brood.set(table.at(brood)[_NEXT_BROOD])
        with table.when(~brood):
            brood.set(table.allocate(_BROOD_SIZE))
            words = table.at(brood)
            words[_KEY], words[_NEXT_BROOD], words[_WIDTH], words[_PICKS] = (
                key,
                table.at(node)[_BROOD],
                width,
                0,
            )
            words[_CHILDREN] = _children(table, width, size)
            table.at(node)[_BROOD] = brood
    return table.let(brood)


def _digest(table: Table, size: Value) -> Value:
    """A hash of the mover and the listed moves."""
    digest = table.let_wide(Long.of(table.seat_to_move))
    with table.range(size // WORD) as index:
        mixed = table.let_wide((digest ^ table.at(memory_map.ARENA)[index]) * 0x9E3779B97F4A7C15)
        table.set_wide(digest, mixed ^ (mixed >> 32))
    return digest.low_half()


def _children(table: Table, width: Value, size: Value) -> Value:
    records, children = table.allocate(size), table.allocate(width * _NODE)
    table.copy(records, memory_map.ARENA, size)
    move, chooser = table.variable(records), table.let(table.seat_to_move)
    with table.range(width) as index:
        child = table.let(children + index * _NODE)
        table.zero(child, _NODE)
        table.at(child)[_CHOOSER] = chooser
        other = table.at(table.let(children + table.random_below(index + 1) * _NODE))
        table.at(child)[_MOVE] = other[_MOVE]
        other[_MOVE] = move
        move.add(table.record_size(move))
    return children


def _select(table: Table, brood: Value) -> Value:
    words = table.at(brood)
    children, width, picks = (table.let(words[at]) for at in (_CHILDREN, _WIDTH, _PICKS))
    words[_PICKS] = picks + 1
    best = table.variable(children + picks * _NODE)
    with table.when(picks >= width):
        curiosity = table.let_wide(_logarithm(picks).sqrt() * EXPLORATION)
        highest = table.let_wide(Float.of(-math.inf))
        with table.range(width) as index:
            child = table.let(children + index * _NODE)
            mean, doubt = load_float(child, _MEAN * WORD), load_float(child, _DOUBT * WORD)
            bound = table.let_wide(mean + doubt * curiosity)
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


def _most_visited(table: Table, brood: Value) -> Value:
    """Among equals, the one with the best mean."""
    children = table.let(table.at(brood)[_CHILDREN])
    best = table.variable(children)
    with table.range(table.at(brood)[_WIDTH]) as index:
        child = table.let(children + index * _NODE)
        lead = table.let(table.at(child)[_VISITS] - table.at(best)[_VISITS])
        better = load_float(child, _MEAN * WORD) > load_float(best, _MEAN * WORD)
        with table.when((lead > 0) | (lead == 0) & better):
            best.set(child)
    return best
