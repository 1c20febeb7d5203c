"""Proves wins, draws and losses inside a search tree, as minimax would."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.tree import MEAN, UNCERTAINTY, UNPROVEN, Children, TreeNode
from engine.machine import WORD, record
from engine.machine.state.fields import RANK, SEAT
from engine.wasm import LOWEST, Float, Value, choose, maximum

_NO_KILLER = LOWEST
_NEVER_AGAIN = -1e9
"""The doubt of a move that is proven to lose."""


class Solver:
    """An outcome is 1, 0 or -1 for the seat that chooses, so a turn may have many moves, and seats may swap."""

    def __init__(self, table: AgentCode) -> None:
        self._table = table
        self.on = table.flag(0)
        self._killers = table.at(table.allocate(3 * WORD))
        """For each seat, the sites of the last move that was seen to win at once."""

    def begin(self, wanted: Value) -> None:
        """Under chance a node stands for many positions, and among three players no one move refutes another."""
        table = self._table
        self.on.set(wanted & ~table.has_chance & (table.players <= 2))
        self._killers[1] = self._killers[2] = _NO_KILLER

    def first_try(self, brood: Children) -> Value:
        """The place of the move that won in another line, or -1. One threat then refutes all that ignore it."""
        table = self._table
        found = table.variable(-1)
        with table.when(self.on), table.block() as done:
            killer = table.let(self._killers[brood.chooser.value])
            done.go_if(killer == _NO_KILLER)
            with (
                table.range(brood.width.value) as index,
                table.when(_sites(table, brood, brood[index]) == killer),
            ):
                found.set(index)
                done.go()
        return found

    def prove(self, path: Value, path_end: Value) -> None:
        """The path's last move has ended the game, and the players are ranked."""
        table = self._table
        step = table.variable(path_end - 2 * WORD)
        node, brood = TreeNode(table, table.at(step)[0]), Children(table, table.at(step)[1])
        first, second = table.let(table[RANK][1]), table.let(table[RANK][2])
        # Rules can make both players win, and then one's gain is not the other's loss.
        with table.when((table.players == 1) | (first + second == 6)):
            seat = table.variable(table[SEAT][1])
            outcome = table.variable(
                choose(table.players == 1, choose(first == 2, 1, -1), (first < second) - (first > second))
            )
            with table.when(choose(seat == brood.chooser.value, outcome, -outcome) == 1):
                self._killers[brood.chooser.value] = _sites(table, brood, node)
            with table.loop() as done:
                node, brood = TreeNode(table, table.at(step)[0]), Children(table, table.at(step)[1])
                own = table.let(choose(seat == brood.chooser.value, outcome, -outcome))
                _settle(table, brood, node, own)
                done.go_if(~brood.solved | (step == path))
                seat.set(brood.chooser.value)
                outcome.set(brood.assured.value)
                step.add(-2 * WORD)


def _settle(table: AgentCode, brood: Children, node: TreeNode, outcome: Value) -> None:
    with table.when(node.outcome.value == UNPROVEN):
        brood.unproven.set(brood.unproven.value - 1)
    node.outcome.set(outcome)
    brood.assured.set(maximum(brood.assured.value, outcome))
    table.store_wide(node.address, MEAN, Float.of(outcome))
    with table.when(outcome == -1):
        table.store_wide(node.address, UNCERTAINTY, Float.of(_NEVER_AGAIN))


def _sites(table: AgentCode, brood: Children, node: TreeNode) -> Value:
    """The move's source and target, in one word."""
    return table.at(brood.record(node.move.value), record.SOURCE).value
