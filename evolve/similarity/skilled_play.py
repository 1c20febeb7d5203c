"""How far two games on one board agree in skilled play."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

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
_OPENINGS = (1 / 8, 1 / 4, 1 / 2)
"""Shares of a game's mean length."""
_FUEL_A_WALK = 1_000_000_000
_SLOWDOWN = 20
"""The most that another game may cost, as a multiple of this one. That bounds the time of a comparison."""


class SkilledPlay:
    """Some games between agents, to be played again under other rules."""

    def __init__(self, game: Game, games: Sequence[Transcript], max_plies: int) -> None:
        self._walks = [RandomWalk(number, script) for number, script in enumerate(games)]
        plies, most = fmean(len(each) for each in games) if games else 0, len(games) * _FUEL_A_WALK
        horizons = [*(math.ceil(plies * part) for part in _OPENINGS), max_plies]
        self._own = [(each, *hash_walks(game, self._walks, each, most, choices=False)) for each in horizons]
        """Each horizon, with the games up to it and their cost."""
        self._agreements: dict[Node, float] = {}
        self.fuel = sum(cost for _, _, cost in self._own)
        """Spent so far."""

    def agreement(self, other: Node) -> float:
        """The share of the games with the same positions, threats and result in the other, and much the same moves.

        Threats count because a rule can shape play without firing: good players keep clear of it. Games that only
        begin alike count for up to a half. A game that cannot be compiled or played agrees in nothing.
        """
        if other not in self._agreements:
            self._agreements[other] = 0.0
            with suppress(ludemes.LudemeError, PlayError), ludemes.load(bind(other, GameRules)) as game:
                self._agreements[other] = self._share_alike(game)
        return self._agreements[other]

    def _share_alike(self, other: Game) -> float:
        shares = [0.0] * len(self._own)
        for at, (horizon, own, cost) in enumerate(self._own):
            rows, fuel = hash_walks(other, self._walks, horizon, cost * _SLOWDOWN, choices=False)
            self.fuel += fuel
            goes_alike = own["hash"] == rows["hash"]
            if not goes_alike.any():
                break
            shares[at] = float((goes_alike & (own["options"] >= _FEWEST_MOVES * rows["options"])).mean())
        return max(shares[-1], fmean(shares) / 2)
