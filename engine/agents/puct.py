"""UCT in which patterns choose the first moves of each playout, and give the tree's priors (PUCT)."""

from __future__ import annotations

from engine.agents import patterns
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.kinds import PatternUct
from engine.agents.patterns import Policy
from engine.agents.tree import EXPLORATION_WEIGHT, UNCERTAINTY, Children, Forest, TreeNode
from engine.agents.uct import UctSearch
from engine.wasm import Float, Value, Variable, maximum

EXPLORATION = 2.5


class PuctSearch(UctSearch):
    """UCT in which a node's uncertainty is prior / (1 + visits)."""

    needs_two_players, playout_price = True, 1

    def __init__(self, code: AgentCode, forest: Forest) -> None:
        super().__init__(code, forest)
        self.policy = code.variable(0)

    @staticmethod
    def lay_out(image: HeapImage, agent: PatternUct) -> int:
        return patterns.lay_out(image, agent)

    def choose_move(
        self, settings: Value, budget: Value, move: Variable, chosen: Variable, value: Float
    ) -> None:
        self.policy.set(settings)
        super().choose_move(settings, budget, move, chosen, value)

    def run(self, iterations: Value, solver: Value) -> tuple[Children, TreeNode]:
        sums = Policy(self._code, self.policy).sums
        sums.update()
        sums.remember()
        return super().run(iterations, solver)

    def _searched(self, children: Children) -> Value:
        return children.picks.value - children.width.value

    def _choose(self, children: Children) -> TreeNode:
        with self._code.when(children.picks.value == 0):
            self._set_priors(children)
        return super()._choose(children)

    def _set_priors(self, children: Children) -> None:
        """The children are new, so the position is theirs. Each counts as picked, so that none need be tried."""
        code, policy = self._code, Policy(self._code, self.policy)
        policy.update()
        heaviest, total = code.variable(0), code.let_wide(Float.of(0.0))
        with code.range(children.width.value) as index:
            node = children.new_node(index)
            node.visits.set(policy.weight(code.let(children.record(node.move.value))))
            heaviest.set(maximum(heaviest, node.visits.value))
        children.picks.set(children.width.value)
        killer = self._solver.first_try(children)
        with code.when(killer >= 0):
            heaviest.add()
            children[killer].visits.set(heaviest)
        with children.each_tried() as node:
            odds = code.let_wide(policy.odds(code.let(heaviest - node.visits.value)))
            code.store_wide(node.address, UNCERTAINTY, odds)
            code.set_wide(total, total + odds)
            node.visits.set(0)
        # The odds are made shares by way of the exploration weight, which all of them are multiplied by.
        code.store_wide(children.address, EXPLORATION_WEIGHT, Float.of(EXPLORATION) / total)

    def _play_out(self) -> None:
        code = self._code
        policy = Policy(code, self.policy)
        with code.block() as over, code.range(policy.plies):
            over.go_if(code.stopped)
            code.rules("play", policy.draw())
        policy.sums.recall()
        super()._play_out()

    def _set_exploration(self, children: Children, picks: Value) -> None:
        code = self._code
        # It grows as the root of one more than the picks.
        growth = (Float.of(1.0) / self._searched(children) + 1.0).sqrt()
        weight = Float.load(children.address, EXPLORATION_WEIGHT)
        code.store_wide(children.address, EXPLORATION_WEIGHT, weight * growth)

    def _set_uncertainty(self, node: TreeNode, share: Float) -> None:
        code = self._code
        code.store_wide(node.address, UNCERTAINTY, Float.load(node.address, UNCERTAINTY) / (share + 1.0))
