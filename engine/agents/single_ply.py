"""Plays a game one ply a call, between agents of any kind."""

from __future__ import annotations

from collections.abc import Sequence

from engine.agents import advisors, patterns, whole_games
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.alphabeta import AlphaBetaSearch
from engine.agents.kinds import Agent, AlphaBeta, PatternUct
from engine.agents.puct import PuctSearch
from engine.agents.whole_games import PlyLog
from engine.machine import MAX_PLAYERS
from engine.wasm import Float, Value, Variable, as_value, choose

GO_ON, OVER = -1, -1
"""In place of the number of a game to start, and of the seat that is to move."""


def lay_out(image: HeapImage, agents: Sequence[Agent]) -> int:
    """The address of two words for each seat: where its advisors are and where its patterns are, or 0."""
    seats = [(0, 0)] * (MAX_PLAYERS + 2)
    for seat, agent in enumerate(agents, 1):
        if isinstance(agent, AlphaBeta):
            seats[seat] = advisors.lay_out(image, agent.advisors), 0
        elif isinstance(agent, PatternUct):
            seats[seat] = 0, patterns.lay_out(image, agent)
    return image.add(seats)


def play_ply(code: AgentCode, at: Value, seats: Value, game: Value, searching: Value) -> Value:
    """Starts a game, or plays its next ply, and gives the seat to move. `at` is the request of a series."""
    whole_games.read_request(code, at, as_value(1))
    row, trees_end = code.let(at + whole_games.ROWS), code.new_global()
    log, search, alpha_beta = PlyLog(code), PuctSearch(code), AlphaBetaSearch(code)

    def choose_move(budget: Value, move: Variable, record: Variable, value: Float) -> None:
        own = code.at(seats).shifted(code.seat_to_move * 2)
        with code.when(own[0] != 0):
            alpha_beta.choose_move(code.let(own[0]), budget, move, record, value)
        with code.otherwise():
            search.policy.set(own[1])
            whole_games.choose_move(code, search, at, budget, move, record, value)

    with code.when(game != GO_ON):
        whole_games.start_game(code, whole_games.seed_of(code, at), game, row)
        log.clear()
        search.forest.clear()
    with code.otherwise():
        code.free.set(trees_end)
        whole_games.take_turn(code, search.forest, log, at, code.at(row), choose_move, searching != 0)
    trees_end.set(code.free)
    following = code.let(choose(code.stopped, OVER, code.seat_to_move))
    with code.when(following == OVER):
        whole_games.write_row(code, row)
    return following
