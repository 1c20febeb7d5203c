"""Players that run inside WebAssembly. Their modules import a game's rules, and so are compiled once a process.

- `kinds` has the agents that callers name. All the rest writes their code, with the builder in `table`.
- The modules: `series` plays whole games and `plies` a ply a call, both keeping a `log`. `advice` makes one search.
  To compare games, `random_walks` hashes a `view` of fixed lines of play, and `hill_climbing` of a search that
  lowers a `goal_distance`.
- UCT: `uct` searches a `tree`, with a `solver`. `biased` guides it by `patterns`.
- Alpha-beta: `alphabeta` rates positions by its `advisors`, of which `links` measures connection.
- Patterns and advisors read the board through `windows`, whose tables Python lays out in an `image`.
"""

from engine.agents.kinds import (
    MAX_ITERATIONS,
    Advisors,
    Agent,
    AlphaBeta,
    Pattern,
    PatternUct,
    RandomAgent,
    Uct,
)

__all__ = ["MAX_ITERATIONS", "Advisors", "Agent", "AlphaBeta", "Pattern", "PatternUct", "RandomAgent", "Uct"]
