"""DEAP's toolbox of variation operators. Each leaves an individual a sound game, within the limits."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import inf
from random import Random

from deap import base

from evolve.genome import BreedingEdit, Individual
from evolve.shipped import seed_files
from evolve.variation.constraints import Constraints
from evolve.variation.own_operators import BadOutput, Operator, as_graft, output_of
from ludemes import LudemeError
from ludemes.catalogue import bind, depth, size, to_line
from ludemes.rules import GameRules
from ludemes.syntax import read
from ludemes.variation import (
    CROSSOVERS,
    MUTATIONS,
    NO_USAGE,
    Graft,
    MutationPoint,
    Reason,
    Refused,
    Usage,
    game_parts,
    graft,
)

_ATTEMPTS = 12
BUILT_IN = "built_in"
"""In `Variation.weights`, it stands for all the declared operators."""
_OWN = "own_"
"""Leads a user's name in the toolbox, where it might be "mutate" or "register"."""
OPERATOR_NAMES = (*MUTATIONS, *CROSSOVERS, BUILT_IN)


@dataclass(frozen=True)
class Variation:
    """How far offspring may stray from their parents."""

    crossover: float = 0.6
    """The chance that the father contributes."""
    mutations: float = 1.0
    """The mean number of mutations. A child that is not crossed gets at least one."""
    max_size: int = 160
    """The most ludemes in a game."""
    max_depth: int = 20
    """The deepest nesting of ludemes."""
    min_sites: int = 16
    """The fewest sites of a changed board."""
    max_sites: int = 100
    """The most sites of a changed board."""
    beyond_ludii: bool = False
    """Whether a child may have ludemes that Ludii lacks."""
    link_repeats: bool = True
    """Whether all copies of a repeated rule change together."""
    library: bool = True
    """Whether new rules follow what is usual in the games that ship with ludogen, or only the declarations."""
    constraints: Constraints = field(default_factory=Constraints)
    weights: Mapping[str, float] = field(default_factory=dict, hash=False)
    """A factor on the declared weight of each operator that it names. With 0, the operator is never drawn."""
    operators: tuple[Operator, ...] = ()
    """The user's own."""

    def __post_init__(self) -> None:
        for name, factor in self.weights.items():
            if name not in OPERATOR_NAMES and name not in (each.name for each in self.operators):
                raise ValueError(f'there is no operator called "{name}"')
            if not 0 <= factor < inf:
                raise ValueError(f"the weight of {name} must be a number from 0 up, not {factor}")


def toolbox_for(settings: Variation, rng: Random, unlike: Collection[GameRules] = ()) -> base.Toolbox:
    """Every declared operator under its name, and DEAP's `mate` and `mutate`, which draw among those by weight.

    All change their first individual in place, never into one of `unlike`. A named operator raises `Refused` if
    it cannot; `mate` and `mutate` try others, and at worst leave a `refusal` on the individual. A user's own
    operator may raise `BadOutput` through them.
    """
    toolbox = base.Toolbox()
    for alias, parents, operators in (("mate", 2, CROSSOVERS), ("mutate", 1, MUTATIONS)):
        for name in operators:
            toolbox.register(name, _apply, name, settings, rng, unlike)
        factor, total = settings.weights.get(BUILT_IN, 1), sum(each.weight for each in operators.values())
        weights = {
            name: each.weight * factor * settings.weights.get(name, 1) for name, each in operators.items()
        }
        for own in (each for each in settings.operators if each.parents == parents):
            toolbox.register(_OWN + own.name, _apply_own, own, settings, rng, unlike)
            weights[_OWN + own.name] = own.weight * total * settings.weights.get(own.name, 1)
        toolbox.register(alias, _apply_any, toolbox, weights, rng)
    return toolbox


@cache
def shipped_usage() -> Usage:
    """Read once a process, when the first mutation needs it."""
    return Usage(bind(read(path).game, GameRules) for path in seed_files())


