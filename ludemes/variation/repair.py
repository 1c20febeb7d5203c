"""Mending what a change has left dangling."""

from __future__ import annotations

from random import Random

from ludemes.catalogue.declaration import Feature
from ludemes.library.game import GameRules
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.references import mend_references
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.supplies import drop_leftovers, supply

_ROUNDS = 5


def repair(child: GameRules, mother: GameRules, donor: GameRules | None, rng: Random) -> GameRules:
    """Brings in what the child's rules rely on, and points every name at something. Raises `Refused`.

    What the mother already did without is left as it is.
    """
    for _ in range(_ROUNDS):
        mended = drop_leftovers(mend_references(child, mother, donor), mother)
        lacking = [
            feature for feature in defs_and_uses(mended).lacks if feature not in defs_and_uses(mother).lacks
        ]
        if lacking:
            # Pieces come last, since they may arrive with something else, as in a hand.
            mended = supply(mended, min(lacking, key=lambda each: each is Feature.PIECES), donor, rng)
        if mended is child:
            return child
        child = mended
    raise Refused(Reason.MISSING_FEATURE, "each addition needs another")
