"""Plays on from a leaf, and gives each seat its reward."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.mcts import history
from engine.agents.mcts.brain import Brain
from engine.agents.mcts.valuation import SAMPLES, squashed
from engine.agents.uct import write_rewards
from engine.machine import WORD
from engine.machine.state.fields import ENDING, MOVES, SEAT
from engine.wasm import Float, Value, maximum, minimum

_FIRST_SAMPLE = 7
"""After this many plies. The gaps then grow, and a playout stops after about 120 plies."""
_PROBES, _PROBE_PLIES = 2, 64


def pay_by_rank(code: AgentCode, brain: Brain) -> None:
    code.call(code.function_of(write_rewards), brain.rewards)


def pay(code: AgentCode, brain: Brain, seat: Value, reward: Float) -> None:
    """In a game for one or two."""
    reward = code.let_wide(reward)
    code.real(brain.rewards + seat * WORD).set(reward)
    code.real(brain.rewards + (3 - seat) * WORD).set(-reward)


def play_out(code: AgentCode, brain: Brain) -> None:
    """Where positions are rated, it teaches the valuation, and one that goes on too long is rated by it."""
    with code.when(brain.rates.value):
        valuation, plies = brain.valuation, code.variable(_FIRST_SAMPLE)
        with code.block() as over, code.range(SAMPLES):
            code.rules(
                "guided", minimum(code.limit, code.let(code[MOVES].value + plies + code.random_below(2)))
            )
            over.go_if(code.stopped)
            valuation.sample()
            plies.add(plies >> 2)
        with code.when(code[ENDING].value < 0):
            pay(code, brain, code[SEAT][1], squashed(valuation.rating()))
        with code.otherwise():
            pay_by_rank(code, brain)
        valuation.learn(Float.load(brain.rewards + code[SEAT][1] * WORD))
    with code.otherwise():
        code.rules("guided", code.limit)
        pay_by_rank(code, brain)
    with code.when(code[ENDING].value >= 0):
        history.note_ending(code)


def uses_sites_up(code: AgentCode, brain: Brain) -> Value:
    """Whether about every second move fills or empties a site for good. The position is kept.

    A move is then worth much the same whenever it is made, and counting pieces says little.
    """
    features, plies, change = brain.valuation.features, code.variable(0), code.variable(0)
    with code.range(_PROBES):
        code.rules("reseed")
        plies.add(-code[MOVES].value)
        change.add(-features.occupied())
        code.rules("playout", minimum(code.limit, code[MOVES].value + _PROBE_PLIES))
        plies.add(code[MOVES].value)
        change.add(features.occupied())
        code.rules("load", brain.position)
    return maximum(change, -change) * 9 >= plies * 4
