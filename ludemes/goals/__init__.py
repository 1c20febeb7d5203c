"""Steering play towards the positions in which a rule matters, so that a search can tell whether it is idle."""

from ludemes.goals.choosing import goal_of, goals_for, tested_values
from ludemes.goals.distances import MET, with_goals

__all__ = ["MET", "goal_of", "goals_for", "tested_values", "with_goals"]
