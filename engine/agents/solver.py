"""Proves wins, draws and losses inside a search tree, as minimax would."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.tree import MEAN, UNCERTAINTY, UNPROVEN, Children, TreeNode
from engine.machine import WORD, record
from engine.machine.state.fields import RANK, SEAT
from engine.wasm import LOWEST, Float, Value, choose, maximum

_NO_KILLER = LOWEST
_NEVER_AGAIN = -1e9
"""The uncertainty of a move that is proven to lose."""


class Solver:
    """An outcome is 1, 0 or -1 for the seat that chooses, so a turn may have many moves, and seats may swap."""

    def __init__(self, code: AgentCode) -> None:
        self._code = code
        self.on = code.flag(0)
        self._killers = code.at(code.allocate(3 * WORD))
        """For each seat, the sites of the last move that was seen to win at once."""

    def begin(self, wanted: Value) -> None:
        """Under chance a node stands for many positions, and among three players no one move refutes another."""
        code = self._code
        self.on.set(wanted & ~code.has_chance & (code.players <= 2))
        self._killers[1] = self._killers[2] = _NO_KILLER

    def first_try(self, children: Children) -> Value:
        """The place of the move that won in another line, or -1. One threat then refutes all that ignore it."""
        code = self._code
        found = code.variable(-1)
        with code.when(self.on), code.block() as done:
            killer = code.let(self._killers[children.chooser.value])
            done.go_if(killer == _NO_KILLER)
            with (
                code.range(children.width.value) as index,
                code.when(_sites(code, children, children[index]) == killer),
            ):
                found.set(index)
                done.go()
        return found

    def prove(self, path: Value, path_end: Value) -> None:
        """The path's last move has ended the game, and the players are ranked."""
        code = self._code
        step = code.variable(path_end - 2 * WORD)
        node, children = TreeNode(code, code.at(step)[0]), Children(code, code.at(step)[1])
        first, second = code.let(code[RANK][1]), code.let(code[RANK][2])
        # Rules can make both players win, and then one's gain is not the other's loss.
        with code.when((code.players == 1) | (first + second == 6)):
            seat = code.variable(code[SEAT][1])
            outcome = code.variable(
                choose(code.players == 1, choose(first == 2, 1, -1), (first < second) - (first > second))
            )
            with code.when(choose(seat == children.chooser.value, outcome, -outcome) == 1):
                self._killers[children.chooser.value] = _sites(code, children, node)
            with code.loop() as done:
                node, children = TreeNode(code, code.at(step)[0]), Children(code, code.at(step)[1])
                own = code.let(choose(seat == children.chooser.value, outcome, -outcome))
                _settle(code, children, node, own)
                done.go_if(~children.solved | (step == path))
                seat.set(children.chooser.value)
                outcome.set(children.assured.value)
                step.add(-2 * WORD)


def _settle(code: AgentCode, children: Children, node: TreeNode, outcome: Value) -> None:
    with code.when(node.outcome.value == UNPROVEN):
        children.unproven.set(children.unproven.value - 1)
    node.outcome.set(outcome)
    children.assured.set(maximum(children.assured.value, outcome))
    code.store_wide(node.address, MEAN, Float.of(outcome))
    with code.when(outcome == -1):
        code.store_wide(node.address, UNCERTAINTY, Float.of(_NEVER_AGAIN))


def _sites(code: AgentCode, children: Children, node: TreeNode) -> Value:
    """The move's source and target, in one word."""
    return code.at(children.record(node.move.value), record.SOURCE).value
