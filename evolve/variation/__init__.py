"""Crossover and mutation on typed ludeme trees."""

from evolve.variation.breeding import breed
from evolve.variation.constraints import Constraints
from evolve.variation.settings import Offspring, Variation

__all__ = ["Constraints", "Offspring", "Variation", "breed"]
