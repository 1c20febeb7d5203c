"""Players that run inside WebAssembly. Their modules import a game's rules, and so are compiled once a process.

- `kinds` has the agents that callers name. All the rest writes their code, with the builder in `agent_code`.
- A kind's code is a `search`, and one line in `seating` lets it take a seat.
- What Python calls: `whole_games` plays a series, and `one_move` chooses a move. To compare games, `random_walks`
  hashes an `observation` of each ply, and so does `hill_climbing`, which lowers a `goal_distance`.
- UCT: `uct` searches a `tree`, with a `solver`. `puct` guides it by `patterns`.
- `mcts` is a package with the stronger tree search, and `habits` one with the mindless players that attack a game.
- Alpha-beta: `alphabeta` has `move_ordering` and `transpositions`. It rates positions by the `weights` of its
  `advisors`, which measure `connectivity` or give `site_worths`. `sampling` plays the games that they are fitted to.
- Patterns and advisors read the board through `ntuples` and `piece_square`, whose tables Python lays out on the heap.
- `position_key` tells a search that two lines have met, and `symmetric_key` that they are mirror images.
- Exact answers: `proof_search` has its `proof_frames`, `proof_order` and `proof_table`. `tree_walk` counts lines.
"""

from engine.agents.kinds import (
    MAX_ITERATIONS,
    Agent,
    AlphaBeta,
    Chooser,
    Mcts,
    Pattern,
    PatternUct,
    RandomAgent,
    Uct,
    is_compiled,
)
from engine.agents.weights import Advisors

__all__ = [
    "MAX_ITERATIONS",
    "Advisors",
    "Agent",
    "AlphaBeta",
    "Chooser",
    "Mcts",
    "Pattern",
    "PatternUct",
    "RandomAgent",
    "Uct",
    "is_compiled",
]
