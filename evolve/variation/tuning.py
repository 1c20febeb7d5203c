"""A game's tunings as its children, within a run's limits and constraints."""

from __future__ import annotations

from contextlib import suppress

from evolve.genome import BreedingEdit, Individual
from evolve.variation.toolbox import Variation, check_limits
from ludemes.catalogue import to_line
from ludemes.rules import GameRules
from ludemes.variation import Refused, Tuning, tunings


def allowed_tunings(rules: GameRules, settings: Variation) -> list[Tuning]:
    constraints, allowed = settings.constraints, []
    for tuning in tunings(rules, range(settings.min_sites, settings.max_sites + 1), constraints.tidy):
        with suppress(Refused):
            constraints.check(rules, tuning.rules, False)
            check_limits(rules, tuning.rules, settings)
            allowed.append(tuning)
    return allowed


def tuned(game: Individual, tuning: Tuning, number: int) -> Individual:
    """The child with this number that one of the game's tunings makes."""
    child = Individual(number, game.text, game.family, game.origins)
    removed, added = (None if value is None else to_line(value) for value in (tuning.removed, tuning.added))
    path = "/".join(map(str, tuning.path))
    child.become(tuning.rules, BreedingEdit(tuning.kind.value, path, removed, added, None, game.text), None)
    return child
