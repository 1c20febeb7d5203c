"""Asks an agent for its move in one position."""

from __future__ import annotations

from engine.agents import seating
from engine.agents.agent_code import AgentCode
from engine.agents.kinds import Agent
from engine.agents.seating import Choice, Request, Searches, Seating
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.program import Program
from engine.machine.state.fields import MOVER, MOVES
from engine.wasm import TRUE, Long, Value, as_value, minimum

HORIZON = 1000
"""How many plies ahead a search stops, so that a game that seldom ends does not hold it up."""


def request(program: Program, agent: Agent, seed: int, horizon: int = HORIZON) -> Request:
    return seating.request(program, [agent], seed, horizon)


def advise(code: AgentCode, searches: Searches, at: Value) -> Value:
    """Gives the choice's place among the present position's moves."""
    seating.read_request(code, at)
    code.limit.set(minimum(code[MOVES].value + code.limit, MOVE_LIMIT))
    # One seed can then serve a whole game, and simultaneous players do not draw alike.
    code.seed(seating.seed_of(code, at) ^ Long.of(code[MOVES].value << 8 | code[MOVER].value) << 32)
    agents, choice = Seating(code, searches, at), Choice(code)
    agents.start_game()
    agents.choose(as_value(1), choice, code.list_moves(), TRUE)
    return choice.place()
