"""One search from whatever position the game is in, for a host that plays a move at a time."""

from __future__ import annotations

from functools import cache, partial

from engine.agents.agent_code import AgentCode
from engine.agents.uct import UctSearch
from engine.wasm import TRUE, Value

ENTRY = "advise"


@cache
def binary() -> bytes:
    """Exports `advise(heap, players, state size, has chance, limit, iterations)`.

    It draws from the generator at `memory_map.RANDOM`, and gives how far into the listed moves its choice is.
    """
    table = AgentCode()
    table.module.exports = {ENTRY: table.function(ENTRY, partial(_advise, table), 6, returns=True)}
    return table.assemble()


def _advise(
    table: AgentCode, heap: Value, players: Value, size: Value, chance: Value, limit: Value, iterations: Value
) -> Value:
    table.forget_memory()
    table.free.set(heap)
    table.players.set(players)
    table.state_size.set(size)
    table.has_chance.set(chance)
    table.limit.set(limit)
    search = UctSearch(table)
    search.forest.clear()
    _, best = search.run(iterations, TRUE)
    return best.move.value
