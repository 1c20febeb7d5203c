"""Breeding a child with DEAP's toolbox, within a run's limits and constraints."""

from evolve.variation.breeding import breed
from evolve.variation.constraints import Constraints
from evolve.variation.own_operators import Operator
from evolve.variation.toolbox import Variation, toolbox_for
from evolve.variation.tuning import allowed_tunings, tuned

__all__ = ["Constraints", "Operator", "Variation", "allowed_tunings", "breed", "toolbox_for", "tuned"]
