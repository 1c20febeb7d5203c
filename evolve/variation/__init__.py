"""Crossover and mutation on typed ludeme trees."""

from evolve.variation.breeding import breed
from evolve.variation.settings import Offspring, Variation

__all__ = ["Offspring", "Variation", "breed"]