def _apply_any(
    toolbox: base.Toolbox,
    weights: Mapping[str, float],
    rng: Random,
    *individuals: Individual,
    mend: bool = False,
) -> tuple[Individual, ...]:
    left, attempts = {name: weight for name, weight in weights.items() if weight}, 0
    while left and attempts < _ATTEMPTS:
        (name,) = rng.choices(list(left), list(left.values()))
        try:
            getattr(toolbox, name)(*individuals, mend=mend)
            break
        except Refused as refused:
            if refused.reason is Reason.NOTHING_FITS:
                del left[name]
            else:
                individuals[0].refusal = refused.reason.value
                attempts += 1
    return individuals


def _apply(
    name: str,
    settings: Variation,
    rng: Random,
    unlike: Collection[GameRules],
    child: Individual,
    father: Individual | None = None,
    *,
    mend: bool = False,
) -> tuple[Individual, ...]:
    """With `mend`, the edit must bring in a required ludeme or take out a forbidden one."""
    rules, constraints = child.rules, settings.constraints
    frozen = constraints.frozen_paths(rules)

    def is_free(point: MutationPoint) -> bool:
        return not any(map(point.lies_within, frozen))

    def is_wanted(made: Graft) -> bool:
        if isinstance(made.value, GameRules) and not constraints.allows(rules, made.value):
            return False
        return not mend or constraints.might_mend(rules, made)

    if father:
        grafts = CROSSOVERS[name].grafts(rules, father.rules, rng, is_free)
    else:
        grafts = MUTATIONS[name].grafts(
            rules, rng, is_free, shipped_usage() if settings.library else NO_USAGE
        )
    chosen = next(filter(is_wanted, grafts), None)
    if chosen is None:
        raise Refused(Reason.NOTHING_FITS)
    return _make(name, chosen, settings, rng, unlike, child, father, mend)


def _apply_own(
    operator: Operator,
    settings: Variation,
    rng: Random,
    unlike: Collection[GameRules],
    child: Individual,
    father: Individual | None = None,
    *,
    mend: bool = False,
) -> tuple[Individual, ...]:
    """It knows nothing of what is to be mended, and a call may be costly, so it takes no part in mending."""
    if mend:
        raise Refused(Reason.NOTHING_FITS)
    output = output_of(operator, child, father, rng)
    try:
        return _make(
            operator.name, as_graft(output, child, father), settings, rng, unlike, child, father, mend
        )
    except LudemeError as error:
        raise BadOutput(operator, output, error.message) from None
    except Refused as refused:
        raise BadOutput(operator, output, str(refused)) from None


def _make(
    name: str,
    chosen: Graft,
    settings: Variation,
    rng: Random,
    unlike: Collection[GameRules],
    child: Individual,
    father: Individual | None,
    mend: bool,
) -> tuple[Individual, ...]:
    rules, constraints = child.rules, settings.constraints
    sites = range(settings.min_sites, settings.max_sites + 1)
    changed = graft(rules, chosen, rng, sites, settings.link_repeats, constraints.tidy)
    constraints.check(rules, changed, mend)
    if changed == rules or changed in unlike:
        raise Refused(Reason.UNCHANGED)
    check_limits(rules, changed, settings)
    child.become(changed, _recorded(name, chosen, child, father), father)
    return (child, father) if father else (child,)


def check_limits(rules: GameRules, changed: GameRules, settings: Variation) -> None:
    """A parent that is already past a limit may still breed, but its children get no worse."""
    if not settings.beyond_ludii and game_parts.beyond_ludii(changed):
        raise Refused(Reason.BEYOND_LUDII)
    if size(changed) > settings.max_size and size(changed) > size(rules):
        raise Refused(Reason.TOO_LARGE)
    if depth(changed) > settings.max_depth and depth(changed) > depth(rules):
        raise Refused(Reason.TOO_DEEP)


def _recorded(name: str, made: Graft, child: Individual, father: Individual | None) -> BreedingEdit:
    changes = made.changes()
    path = "/".join(map(str, changes[0].path))
    removed = " ".join(to_line(each.old) for each in changes if each.old is not None) or None
    added = " ".join(to_line(each.new) for each in changes if each.new is not None) or None
    return BreedingEdit(name, path, removed, added, father.number if father else None, child.text)
