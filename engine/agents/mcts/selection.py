"""Which edge of a node to try next, and which to play."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.mcts.brain import Brain
from engine.agents.mcts.nodes import Edge, Node
from engine.agents.uct import EXPLORATION, logarithm
from engine.wasm import Float, Value

# Each pair is for a game whose positions are not rated, and for one whose are.
_BIAS = 0.005, 0.03
"""How soon an edge's own mean takes over from its AMAF mean."""
_CAUTION = 0.7, 0.3
_RATED_EXPLORATION, _TRUST = 0.5, 3.5


def select(code: AgentCode, brain: Brain, node: Node) -> Edge:
    """Among many moves, AMAF means keep changing and so explore enough. Among few, it comes near to UCT."""
    share = code.let_wide(Float.of(1.0) / node.width.value)
    weight = Float.of(_RATED_EXPLORATION).if_else(brain.rates.value, share + share * share * 2.0)
    growth = code.let_wide(logarithm(node.visits.value + 2.0).sqrt())
    chosen = code.variable(_edge(code, brain, node, growth * weight).address)
    with code.when(Edge(code, chosen).proven.value):
        # A proven draw has no more to teach.
        chosen.set(_edge(code, brain, node, growth * (2 * EXPLORATION)).address)
    return Edge(code, chosen)


def best_edge(code: AgentCode, brain: Brain, node: Node) -> Edge:
    """A move that has had few visits is doubted here, where the search would favour it."""
    return _edge(code, brain, node, -_either(_CAUTION, brain.rates.value))


def _either(pair: tuple[float, float], rates: Value) -> Float:
    return Float.of(pair[1]).if_else(rates, pair[0])


def _edge(code: AgentCode, brain: Brain, node: Node, exploration: Float) -> Edge:
    return Edge(
        code, code.result_of(code.function_of(_choose), node.address, exploration.bits(), brain.rates.value)
    )


def _choose(code: AgentCode, node: Value, exploration: Value, rates: Value) -> Value:
    return (
        Node(code, node).choose(Float.from_bits(exploration), _either(_BIAS, rates), Float.of(_TRUST)).address
    )
