"""Breeding a child with DEAP's toolbox, within a run's limits and constraints."""

from evolve.variation.breeding import breed
from evolve.variation.constraints import Constraints
from evolve.variation.toolbox import Variation, toolbox_for

__all__ = ["Constraints", "Variation", "breed", "toolbox_for"]
