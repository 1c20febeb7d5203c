"""Monte Carlo tree search. Each iteration goes down the tree, plays one random game, and credits its path."""

from __future__ import annotations

import math
from typing import Any

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.search import Search
from engine.agents.solver import Solver
from engine.agents.tree import (
    EXPLORATION_WEIGHT,
    MEAN,
    UNCERTAINTY,
    UNPROVEN,
    Children,
    Forest,
    TreeNode,
    children_here,
)
from engine.machine import MAX_PLAYERS, WORD
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.state.fields import RANK, SEAT
from engine.wasm import Float, Value, Variable, choose, minimum
from engine.wasm.vectors import ArgMax, Floats

EXPLORATION = math.sqrt(2)
"""For rewards from -1 to 1, as in Ludii's UCT."""
_SIBLINGS_A_WAIT, _BYTES_A_WAIT = 8, 1 << 23


class UctSearch(Search):
    """Writes the code of the searches in one series of games."""

    def __init__(self, code: AgentCode, forest: Forest) -> None:
        super().__init__(code, forest)
        self._position = code.allocate(code.state_size)
        self._rewards = code.allocate(WORD * (MAX_PLAYERS + 1))
        self._path = code.allocate(2 * WORD * (MOVE_LIMIT + 1))
        """For each step down, the node and the `Children` that it is one of."""
        self._solver = Solver(code)

    @staticmethod
    def lay_out(image: HeapImage, agent: Any) -> int:
        return int(agent.solver)

    def choose_move(
        self, settings: Value, budget: Value, move: Variable, chosen: Variable, value: Float
    ) -> None:
        choices, best = self.run(budget, settings != 0)
        move.set(best.move.value)
        chosen.set(choices.record(move))
        self._code.set_wide(value, self.value_of(choices))

    def run(self, iterations: Value, solver: Value) -> tuple[Children, TreeNode]:
        """The mover's choices and the best of them, which last until the next search. The position is kept."""
        code = self._code
        code.rules("save", self._position)
        self.forest.compact()
        # The first moves are listed with the roll that the player can see. Every later draw is made afresh.
        choices = children_here(code, self.forest.root(code.seat_to_move))
        self._solver.begin(solver)
        with code.block() as solved, code.range(iterations):
            solved.go_if(choices.solved)
            path_end, drawn = self._descend(choices)
            ended = code.flag(0)
            with code.when(drawn):
                for seat in (1, 2):
                    code.store_wide(self._rewards, seat * WORD, Float.of(0.0))
            with code.otherwise():
                ended.set(code.stopped)
                self._play_out()
                write_rewards(code, self._rewards)
            self._credit(path_end)
            with code.when(ended & self._solver.on):
                self._solver.prove(self._path, path_end)
        code.rules("load", self._position)
        return choices, _best(code, choices)

    def value_of(self, choices: Children) -> Float:
        """The proven outcome, or else the mover's mean reward over the whole search.

        That of the best move alone would flatter the mover.
        """
        code = self._code
        total = code.let_wide(Float.of(0.0))
        with choices.each_tried() as node:
            code.set_wide(total, total + Float.load(node.address, MEAN) * node.visits.value)
        code.set_wide(total, total / self._searched(choices))
        with code.when(choices.solved):
            code.set_wide(total, Float.of(choices.assured.value))
        return total

    def _descend(self, choices: Children) -> tuple[Value, Value]:
        """Gives the end of a path, and whether that is a proven draw. If not, it leaves the game there."""
        code = self._code
        # The game is left behind for as long as the way leads to positions that are stored.
        behind = code.flag(choices.has_position)
        with code.when(~behind):
            code.rules("load", self._position)
            with code.when(code.has_chance):
                code.rules("reseed")
        address, step = code.variable(choices.address), code.variable(self._path)
        drawn = code.flag(0)
        with code.loop() as done:
            children = Children(code, address)
            node = self._choose(children)
            code.at(step)[0], code.at(step)[1] = node.address, children.address
            step.add(2 * WORD)
            # No other proven node is selected: a win solves its parent, and a loss has no priority.
            drawn.set(node.outcome.value != UNPROVEN)
            done.go_if(drawn)
            too_deep = step - self._path > 2 * WORD * MOVE_LIMIT
            address.set(node.children.value)
            known = code.let(choose(address, Children(code, address).has_position, 0) & ~too_deep)
            with code.when(~known):
                with code.when(behind):
                    code.rules("load", children.position)
                code.rules("play", children.record(node.move.value))
                done.go_if((node.visits.value <= self._wait(children)) | code.stopped | too_deep)
                address.set(children_here(code, node.children).address)
            behind.set(known)
        return step, drawn

    def _searched(self, children: Children) -> Value:
        return children.picks.value

    def _choose(self, children: Children) -> TreeNode:
        return _select(self._code, children, self._solver)

    def _play_out(self) -> None:
        self._code.rules("playout", self._code.limit)

    def _wait(self, children: Children) -> Value:
        """How many more visits a leaf needs before its moves are listed: none, until the tree outgrows the cache.

        Among many moves the first few tried are random anyway, so a playout does nearly as well.
        """
        return minimum(children.width.value // _SIBLINGS_A_WAIT, self.forest.size // _BYTES_A_WAIT)

    def _credit(self, path_end: Value) -> None:
        code = self._code
        step = code.variable(self._path)
        with code.loop() as done:
            node, children = TreeNode(code, code.at(step)[0]), Children(code, code.at(step)[1])
            picks = code.let(children.picks.value + 1)
            reward = Float.load(self._rewards + children.chooser.value * WORD)
            children.picks.set(picks)
            # Here the levels overlap in the processor. On the way down, each would wait for the last.
            self._set_exploration(children, picks)
            node.visits.set(node.visits.value + 1)
            share = code.let_wide(Float.of(1.0) / node.visits.value)
            mean = code.let_wide(Float.load(node.address, MEAN))
            code.store_wide(node.address, MEAN, mean + (reward - mean) * share)
            self._set_uncertainty(node, share)
            step.add(2 * WORD)
            done.go_if(step == path_end)

    def _set_exploration(self, children: Children, picks: Value) -> None:
        self._code.store_wide(children.address, EXPLORATION_WEIGHT, logarithm(picks).sqrt() * EXPLORATION)

    def _set_uncertainty(self, node: TreeNode, share: Float) -> None:
        """`share` is one over the node's visits."""
        self._code.store_wide(node.address, UNCERTAINTY, share.sqrt())


def write_rewards(code: AgentCode, rewards: Value) -> None:
    """From 1 for first place to -1 for last, by seat."""
    players = code.players
    code.rules("adjourn")
    with code.range(players + 1, 1) as player:
        doubled = code.let(code[RANK][player])
        place = choose(players == 1, choose(doubled == 2, 1, -1), players + 1 - doubled)
        reward = Float.of(place) / choose(players == 1, 1, players - 1)
        code.store_wide(rewards + code[SEAT][player] * WORD, 0, reward)


def _select(code: AgentCode, children: Children, solver: Solver) -> TreeNode:
    picks, chosen = code.let(children.picks.value), code.variable()
    with code.when(picks < children.width.value):
        wanted = code.pick(picks == 0, lambda: solver.first_try(children), lambda: -1)
        chosen.set(children.new_node(picks, wanted).address)
    with code.otherwise():
        exploration = code.let_wide(Floats.of(Float.load(children.address, EXPLORATION_WEIGHT)))
        best = ArgMax(code)
        with children.each_group() as group:
            best.offer(Floats.load(group, MEAN) + Floats.load(group, UNCERTAINTY) * exploration, group)
        chosen.set(best.address())
    return TreeNode(code, chosen)


def logarithm(number: Float | Value) -> Float:
    """Read off a float's bits, and so right to within 0.06: WebAssembly has no logarithm."""
    return Float.of(Float.of(number).bits() - (127 << 23)) * (math.log(2) / (1 << 23))


def _best(code: AgentCode, children: Children) -> TreeNode:
    """A proven win, or else the most visited move that is not proven to lose, and then the best mean."""

    def standing(node: TreeNode) -> Value:
        return (node.outcome.value == 1) - (node.outcome.value == -1)

    best = code.variable(children[0].address)
    with children.each_tried() as node:
        held = TreeNode(code, best)
        proven = code.let(standing(node) - standing(held))
        lead = code.let(choose(proven, proven, node.visits.value - held.visits.value))
        better = Float.load(node.address, MEAN) > Float.load(best, MEAN)
        with code.when((lead > 0) | (lead == 0) & better):
            best.set(node.address)
    with code.when(
        (TreeNode(code, best).outcome.value == -1) & (children.picks.value < children.width.value)
    ):
        best.set(children.new_node(code.let(children.picks.value)).address)
    return TreeNode(code, best)
