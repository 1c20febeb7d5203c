"""Whether a simpler game plays just as a sample of another did."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

import ludemes
from engine import Game, PlayError, Transcript
from engine.probes import RandomWalk, hash_walks
from ludemes.catalogue import bind
from ludemes.rules import GameRules
from ludemes.syntax import Node

_FIRST_BATCH, _GROWTH = 2, 4
"""Most changes show in the first walk or two."""
_FUEL_A_WALK = 5_000_000_000
_SLOWDOWN = 20
"""A game that takes this many times the fuel is no simplification."""


class Sample:
    """A game's play along some transcripts, and along as many fixed walks, up to `most`, as `fuel` buys."""

    def __init__(self, game: Game, scripts: Sequence[Transcript], most: int, plies: int, fuel: int) -> None:
        self._plies, self._warnings = plies, len(game.warnings)
        self._batches: list[tuple[list[RandomWalk], np.ndarray, int]] = []
        self.walks = 0
        self.fuel = 0
        """Spent so far, in sampling and comparing."""
        self._add_walks(game, min(_FIRST_BATCH, most))
        if scripts:
            self._add(game, [RandomWalk(number, script) for number, script in enumerate(scripts)])
        start, each = self.fuel, max(self._batches[0][2] // self.walks, 1)
        while (count := min(self.walks * _GROWTH, most - self.walks, (start + fuel - self.fuel) // each)) > 0:
            each = max(self._add_walks(game, count) // count, 1)

    def is_matched_by(self, simpler: Node) -> bool:
        try:
            with ludemes.load(bind(simpler, GameRules)) as game:
                return len(game.warnings) <= self._warnings and all(
                    self._repeats(game, *batch) for batch in self._batches
                )
        except (ludemes.LudemeError, PlayError):
            return False

    def _repeats(self, game: Game, walks: list[RandomWalk], expected: np.ndarray, fuel: int) -> bool:
        rows, used = hash_walks(game, walks, self._plies, fuel * _SLOWDOWN)
        self.fuel += used
        return np.array_equal(rows, expected)

    def _add_walks(self, game: Game, count: int) -> int:
        self.walks += count
        return self._add(game, [RandomWalk(number) for number in range(self.walks - count, self.walks)])

    def _add(self, game: Game, walks: list[RandomWalk]) -> int:
        rows, used = hash_walks(game, walks, self._plies, len(walks) * _FUEL_A_WALK)
        self._batches.append((walks, rows, used))
        self.fuel += used
        return used
