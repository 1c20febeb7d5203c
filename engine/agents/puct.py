"""UCT in which patterns choose the first moves of each playout, and share out the tree's curiosity (PUCT)."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.patterns import Policy
from engine.agents.tree import EXPLORATION_WEIGHT, UNCERTAINTY, Children, TreeNode
from engine.agents.uct import UctSearch
from engine.wasm import Float, Value, maximum

EXPLORATION = 2.5


class PuctSearch(UctSearch):
    """While `policy` is 0, it is plain UCT. Otherwise a node's doubt is its prior, over one more than its visits."""

    def __init__(self, table: AgentCode) -> None:
        super().__init__(table)
        self.policy = table.variable(0)

    def run(self, iterations: Value, solver: Value) -> tuple[Children, TreeNode]:
        with self._table.when(self.policy != 0):
            watch = Policy(self._table, self.policy).watch
            watch.look()
            watch.remember()
        return super().run(iterations, solver)

    def _searched(self, brood: Children) -> Value:
        return brood.picks.value - brood.width.value * (self.policy != 0)

    def _choose(self, brood: Children) -> TreeNode:
        with self._table.when((self.policy != 0) & (brood.picks.value == 0)):
            self._share_out(brood)
        return super()._choose(brood)

    def _share_out(self, brood: Children) -> None:
        """The brood is new, so the position is its own. Each node counts as picked, so that none need be tried."""
        table, policy = self._table, Policy(self._table, self.policy)
        policy.look()
        heaviest, total = table.variable(0), table.let_wide(Float.of(0.0))
        with table.range(brood.width.value) as index:
            node = brood.new_node(index)
            node.visits.set(policy.weight(table.let(brood.record(node.move.value))))
            heaviest.set(maximum(heaviest, node.visits.value))
        brood.picks.set(brood.width.value)
        killer = self._solver.first_try(brood)
        with table.when(killer >= 0):
            heaviest.add()
            brood[killer].visits.set(heaviest)
        with brood.each_tried() as node:
            odds = table.let_wide(policy.odds(table.let(heaviest - node.visits.value)))
            table.store_wide(node.address, UNCERTAINTY, odds)
            table.set_wide(total, total + odds)
            node.visits.set(0)
        # The odds are made shares by way of the curiosity, which all of them are multiplied by.
        table.store_wide(brood.address, EXPLORATION_WEIGHT, Float.of(EXPLORATION) / total)

    def _play_out(self) -> None:
        table = self._table
        with table.when(self.policy != 0):
            policy = Policy(table, self.policy)
            with table.block() as over, table.range(policy.plies):
                over.go_if(table.stopped)
                table.rules("play", policy.draw())
            policy.watch.recall()
        super()._play_out()

    def _set_curiosity(self, brood: Children, picks: Value) -> None:
        table = self._table
        with table.when(self.policy != 0):
            # It grows as the root of one more than the picks.
            growth = (Float.of(1.0) / self._searched(brood) + 1.0).sqrt()
            table.store_wide(
                brood.address, EXPLORATION_WEIGHT, Float.load(brood.address, EXPLORATION_WEIGHT) * growth
            )
        with table.otherwise():
            super()._set_curiosity(brood, picks)

    def _set_doubt(self, node: TreeNode, share: Float) -> None:
        table = self._table
        with table.when(self.policy != 0):
            table.store_wide(node.address, UNCERTAINTY, Float.load(node.address, UNCERTAINTY) / (share + 1.0))
        with table.otherwise():
            super()._set_doubt(node, share)
