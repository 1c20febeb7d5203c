"""The modules that only the agents with tables need: one plays a game a ply a call, and one rates positions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial

from engine.agents import advisors, patterns, series
from engine.agents.advisors import Evaluator
from engine.agents.agent_code import AgentCode
from engine.agents.alphabeta import AlphaBetaSearch
from engine.agents.heap_image import HeapImage
from engine.agents.kinds import Agent, AlphaBeta, PatternUct
from engine.agents.log import Log
from engine.agents.puct import PuctSearch
from engine.machine import MAX_PLAYERS
from engine.machine.state.fields import MOVES
from engine.wasm import Float, Value, Variable, as_value, choose

PLY, RATE = "ply", "ratings"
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


@cache
def binary(entry: str) -> bytes:
    table = AgentCode()
    if entry == PLY:
        function = table.function(entry, partial(_ply, table, table.new_global()), 4, returns=True)
    else:
        function = table.function(entry, partial(_ratings, table), 3)
    table.module.exports = {entry: function}
    return table.assemble()


def _ply(table: AgentCode, trees_end: Variable, at: Value, seats: Value, game: Value, awake: Value) -> Value:
    """Starts a game, or plays its next ply, and gives the seat to move. `at` is the order of a series."""
    series.take_order(table, at, as_value(1))
    row, log, search, deepening = (
        table.let(at + series.ROWS),
        Log(table),
        PuctSearch(table),
        AlphaBetaSearch(table),
    )

    def think(budget: Value, move: Variable, record: Variable, value: Float) -> None:
        own = table.at(seats).shifted(table.seat_to_move * 2)
        with table.when(own[0] != 0):
            deepening.think(table.let(own[0]), budget, move, record, value)
        with table.otherwise():
            search.policy.set(own[1])
            series.think(table, search, at, budget, move, record, value)

    with table.when(game != GO_ON):
        series.start_game(table, series.seed_of(table, at), game, row)
        log.clear()
        search.forest.clear()
    with table.otherwise():
        table.free.set(trees_end)
        series.take_turn(table, search.forest, log, at, table.at(row), think, awake != 0)
    trees_end.set(table.free)
    following = table.let(choose(table.stopped, OVER, table.seat_to_move))
    with table.when(following == OVER):
        series.write_row(table, row)
    return following


def _ratings(table: AgentCode, address: Value, positions: Value, count: Value) -> None:
    """Rates positions in the order in which they were played, and overwrites the first of them with the ratings.

    Each is padded to whole vectors.
    """
    panel, position = Evaluator(table, address), table.variable(positions)
    with table.range(count) as index:
        table.rules("load", position)
        position.add(table.position_size())
        with table.when(table[MOVES].value == 0):
            panel.widths[1] = panel.widths[2] = table.list_moves()
        table.at(positions)[index] = panel.rating()
