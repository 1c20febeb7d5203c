"""How far two games on one board agree in skilled play."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import ludemes
from engine import Game, PlayError, Transcript
from engine.probes import RandomWalk, hash_walks
from ludemes.catalogue import bind
from ludemes.rules import GameRules
from ludemes.syntax import Node

ALIKE = 0.75
"""Games with this much agreement are one game."""
_FEWEST_MOVES = 0.85
"""A game that allows less than this share of another's moves is not that game, though it can be played in it."""
_FUEL_A_WALK = 1_000_000_000
_SLOWDOWN = 20
"""The most that another game may cost, as a multiple of this one. That bounds the time of a comparison."""


class SkilledPlay:
    """Some games between agents, to be played again under other rules."""

    def __init__(self, game: Game, games: Sequence[Transcript], max_plies: int) -> None:
        self._walks = [RandomWalk(number, script) for number, script in enumerate(games)]
        self._max_plies, most = max_plies, len(games) * _FUEL_A_WALK
        self._own, self._cost = hash_walks(game, self._walks, max_plies, most, choices=False)
        self._agreements: dict[Node, float] = {}
        self.fuel = self._cost
        """Spent so far."""

    def agreement(self, other: Node) -> float:
        """The share of the games with the same positions, threats and result in the other, and much the same moves.

        Threats count because a rule can shape play without firing: good players keep clear of it. A game that cannot
        be compiled or played agrees in nothing.
        """
        if other not in self._agreements:
            self._agreements[other] = 0.0
            with suppress(ludemes.LudemeError, PlayError), ludemes.load(bind(other, GameRules)) as game:
                self._agreements[other] = self._share_alike(game)
        return self._agreements[other]

    def _share_alike(self, other: Game) -> float:
        rows, fuel = hash_walks(other, self._walks, self._max_plies, self._cost * _SLOWDOWN, choices=False)
        self.fuel += fuel
        is_as_free = self._own["options"] >= _FEWEST_MOVES * rows["options"]
        return float(((self._own["hash"] == rows["hash"]) & is_as_free).mean())
