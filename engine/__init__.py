"""Boards, compiled games and the agents that play them.

Packages: `board` is geometry, `wasm` builds and runs WebAssembly, `machine` is what rules write their code with,
`agents` play it, `learning` tunes them, and `drawing` makes pictures, as a game's `look` asks.

- What callers hold: `game`, `state`, `results` and `errors`. A `match` is a game made of several games.
- Under those: `runner` makes every call into a compiled game, within a budget of `fuel`. It hands a series to
  `contest` if an agent must be called a ply at a time. `duel` scores two agents on top of that.
- What the other packages need beyond the public API: `export` to play a move at a time, `inspection` to compare games.
"""

from engine.agents import Advisors, Agent, AlphaBeta, Pattern, PatternUct, RandomAgent, Uct
from engine.board import Board, SiteKind
from engine.errors import IllegalMove, LudogenError, OutOfFuel, PlayError, RuleFault
from engine.game import Game
from engine.learning import learn_patterns, tune_advisors
from engine.results import Results, Transcript
from engine.state import Move, Piece, State

__all__ = [
    "Advisors",
    "Agent",
    "AlphaBeta",
    "Board",
    "Game",
    "IllegalMove",
    "LudogenError",
    "Move",
    "OutOfFuel",
    "Pattern",
    "PatternUct",
    "Piece",
    "PlayError",
    "RandomAgent",
    "Results",
    "RuleFault",
    "SiteKind",
    "State",
    "Transcript",
    "Uct",
    "learn_patterns",
    "tune_advisors",
]
