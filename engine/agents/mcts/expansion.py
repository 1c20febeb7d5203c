"""Looks one move ahead of a node, for moves that end the game and to rate the others."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.mcts import playout
from engine.agents.mcts.brain import Brain
from engine.agents.mcts.history import DECISIVE
from engine.agents.mcts.nodes import WIN, Edge, Node
from engine.agents.mcts.valuation import SURE
from engine.machine import WORD
from engine.machine.state.fields import SEAT
from engine.wasm import Float, Int, Value

_THREAT = 0.4
"""A move is a suspect if it ended a game in its last few plays."""


def examine(code: AgentCode, brain: Brain, node: Node, thorough: Int) -> None:
    """Unless `thorough`, it tries only the moves that have lately ended games. It leaves the position anywhere."""
    with code.when(~node.examined.value):
        code.call(code.function_of(_examine), brain.address, node.address, thorough)


def _examine(code: AgentCode, address: Value, at: Value, thorough: Value) -> None:
    brain, node = Brain(code, address), Node(code, at)
    with code.block() as won, node.each_suspect(Float.of(0.0).if_else(thorough, _THREAT)) as edge:
        with code.when(~edge.child.value):
            return_to(code, node)
            code.rules("play", node.records + edge.move.value)
            with code.when(code.stopped):
                note_result(code, brain, node, edge)
                with code.when(edge.minimax.value > SURE):
                    code.real(edge.entry.value, DECISIVE).set(1.0)
                    won.go()
            with code.otherwise(), code.when(brain.rates.value):
                rating = brain.valuation.rating()
                edge.minimax.set(rating.if_else(code[SEAT][1] == node.seat.value, -rating))
    node.examined.set(thorough)
    node.find_best()


def return_to(code: AgentCode, node: Node) -> None:
    """Its moves were listed with the roll that the player can see. Every later draw is made afresh."""
    code.rules("load", node.position)
    with code.when(code.has_chance):
        code.rules("reseed")


def note_result(code: AgentCode, brain: Brain, node: Node, edge: Edge) -> None:
    """The edge's move has ended the game. That is a proof only without chance, and for one or two players."""
    playout.pay_by_rank(code, brain)
    reward = code.let_wide(Float.load(brain.rewards + node.seat.value * WORD))
    # Rules can make both players win, and then one's gain is not the other's loss.
    opposed = ~(abs(Float.load(brain.rewards, WORD) + Float.load(brain.rewards, 2 * WORD)) > 0.0)
    with code.when(~code.has_chance & (opposed & (code.players == 2) | (code.players == 1))):
        node.settle(edge, reward * WIN)
    with code.otherwise():
        # Among unrated moves only a win stands out, and visits will show what any other ending is worth.
        edge.minimax.set((reward * (SURE / 2)).if_else(brain.rates.value, Float.of(reward.whole() == 1)))
