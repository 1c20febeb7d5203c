"""Players that run inside WebAssembly, in a module of their own that imports a game's rules."""

from engine.agents.kinds import Advisors, Agent, AlphaBeta, Pattern, PatternUct, RandomAgent, Uct

__all__ = ["Advisors", "Agent", "AlphaBeta", "Pattern", "PatternUct", "RandomAgent", "Uct"]
