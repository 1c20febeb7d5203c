"""A user's own variation operator: a function from one or two games to another."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from engine.errors import InvalidValue, LudogenError
from evolve.errors import blaming, require_plug_in
from evolve.genome import BreedingEdit, Individual, tree_of
from ludemes import Refused, Tree
from ludemes.catalogue import bind
from ludemes.errors import abridged, visible
from ludemes.rules import GameRules
from ludemes.syntax import parse
from ludemes.variation import Graft, Reason, game_parts, rewriting

_LONGEST_KEPT = 2000
"""Characters of a bad output that are stored."""


@dataclass(frozen=True)
class Operator:
    """A way of your own to make a child. What it gives is checked, repaired and traced like any other change.

    Args:
        name: A word, by which `variation.weights`, the records and the report know it.
        vary: It is given a `ludemes.Tree` for each parent, whose `str` is Ludii text, and then a `random.Random`
            for all its choices. It gives the child as a text or a tree. If it gives None or raises
            `ludemes.Refused`, another operator is drawn. A child that cannot be used is dropped as `bad output`.
        parents: 1 for a mutation, and 2 for a crossover, which is given the mother and then the father.
        weight: How often it is drawn, against 1 for all the built-in mutations, or crossovers, together.
        wording: What it does, for the report, such as "lengthens a line".

    Raises:
        ValueError: If the name is no word, or `parents` or `weight` is out of range.
        TypeError: If `vary` cannot be called.

    Examples:
        >>> import evolve
        >>> def lengthen(game, rng):
        ...     return str(game).replace("(is Line 4)", f"(is Line {rng.randint(5, 6)})")
        >>> evolve.Operator("lengthen", lengthen, weight=0.5).parents
        1
    """

    name: str
    vary: Callable[..., str | Tree | None]
    parents: int = 1
    weight: float = 1.0
    wording: str = ""

    def __post_init__(self) -> None:
        require_plug_in("operator", self.name, self.vary)
        if self.parents not in (1, 2):
            raise InvalidValue(f"{self.name}: parents must be 1 or 2, not {self.parents!r}")
        if not 0 <= self.weight < math.inf:
            raise InvalidValue(f"{self.name}: weight must be a number from 0 up, not {self.weight!r}")


class BadOutput(LudogenError):
    """Ends the breeding of one offspring. To try again in silence would hide what a costly operator wastes."""

    def __init__(self, operator: Operator, output: str, fault: str) -> None:
        super().__init__(f"{operator.name}: {abridged(visible(fault), 200)}")
        kept = abridged(visible(output[: _LONGEST_KEPT + 1]), _LONGEST_KEPT)
        self.edit = BreedingEdit(operator.name, added=kept)


def output_of(operator: Operator, mother: Individual, father: Individual | None, rng: Random) -> str:
    """Raises `Refused` if the operator has nothing to offer."""
    games = [tree_of(parent.text) for parent in (mother, father) if parent]
    with blaming("operator", operator.name):
        try:
            output = operator.vary(*games, Random(rng.getrandbits(64)))
        except Refused:
            output = None
        if not isinstance(output, str | Tree | None):
            raise TypeError(f"it gave {reprlib.repr(output)}: give a game's text, a Tree or None")
    if output is None:
        raise Refused(Reason.NOTHING_FITS)
    return str(output)


def as_graft(output: str, mother: Individual, father: Individual | None) -> Graft:
    """Raises `LudemeError` or `Refused`."""
    # The source has a name of its own, so that no new ludeme is taken for a parent's by its place.
    rewritten = replace(bind(parse(output, "output").game, GameRules), name=mother.rules.name)
    if game_parts.player_count(rewritten) != game_parts.player_count(mother.rules):
        raise Refused(Reason.FROZEN, "the number of players")
    if rewritten == mother.rules:
        raise Refused(Reason.UNCHANGED)
    return rewriting(mother.rules, rewritten, father.rules if father else None)
