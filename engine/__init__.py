"""Boards, compiled games and the agents that play them."""

from engine.agents import Advisors, Agent, AlphaBeta, Pattern, PatternUct, RandomAgent, Uct
from engine.board import Board, SiteKind
from engine.errors import IllegalMove, OutOfFuel, PlayError, RuleFault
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
