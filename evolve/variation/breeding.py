"""One child from two parents."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from random import Random
from typing import TypeVar

from evolve.variation.constraints import Constraints, count
from evolve.variation.operators import CROSSOVERS, MUTATIONS
from evolve.variation.settings import Offspring, Variation
from ludemes.catalogue import Path, depth, size, with_fields
from ludemes.rules import GameRules
from ludemes.variation import Graft, MutationPoint, Reason, Refused, game_parts, graft, tidy
from ludemes.variation.points import CACHED_GAMES

Operator = TypeVar("Operator", bound=Callable[..., Graft])

_ATTEMPTS = 12
_CONSTRAINED_PROPOSALS = 150
"""Proposals are cheap, and constraints rule out most of them before any is tried."""

_tidied = lru_cache(maxsize=CACHED_GAMES)(tidy)


def breed(mother: GameRules, father: GameRules, seed: int, settings: Variation) -> Offspring:
    """A changed copy of the mother, perhaps with a part of the father. The seed decides everything."""
    rng = Random(seed)
    brood = _Brood(mother, father, settings, rng)
    if rng.random() < settings.crossover:
        brood.change(CROSSOVERS, father)
    for _ in range(_poisson(settings.mutations, rng)):
        brood.change(MUTATIONS)
    if not brood.operators:
        brood.change(MUTATIONS)
    if not brood.comply():
        return Offspring(None, (), False, Reason.CONSTRAINT.value)
    if not brood.operators:
        return Offspring(None, (), False, brood.refusal.value)
    return Offspring(brood.child, tuple(brood.operators), brood.crossed)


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
        self.crossed = False
        self.refusal = Reason.NOTHING_FITS
        self._parents, self._settings, self._rng = (mother, father), settings, rng

    def change(self, operators: Mapping[Operator, float], *others: GameRules) -> bool:
        """Makes one change, if it can."""
        return any(self._apply(*each) for each in islice(self._edits(operators, others), _ATTEMPTS))

    def comply(self) -> bool:
        """Brings in the required ludemes that the child lacks, and takes out the forbidden ones."""
        constraints = self._settings.constraints
        while breaches := constraints.breaches(self.child):
            crossings, mutations = self._edits(CROSSOVERS, self._parents[1:]), self._edits(MUTATIONS, ())
            helpful = (each for each in chain(crossings, mutations) if self._might_mend(each[1]))
            if not any(self._apply(*each, breaches - 1) for each in islice(helpful, _ATTEMPTS)):
                return False
        return True

    def _might_mend(self, edit: Graft) -> bool:
        constraints = self._settings.constraints
        return any(count(entry, edit.value) for entry in constraints.lacking(self.child)) or any(
            count(entry, edit.value) < count(entry, edit.spot.value) for entry in constraints.forbidden
        )

    def _edits(
        self, operators: Mapping[Operator, float], others: tuple[GameRules, ...]
    ) -> Iterator[tuple[str, Graft]]:
        """Proposals outside the frozen parts, each with the name of its operator."""
        constraints = self._settings.constraints
        frozen = constraints.frozen_paths(self.child)
        for _ in range(_ATTEMPTS if constraints == Constraints() else _CONSTRAINED_PROPOSALS):
            (operator,) = self._rng.choices(list(operators), list(operators.values()))
            try:
                edit = operator(self.child, *others, self._rng)
                if any(_is_within(edit.spot, path) for path in frozen):
                    raise Refused(Reason.FROZEN)
            except Refused as refused:
                self._note(refused)
            else:
                yield operator.__name__, edit

    def _apply(self, operator: str, edit: Graft, breaches: int | None = None) -> bool:
        settings, constraints = self._settings, self._settings.constraints
        sites = range(settings.min_sites, settings.max_sites + 1)
        try:
            changed = graft(self.child, edit, self._rng, sites, settings.link_repeats, constraints.tidy)
            if not constraints.keeps(self.child, changed):
                raise Refused(Reason.FROZEN)
            if constraints.breaches(changed) > (
                constraints.breaches(self.child) if breaches is None else breaches
            ):
                raise Refused(Reason.CONSTRAINT)
            self._check(changed)
        except Refused as refused:
            self._note(refused)
            return False
        self.child = changed
        self.operators.append(operator)
        self.crossed |= edit.donor is not None
        return True

    def _note(self, refused: Refused) -> None:
        if refused.reason is not Reason.NOTHING_FITS:
            self.refusal = refused.reason

    def _check(self, changed: GameRules) -> None:
        mother, father = self._parents
        if changed in (self.child, _tidied(mother), with_fields(father, name=mother.name)):
            raise Refused(Reason.UNCHANGED)
        if not self._settings.beyond_ludii and game_parts.beyond_ludii(changed):
            raise Refused(Reason.BEYOND_LUDII)
        # A parent that is already past a limit may still breed, but its children get no worse.
        ludemes = size(changed)
        if ludemes > self._settings.max_size and ludemes > size(mother):
            raise Refused(Reason.TOO_LARGE)
        if depth(changed) > self._settings.max_depth and depth(changed) > depth(mother):
            raise Refused(Reason.TOO_DEEP)


def _is_within(spot: MutationPoint, path: Path) -> bool:
    """The gap beside an item has the path of an item, or of a place inside a lone one, but is outside it."""
    is_gap = spot.value is None and spot.in_list
    inside = spot.path[:-2] if is_gap else spot.path
    return inside[: len(path)] == path
