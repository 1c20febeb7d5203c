"""Rules that stand above the others."""

from __future__ import annotations

from enum import auto

from engine.machine.setup import Trait
from ludemes.catalogue.declaration import Symbol, ludeme
from ludemes.library.kinds import Rule


class MetaRule(Rule):
    """A rule about the whole game."""


@ludeme("meta")
class Meta(Rule):
    """Rules about the whole game."""

    rules: tuple[MetaRule, ...] | MetaRule


@ludeme("swap")
class SwapRule(MetaRule):
    """Instead of their first move, the last player may change seats with the one before."""

    def traits(self) -> Trait:
        return Trait.SWAP


class AfterPasses(Symbol):
    Draw = auto()
    NoEnd = auto()


@ludeme("passEnd")
class PassEnd(MetaRule):
    """Whether the game is drawn when everyone passes in turn."""

    outcome: AfterPasses

    weight = 0

    def traits(self) -> Trait:
        return Trait.NO_PASS_DRAW if self.outcome is AfterPasses.NoEnd else Trait.NONE
