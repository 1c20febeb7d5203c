"""One child from two parents."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from evolve.genome import Individual
from evolve.variation.toolbox import Variation, toolbox_for
from ludemes.catalogue import to_line, with_fields
from ludemes.rules import GameRules
from ludemes.variation import Reason, tidy

_tidied = lru_cache(maxsize=256)(tidy)


@dataclass(frozen=True)
class Offspring:
    """A child, or the reason why there is none."""

    individual: Individual | None
    refusal: str | None = None

    @property
    def rules(self) -> GameRules | None:
        return self.individual.rules if self.individual else None

    @property
    def operators(self) -> tuple[str, ...]:
        return tuple(edit.operator for edit in self.individual.edits) if self.individual else ()


def breed(
    mother: Individual | GameRules,
    father: Individual | GameRules,
    seed: int,
    settings: Variation,
    number: int = 2,
) -> Offspring:
    """A changed copy of the mother, perhaps with a part of the father. The seed decides everything.

    Plain games count as the seeds 0 and 1. `number` is the child's. Raises `BadOutput`.
    """
    mother = mother if isinstance(mother, Individual) else Individual.of_seed(0, to_line(mother))
    father = father if isinstance(father, Individual) else Individual.of_seed(1, to_line(father))
    rng = Random(seed)
    toolbox = toolbox_for(
        settings, rng, (_tidied(mother.rules), with_fields(father.rules, name=mother.rules.name))
    )
    child = Individual(number, mother.text, mother.family, mother.origins)
    if rng.random() < settings.crossover:
        toolbox.mate(child, father)
    for _ in range(_poisson(settings.mutations, rng)):
        toolbox.mutate(child)
    if not child.edits:
        toolbox.mutate(child)
    while breaches := settings.constraints.breaches(child.rules):
        toolbox.mate(child, father, mend=True)
        if settings.constraints.breaches(child.rules) == breaches:
            toolbox.mutate(child, mend=True)
        if settings.constraints.breaches(child.rules) == breaches:
            misses = settings.constraints.misses(child.rules)
            return Offspring(None, str(misses[0]) if misses else Reason.CONSTRAINT.value)
    if not child.edits:
        return Offspring(None, child.refusal or Reason.NOTHING_FITS.value)
    return Offspring(child)


def _poisson(mean: float, rng: Random) -> int:
    """Counts the arrivals in a stretch of time."""
    count = 0
    while (mean := mean - rng.expovariate(1)) > 0:
        count += 1
    return count
