"""A game as DEAP breeds and selects it, with the record of how it came about."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, Self, TypeAlias

from deap import base

from evolve.readings import reading
from ludemes import Tree
from ludemes.catalogue import Ludeme, Value, bind, children, to_line, walk
from ludemes.errors import Place
from ludemes.rules import Condition, GameRules, Moves, Region
from ludemes.syntax import parse
from ludemes.variation import is_call, rewrite_inside


class Scores(base.Fitness):  # type: ignore[misc]
    """A DEAP fitness with one weight for each of its scores, all of which are to be raised."""

    def __init__(self, values: Sequence[float] = ()) -> None:
        self.weights = (1.0,) * (len(values) or 1)
        super().__init__(tuple(values))

    def __deepcopy__(self, _: object) -> Self:
        """DEAP's own would lose the weights, which it expects on the class."""
        return copy(self)


class Origin(NamedTuple):
    """Where a ludeme first appeared: in a seed, or in an offspring by one of its edits."""

    candidate: int
    edit: int | None = None
    """The edit's place among the offspring's. None for a seed."""


Origins: TypeAlias = tuple[Origin | None, ...]
"""One for each ludeme in brackets, as written. None is for one that a run of format 1 bred, and did not trace."""


class BreedingEdit(NamedTuple):
    """What one operator did to a child. Format 1 stored only the operator."""

    operator: str
    path: str | None = None
    """The fields and list indices that lead to the point, or to the first of several: "rules/end/rules/0"."""
    removed: str | None = None
    added: str | None = None
    """As the operator gave it, before repair."""
    donor: int | None = None
    """The parent that gave it, in a crossover."""
    before: str | None = None
    """The whole game before the edit. Beside the next version, it shows what repair and tidying did too."""


@dataclass
class Individual:
    """A DEAP individual. It holds its game as text, which is small and travels to workers."""

    number: int
    """That of its candidate."""
    text: str
    family: int
    origins: Origins = ()
    edits: tuple[BreedingEdit, ...] = ()
    """Those made since it was cloned from its mother."""
    refusal: str | None = None
    """Why an operator last left it as it was."""
    fitness: Scores = field(default_factory=Scores, compare=False)
    _edited: GameRules | None = field(default=None, init=False, compare=False, repr=False)
    """Its rules while it is being bred, which saves reading them back after each edit."""

    @classmethod
    def of_seed(cls, number: int, text: str) -> Self:
        return cls(number, text, number, (Origin(number),) * len(calls(rules_of(text))))

    @property
    def rules(self) -> GameRules:
        return self._edited or rules_of(self.text)

    def become(self, changed: GameRules, edit: BreedingEdit, father: Individual | None) -> None:
        """Takes on the rules that an edit made of its own.

        A ludeme keeps its place in its parent's text through grafting, repair and tidying, and that tells its
        origin. One with no such place is the edit's own.
        """
        known = (father._origins_by_place() if father else {}) | self._origins_by_place()
        new = Origin(self.number, len(self.edits))
        new_place = Place(f"candidate {self.number}", len(self.edits), 0, "")

        def placed(value: Value, _: object) -> Value:
            return replace(value, place=new_place) if is_call(value) and value.place not in known else value

        self.origins = tuple(known.get(node.place, new) for node in calls(changed))
        self._edited = rewrite_inside(changed, placed) if new in self.origins else changed
        self.text, self.edits = to_line(changed), (*self.edits, edit)
        del self.fitness.values

    def _origins_by_place(self) -> dict[Place | None, Origin | None]:
        return dict(zip_longest((node.place for node in calls(self.rules)), self.origins))


def calls(rules: GameRules) -> list[Ludeme]:
    """The ludemes that have an origin. A number or a word belongs to the ludeme that holds it."""
    return list(filter(is_call, walk(rules)))


def kept_calls(rules: GameRules, pruned: GameRules) -> tuple[int, ...]:
    """For each of the pruned game's `calls`, its index among the whole game's."""
    indices = {node.place: index for index, node in enumerate(calls(rules))}
    # A `(players 2)` that pruning writes afresh counts as the game's own, as the root does.
    return tuple(indices.get(node.place, 0) for node in calls(pruned))


def rule_origins(text: str, origins: Origins) -> list[tuple[str, Origin | None]]:
    """The form and the origin of each move, effect and test, and of the regions that they name."""
    return [(form, origins[index] if index < len(origins) else None) for index, form in rule_forms(text)]


@reading
def rule_forms(text: str) -> list[tuple[int, str]]:
    """Each with its index among the game's `calls`."""
    nodes = calls(rules_of(text))
    in_rules = {id(part) for node in nodes if isinstance(node, Moves | Condition) for part in walk(node)}
    return [(index, node.form) for index, node in enumerate(nodes) if id(node) in in_rules and _is_rule(node)]


def _is_rule(node: Ludeme) -> bool:
    """A ludeme that only combines others of its kind, such as `and`, is none."""
    kind = next((kind for kind in (Moves, Condition, Region) if isinstance(node, kind)), None)
    return kind is not None and not any(is_call(part) and isinstance(part, kind) for part in children(node))


def live_seeds(text: str, origins: Origins, seeds: Sequence[str]) -> list[int]:
    """The seeds that a game's rules came from, given every seed's text. The one that gave most is first.

    Each gave a kind of rule that the others lack. Nearly all seeds add a piece to an empty site, so a game that
    has only that from Havannah, and all else from Snort, is no blend.
    """
    traced = rule_origins(text, origins)
    gifts = [(form, origin.candidate) for form, origin in traced if origin and origin.edit is None]
    inherited = {form for form, _ in gifts}
    live = [seed for seed, _ in Counter(seed for _, seed in gifts).most_common()]
    for seed in live[::-1]:
        if not inherited.difference(*(_forms_in(seeds[other]) for other in live if other != seed)):
            live.remove(seed)
    return live


@lru_cache(maxsize=512)
def _forms_in(text: str) -> frozenset[str]:
    return frozenset(node.form for node in calls(rules_of(text)))


def canonical(rules: GameRules) -> str:
    """One line that is the same for the same rules under any name."""
    return to_line(replace(rules, name="Game"))


@lru_cache(maxsize=64)
def tree_of(text: str) -> Tree:
    """Kept, so that a process parses an offspring once, whoever asks for its syntax or its rules."""
    return parse(text)


@lru_cache(maxsize=512)
def rules_of(text: str) -> GameRules:
    return bind(tree_of(text).game, GameRules)
