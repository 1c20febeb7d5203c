"""Players that run inside WebAssembly, in a module of their own that imports a game's rules."""

from engine.agents.kinds import Agent, RandomAgent, Uct

__all__ = ["Agent", "RandomAgent", "Uct"]
