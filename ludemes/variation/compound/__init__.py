"""Operators that change several parts of a game together, so that each new rule has what makes it matter."""

from ludemes.variation.compound import goals, last_seed, pieces, races, scores, sides, sowing, stacks, turns

__all__ = ["goals", "last_seed", "pieces", "races", "scores", "sides", "sowing", "stacks", "turns"]
