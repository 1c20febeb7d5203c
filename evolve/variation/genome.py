"""A game as a DEAP tree. DEAP picks and swaps subtrees; the typed game is then grafted to match."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeAlias

from deap import gp

from evolve.chance import globally_seeded
from ludemes.catalogue import Ludeme, Path
from ludemes.catalogue.signatures import KindShape, Shape, memoised
from ludemes.rules import Condition, GameRules, Moves
from ludemes.variation import MutationPoint, Reason, Refused, mutation_points
from ludemes.variation.points import CACHED_GAMES
from ludemes.variation.semantics import family
from ludemes.variation.values import is_leaf, shape_of

Filter: TypeAlias = Callable[[GameRules, MutationPoint], bool]

_PROPOSALS = 60
_TYPE_BITS = 48


class Gene(gp.Primitive):  # type: ignore[misc]
    """A spot as a DEAP node. Empty spots are terminals, which lets a swap add an argument or an item."""

    def __init__(self, spot: MutationPoint | None, ret: int) -> None:
        self.spot, self.ret = spot, ret
        self.args: list[int] = []
        self.arity = 0


@memoised
def _code(*names: Hashable) -> int:
    """DEAP draws from a set of types, so they must be integers that no hash seed or history affects."""
    return random.Random(repr(names)).getrandbits(_TYPE_BITS)


def _type_of(spot: MutationPoint, shape: Shape) -> int:
    """Tests and moves may go wherever their kind does. All else means something only in its own slot."""
    is_branch = spot.value is None or not is_leaf(spot.value)
    if isinstance(shape, KindShape) and issubclass(shape.kind, Condition | Moves) and is_branch:
        return _code(family(shape.kind).__name__)
    return _code(family(type(spot.owner)).__name__, spot.slot.name, _name_of(shape))


@memoised
def _name_of(shape: Shape) -> str:
    return str(shape)


@lru_cache(maxsize=CACHED_GAMES)
def flatten(rules: GameRules) -> list[Gene]:
    """The game's spots in prefix order, under a root that never changes."""
    genes = [Gene(None, 0)]
    parents: dict[Path, Gene] = {(): genes[0]}
    for spot in mutation_points(rules):
        held = None if spot.value is None else shape_of(spot.value, spot.shapes)
        # The place for a second item stands beside the first, not inside it.
        parent = parents[spot.path[:-1]]
        if spot.in_list and parent.spot and not isinstance(parent.spot.value, tuple):
            parent = parents[spot.path[:-2]]
        for shape in (held,) if held else spot.shapes:
            genes.append(gene := Gene(spot, _type_of(spot, shape)))
            parent.args.append(gene.ret)
            parent.arity += 1
        if held:
            parents[spot.path] = genes[-1]
    return genes


def _sample(
    genes: list[Gene],
    operate: Callable[[gp.PrimitiveTree], object],
    chance: Callable[[MutationPoint, MutationPoint | None], float],
    rng: random.Random,
) -> tuple[MutationPoint, MutationPoint | None]:
    """Runs an operator until its change is accepted, and gives the spot changed and what now stands there.

    DEAP chooses evenly, so accepting with a chance is what favours the spots that matter.
    """
    with globally_seeded(rng):
        for _ in range(_PROPOSALS):
            tree = gp.PrimitiveTree(genes)
            operate(tree)
            old, new = next(
                ((a, b) for a, b in zip(genes, tree, strict=False) if a is not b), (genes[0], None)
            )
            if old.spot and new is not None and rng.random() < chance(old.spot, new.spot):
                return old.spot, new.spot
    raise Refused(Reason.NOTHING_FITS)


def cross_point(
    mother: GameRules,
    father: GameRules,
    is_open: Filter,
    chance: Callable[[MutationPoint, MutationPoint], float],
    rng: random.Random,
) -> tuple[MutationPoint, MutationPoint]:
    """An open spot of the mother's, and a filled one of the father's to take from."""
    theirs = _only(father, _is_filled)
    target, source = _sample(
        _only(mother, is_open),
        lambda tree: gp.cxOnePoint(tree, gp.PrimitiveTree(theirs)),
        lambda old, new: chance(old, new) if new else 0.0,
        rng,
    )
    assert source is not None
    return target, source


def _is_filled(_: GameRules, spot: MutationPoint) -> bool:
    return spot.value is not None


@lru_cache(maxsize=2 * CACHED_GAMES)
def _only(rules: GameRules, is_wanted: Filter) -> list[Gene]:
    """The tree with only some of its spots: what was inside the others moves up to take their place."""
    remaining = iter(flatten(rules))

    def subtrees() -> list[list[Gene]]:
        gene = next(remaining)
        below = [subtree for _ in range(gene.arity) for subtree in subtrees()]
        if gene.spot and not is_wanted(rules, gene.spot):
            return below
        kept = Gene(gene.spot, gene.ret)
        kept.args, kept.arity = [subtree[0].ret for subtree in below], len(below)
        return [[kept, *(each for subtree in below for each in subtree)]]

    return subtrees()[0]


def mutation_point(
    rules: GameRules, is_open: Filter, chance: Callable[[MutationPoint], float], rng: random.Random
) -> MutationPoint:
    """A spot whose subtree is cut out, to be grown again once its surroundings are known."""

    def cut(tree: gp.PrimitiveTree) -> None:
        gp.mutUniform(tree, lambda pset, type_: [Gene(None, type_)], None)

    return _sample(_only(rules, is_open), cut, lambda old, _: chance(old), rng)[0]


def shrink_point(rules: GameRules, rng: random.Random) -> tuple[MutationPoint, Ludeme]:
    """A spot, and an argument of the ludeme there that could take its place."""
    genes = _only(rules, _is_filled)
    if not any(gene.ret in gene.args for gene in genes):
        raise Refused(Reason.NOTHING_FITS)
    target, source = _sample(genes, gp.mutShrink, lambda old, _: old.interest, rng)
    if source is None or not isinstance(source.value, Ludeme):
        raise Refused(Reason.NOTHING_FITS)
    return target, source.value
