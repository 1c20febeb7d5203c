"""One child from two parents."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random
from typing import TypeVar

from evolve.variation.operators import CROSSOVERS, MUTATIONS
from evolve.variation.settings import Offspring, Variation
from ludemes.catalogue import depth, size
from ludemes.catalogue.trees import with_fields
from ludemes.library.game import GameRules
from ludemes.variation import Edit, Reason, Refused, anatomy, graft, tidy
from ludemes.variation.spots import CACHED_GAMES

Operator = TypeVar("Operator", bound=Callable[..., Edit])

_ATTEMPTS = 12

_tidied = lru_cache(maxsize=CACHED_GAMES)(tidy)


def breed(mother: GameRules, father: GameRules, seed: int, settings: Variation) -> Offspring:
    """A changed copy of the mother, perhaps with a part of the father. The seed decides everything."""
    rng = Random(seed)
    brood = _Brood(mother, father, settings, rng)
    crossed = rng.random() < settings.crossover and brood.change(CROSSOVERS, father)
    for _ in range(_poisson(settings.mutations, rng)):
        brood.change(MUTATIONS)
    if not brood.operators:
        brood.change(MUTATIONS)
    if not brood.operators:
        return Offspring(None, (), False, brood.refusal.value)
    return Offspring(brood.child, tuple(brood.operators), crossed)


def _poisson(mean: float, rng: Random) -> int:
    """Counts the arrivals in a stretch of time."""
    count = 0
    while (mean := mean - rng.expovariate(1)) > 0:
        count += 1
    return count


class _Brood:
    """A child in the making. It is a sound game, within the limits, after every change."""

    def __init__(self, mother: GameRules, father: GameRules, settings: Variation, rng: Random) -> None:
        self.child = mother
        self.operators: list[str] = []
        self.refusal = Reason.NOTHING_FITS
        self._parents, self._settings, self._rng = (mother, father), settings, rng

    def change(self, operators: Mapping[Operator, float], *others: GameRules) -> bool:
        sites = range(self._settings.min_sites, self._settings.max_sites + 1)
        for operator in self._rng.choices(list(operators), list(operators.values()), k=_ATTEMPTS):
            try:
                edit = operator(self.child, *others, self._rng)
                changed = graft(self.child, edit, self._rng, sites, self._settings.link_repeats)
                self._check(changed)
            except Refused as refused:
                if refused.reason is not Reason.NOTHING_FITS:
                    self.refusal = refused.reason
                continue
            self.child = changed
            self.operators.append(operator.__name__)
            return True
        return False

    def _check(self, changed: GameRules) -> None:
        mother, father = self._parents
        if changed in (self.child, _tidied(mother), with_fields(father, name=mother.name)):
            raise Refused(Reason.UNCHANGED)
        if not self._settings.beyond_ludii and anatomy.beyond_ludii(changed):
            raise Refused(Reason.BEYOND_LUDII)
        # A parent that is already past a limit may still breed, but its children get no worse.
        ludemes = size(changed)
        if ludemes > self._settings.max_size and ludemes > size(mother):
            raise Refused(Reason.TOO_LARGE)
        if depth(changed) > self._settings.max_depth and depth(changed) > depth(mother):
            raise Refused(Reason.TOO_DEEP)
