"""The game that is studied, and what a study may spend on it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import ludemes
from engine import Agent, Game, LudogenError, OutOfFuel
from evolve.chance import derive_seed
from evolve.config.schema import Judging
from evolve.genome import rules_of
from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Played, played
from ludemes.commentary import with_goals_apart
from ludemes.rules import GameRules

Findings: TypeAlias = dict[str, Any]

_OVERRUN = 2
_ROUND = 4


class NotApplicable(LudogenError):
    """Says why a study has nothing to tell of this game."""


@dataclass(frozen=True)
class Subject:
    name: str
    text: str
    """Canonical."""
    seed: int
    judging: Judging

    @property
    def rules(self) -> GameRules:
        return rules_of(self.text)

    @property
    def max_plies(self) -> int:
        return self.judging.playtest.max_plies

    def load(self) -> Game:
        """Its endings tell the goals of one rule apart."""
        return ludemes.load(with_goals_apart(self.rules))

    def fuel(self, share: float) -> int:
        """Of `playtest.total_fuel`, so that one key scales the whole analysis."""
        return round(share * self.judging.playtest.total_fuel)

    def play(
        self,
        game: Game,
        agents: Sequence[Agent],
        games: int,
        fuel: float,
        name: str,
        opening: Sequence[int] = (),
    ) -> list[Played]:
        """As many of these games as the fuel buys. The series has its seed from its `name`."""
        found: list[Played] = []
        limit = _OVERRUN * fuel
        with suppress(OutOfFuel):
            while len(found) < games and fuel > 0:
                seed, count = derive_seed(self.seed, name, len(found)), min(_ROUND, games - len(found))
                results = game.match(
                    agents, count, seed, self.max_plies, round(limit), record=True, opening=opening
                )
                found += played(results, seed=seed)
                fuel -= results.fuel
        return found


def as_data(estimate: Estimate | None) -> Findings | None:
    return None if estimate is None else dict(vars(estimate.rounded()))


def as_replay(game: Played) -> Findings:
    """As a `Flaw` has its game."""
    assert game.transcript is not None
    return {"start": game.start, "choices": game.transcript.choices.tolist()}
