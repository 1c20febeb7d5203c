"""Monte Carlo tree search. Each iteration goes down the tree, plays one random game, and credits its path."""

from __future__ import annotations

import math

from engine.agents.agent_code import AgentCode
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
from engine.wasm import Float, Value, choose, minimum
from engine.wasm.vectors import ArgMax, Floats

EXPLORATION = math.sqrt(2)
"""For rewards from -1 to 1, as in Ludii's UCT."""
_SIBLINGS_A_WAIT, _BYTES_A_WAIT = 8, 1 << 23


class UctSearch:
    """Writes the code of the searches in one series of games."""

    def __init__(self, table: AgentCode) -> None:
        self._table = table
        self._position = table.allocate(table.state_size)
        self._rewards = table.allocate(WORD * (MAX_PLAYERS + 1))
        self._path = table.allocate(2 * WORD * (MOVE_LIMIT + 1))
        """For each step down, the node and its brood."""
        self._solver = Solver(table)
        self.forest = Forest(table)

    def run(self, iterations: Value, solver: Value) -> tuple[Children, TreeNode]:
        """The mover's choices and the best of them, which last until the next search. The position is kept."""
        table = self._table
        table.rules("save", self._position)
        self.forest.compact()
        # The first moves are listed with the roll that the player can see. Every later draw is made afresh.
        choices = children_here(table, self.forest.root(table.seat_to_move))
        self._solver.begin(solver)
        with table.block() as solved, table.range(iterations):
            solved.go_if(choices.solved)
            path_end, drawn = self._descend(choices)
            ended = table.flag(0)
            with table.when(drawn):
                for seat in (1, 2):
                    table.store_wide(self._rewards, seat * WORD, Float.of(0.0))
            with table.otherwise():
                ended.set(table.stopped)
                self._play_out()
                self._reward()
            self._credit(path_end)
            with table.when(ended & self._solver.on):
                self._solver.prove(self._path, path_end)
        table.rules("load", self._position)
        return choices, _best(table, choices)

    def value_of(self, choices: Children) -> Float:
        """The proven outcome, or else the mover's mean reward over the whole search.

        That of the best move alone would flatter the mover.
        """
        table = self._table
        total = table.let_wide(Float.of(0.0))
        with choices.each_tried() as node:
            table.set_wide(total, total + Float.load(node.address, MEAN) * node.visits.value)
        table.set_wide(total, total / self._searched(choices))
        with table.when(choices.solved):
            table.set_wide(total, Float.of(choices.assured.value))
        return total

    def _descend(self, choices: Children) -> tuple[Value, Value]:
        """Gives the end of a path, and whether that is a proven draw. If not, it leaves the game there."""
        table = self._table
        # The game is left behind for as long as the way leads to broods that have their positions.
        behind = table.flag(choices.has_position)
        with table.when(~behind):
            table.rules("load", self._position)
            with table.when(table.has_chance):
                table.rules("reseed")
        address, step = table.variable(choices.address), table.variable(self._path)
        drawn = table.flag(0)
        with table.loop() as done:
            brood = Children(table, address)
            node = self._choose(brood)
            table.at(step)[0], table.at(step)[1] = node.address, brood.address
            step.add(2 * WORD)
            # No other proven node is selected: a win solves its brood, and a loss has no promise.
            drawn.set(node.outcome.value != UNPROVEN)
            done.go_if(drawn)
            too_deep = step - self._path > 2 * WORD * MOVE_LIMIT
            address.set(node.brood.value)
            known = table.let(choose(address, Children(table, address).has_position, 0) & ~too_deep)
            with table.when(~known):
                with table.when(behind):
                    table.rules("load", brood.position)
                table.rules("play", brood.record(node.move.value))
                done.go_if((node.visits.value <= self._wait(brood)) | table.stopped | too_deep)
                address.set(children_here(table, node.brood).address)
            behind.set(known)
        return step, drawn

    def _searched(self, brood: Children) -> Value:
        return brood.picks.value

    def _choose(self, brood: Children) -> TreeNode:
        return _select(self._table, brood, self._solver)

    def _play_out(self) -> None:
        self._table.rules("playout", self._table.limit)

    def _wait(self, brood: Children) -> Value:
        """How many more visits a leaf needs before its moves are listed: none, until the tree outgrows the cache.

        Among many moves the first few tried are random anyway, so a playout does nearly as well.
        """
        return minimum(brood.width.value // _SIBLINGS_A_WAIT, self.forest.size // _BYTES_A_WAIT)

    def _reward(self) -> None:
        """From 1 for first place to -1 for last, by seat."""
        table, players = self._table, self._table.players
        table.rules("adjourn")
        with table.range(players + 1, 1) as player:
            doubled = table.let(table[RANK][player])
            place = choose(players == 1, choose(doubled == 2, 1, -1), players + 1 - doubled)
            reward = Float.of(place) / choose(players == 1, 1, players - 1)
            table.store_wide(self._rewards + table[SEAT][player] * WORD, 0, reward)

    def _credit(self, path_end: Value) -> None:
        table = self._table
        step = table.variable(self._path)
        with table.loop() as done:
            node, brood = TreeNode(table, table.at(step)[0]), Children(table, table.at(step)[1])
            picks, reward = (
                table.let(brood.picks.value + 1),
                Float.load(self._rewards + brood.chooser.value * WORD),
            )
            brood.picks.set(picks)
            # Here the levels overlap in the processor. On the way down, each would wait for the last.
            self._set_curiosity(brood, picks)
            node.visits.set(node.visits.value + 1)
            share = table.let_wide(Float.of(1.0) / node.visits.value)
            mean = table.let_wide(Float.load(node.address, MEAN))
            table.store_wide(node.address, MEAN, mean + (reward - mean) * share)
            self._set_doubt(node, share)
            step.add(2 * WORD)
            done.go_if(step == path_end)

    def _set_curiosity(self, brood: Children, picks: Value) -> None:
        self._table.store_wide(brood.address, EXPLORATION_WEIGHT, _logarithm(picks).sqrt() * EXPLORATION)

    def _set_doubt(self, node: TreeNode, share: Float) -> None:
        """`share` is one over the node's visits."""
        self._table.store_wide(node.address, UNCERTAINTY, share.sqrt())


def _select(table: AgentCode, brood: Children, solver: Solver) -> TreeNode:
    picks, chosen = table.let(brood.picks.value), table.variable()
    with table.when(picks < brood.width.value):
        wanted = table.pick(picks == 0, lambda: solver.first_try(brood), lambda: -1)
        chosen.set(brood.new_node(picks, wanted).address)
    with table.otherwise():
        curiosity, best = (
            table.let_wide(Floats.of(Float.load(brood.address, EXPLORATION_WEIGHT))),
            ArgMax(table),
        )
        with brood.each_group() as group:
            best.offer(Floats.load(group, MEAN) + Floats.load(group, UNCERTAINTY) * curiosity, group)
        chosen.set(best.address())
    return TreeNode(table, chosen)


def _logarithm(number: Value) -> Float:
    """Read off a float's bits, and so right to within 0.06: WebAssembly has no logarithm."""
    return Float.of(Float.of(number).bits() - (127 << 23)) * (math.log(2) / (1 << 23))


def _best(table: AgentCode, brood: Children) -> TreeNode:
    """A proven win, or else the most visited move that is not proven to lose, and then the best mean."""

    def standing(node: TreeNode) -> Value:
        return (node.outcome.value == 1) - (node.outcome.value == -1)

    best = table.variable(brood[0].address)
    with brood.each_tried() as node:
        held = TreeNode(table, best)
        proven = table.let(standing(node) - standing(held))
        lead = table.let(choose(proven, proven, node.visits.value - held.visits.value))
        better = Float.load(node.address, MEAN) > Float.load(best, MEAN)
        with table.when((lead > 0) | (lead == 0) & better):
            best.set(node.address)
    with table.when((TreeNode(table, best).outcome.value == -1) & (brood.picks.value < brood.width.value)):
        best.set(brood.new_node(table.let(brood.picks.value)).address)
    return TreeNode(table, best)
