"""Boards, compiled games and the agents that play them.

The names here are the public API. The packages above may also use `errors`, the names that the packages `board`,
`agents` and `drawing` offer, and these modules:

- `inspection` shows what a state holds, and `hosting` serves a browser or a terminal that plays a move at a time.
- `probes` tell whether two games play alike, and `head_to_head` scores two agents.
- `learning.contest` picks the player that suits a game, and `sparring` tries mindless strategies against one.
- `notation` names sites and moves, `text` lays a position out, and `solving.short_wins` proves puzzles.
- `python_series` asks a user's agent for its move, and `cores` counts the machine's.

Inside, `wasm` builds and runs WebAssembly, and `machine` is what every game has. Rules are lowered to the `ir`,
which the `optimiser` rewrites. `learning` tunes agents, and `solving` gives exact values and counts.
Callers hold a `game` and its `state`, with `pieces` on it, and get `records` of a `series` of games. A `match` is a
game made of several games. `runner` makes every call into a compiled game, and `appearance` is how it asks to be drawn.
`environment` gives a game as arrays, for `guided` search and for the `adapters` to other libraries. `unknowns` hides
from a user's agent what it cannot know. `game_record` saves one game, and `recipes` sends a game to another process.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from engine.agents import Advisors, Agent, AlphaBeta, Mcts, Pattern, PatternUct, RandomAgent, Uct
from engine.board import Board, SiteKind
from engine.environment.batch import Batch
from engine.environment.encoding import Encoding
from engine.errors import IllegalMove, LudogenError, OutOfFuel, PlayError, RuleFault
from engine.game import Game
from engine.pieces import Piece
from engine.records import Results, Transcript
from engine.solving import Solution, count_positions, perft, solve, solve_moves
from engine.state import Move, State

if TYPE_CHECKING:
    from engine.adapters import gymnasium_env, openspiel_game, pettingzoo_env
    from engine.game_record import Record
    from engine.guided import GuidedMcts
    from engine.learning import Player, choose_player, learn_patterns, tune_advisors
else:
    _HOMES = {
        "adapters": ("gymnasium_env", "openspiel_game", "pettingzoo_env"),
        "game_record": ("Record",),
        "guided": ("GuidedMcts",),
        "learning": ("Player", "choose_player", "learn_patterns", "tune_advisors"),
    }

    def __getattr__(name: str) -> object:
        """Few programs need these, and the others start sooner without them."""
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"engine.{home}"), name)
        raise AttributeError(f"module 'engine' has no attribute {name!r}")


__all__ = [
    "Advisors",
    "Agent",
    "AlphaBeta",
    "Batch",
    "Board",
    "Encoding",
    "Game",
    "GuidedMcts",
    "IllegalMove",
    "LudogenError",
    "Mcts",
    "Move",
    "OutOfFuel",
    "Pattern",
    "PatternUct",
    "Piece",
    "PlayError",
    "Player",
    "RandomAgent",
    "Record",
    "Results",
    "RuleFault",
    "SiteKind",
    "Solution",
    "State",
    "Transcript",
    "Uct",
    "choose_player",
    "count_positions",
    "gymnasium_env",
    "learn_patterns",
    "openspiel_game",
    "perft",
    "pettingzoo_env",
    "solve",
    "solve_moves",
    "tune_advisors",
]
