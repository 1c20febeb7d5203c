"""Where one seat's nodes lie: how they are found by their position, kept between moves, and freed."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.mcts.brain import KEYS, Brain
from engine.agents.mcts.nodes import Node, size_of
from engine.agents.position_key import position_key
from engine.agents.tree import digest
from engine.machine import WORD, memory_map
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.state.fields import MOVES
from engine.wasm import Float, Long, Value, as_value, choose

_ODD = 0x9E3779B97F4A7C15


def node_here(code: AgentCode, brain: Brain, link: Value, expected: Float) -> Node:
    """The present position's node, made if it is new. Its address is 0 if there is no room.

    Under chance it is one of a chain that the word at `link` leads to. `expected` is a guess at the mover's reward.
    """
    return Node(code, code.result_of(code.function_of(_node_here), brain.address, link, expected.bits()))


def _node_here(code: AgentCode, address: Value, link: Value, expected: Value) -> Value:
    brain, found, key, entry = Brain(code, address), code.variable(0), code.variable(0), code.variable(0)
    with code.when(~code.has_chance):
        # With the ply in the key, no line leads back to itself. A new epoch disowns the table's entries.
        salt = Long.of(brain.epoch.value * (MOVE_LIMIT + 1) + code[MOVES].value) * _ODD
        mixed = code.let_wide(position_key(code) + salt)
        key.set((mixed >> 32).low_half())
        entry.set(brain.keys + (mixed.low_half() & KEYS - 1) * (2 * WORD))
        found.set(choose(code.at(entry)[0] == key, code.at(entry)[1], 0))
    with code.block() as done:
        with code.when(found):
            code.at(link).set(found)
            done.go()
        width, listed = code.list_moves(), code.moves_size()
        with code.when(code.has_chance):
            key.set(digest(code, listed))
            found.set(code.at(link).value)
            with code.loop() as missing:
                missing.go_unless(found)
                done.go_if(Node(code, found).key.value == key)
                found.set(Node(code, found).next.value)
        done.go_if(brain.top.value - brain.floor.value + size_of(code, width, listed) > brain.room.value)
        node = Node(code, brain.top.value)
        node.fill(width, listed, Float.from_bits(expected))
        brain.top.add(node.size.value)
        node.key.set(key)
        node.next.set(code.at(link).value)
        code.at(link).set(node.address)
        found.set(node.address)
        with code.when(entry):
            code.at(entry)[0], code.at(entry)[1] = key, found
    return found


def follow(code: AgentCode, brain: Brain, move: Value, chosen: Value) -> None:
    """Keeps what lies beyond a move that is being played. With chance that would give sealed choices away."""
    root = Node(code, brain.root.value)
    brain.root.set(0)
    with code.when((root.address != 0) & ~code.has_chance), root.each_edge() as edge:
        with code.when(edge.move.value == move):
            brain.root.set(
                edge.child.value * _alike(code, root.records + move, chosen, code.record_size(chosen))
            )


def _alike(code: AgentCode, first: Value, second: Value, size: Value) -> Value:
    """Compares moves, since a position that was reached another way may have listed them in another order."""
    alike, one, other = code.flag(1), code.at(code.let(first)), code.at(code.let(second))
    with code.range(size // WORD) as index, code.when(one[index] != other[index]):
        alike.set(0)
    return alike


def tidy(code: AgentCode, brain: Brain) -> None:
    """Call with the moves listed. If room is short, it frees all that the root does not lead to."""
    with code.when(brain.root.value):
        records = Node(code, brain.root.value).records
        brain.root.set(
            brain.root.value * _alike(code, records, as_value(memory_map.ARENA), code.moves_size())
        )
    with code.when(~brain.root.value):
        brain.epoch.add()
        brain.top.set(brain.floor.value)
    with code.when(brain.top.value - brain.floor.value > brain.room.value >> 2):
        brain.epoch.add()
        _compact(code, brain)


def _compact(code: AgentCode, brain: Brain) -> None:
    """By Cheney's method: the copies are their own queue."""
    brain.floor.set(brain.other_space)
    brain.top.set(brain.floor.value)

    def rescue(address: Value) -> Value:
        node = Node(code, address)
        with code.when(~node.copy.value):
            code.copy(brain.top.value, node.address, node.size.value)
            node.copy.set(brain.top.value)
            brain.top.add(node.size.value)
        return node.copy.value

    brain.root.set(rescue(brain.root.value))
    scanned = code.variable(brain.floor.value)
    with code.loop() as done:
        done.go_if(scanned == brain.top.value)
        node = Node(code, scanned)
        with node.each_edge() as edge, code.when(edge.child.value):
            edge.child.set(rescue(edge.child.value))
        scanned.add(node.size.value)
