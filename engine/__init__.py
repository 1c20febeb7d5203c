"""Boards, compiled games and the agents that play them."""

from engine.agents import Agent, RandomAgent, Uct
from engine.board import Board, SiteKind
from engine.errors import IllegalMove, OutOfFuel, PlayError, RuleFault
from engine.game import Game
from engine.results import Results, Transcript
from engine.state import Move, Piece, State

__all__ = [
    "Agent",
    "Board",
    "Game",
    "IllegalMove",
    "Move",
    "OutOfFuel",
    "Piece",
    "PlayError",
    "RandomAgent",
    "Results",
    "RuleFault",
    "SiteKind",
    "State",
    "Transcript",
    "Uct",
]
