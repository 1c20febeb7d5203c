"""Plays a strategy against an agent until it is clear whether it works."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import NamedTuple

from engine import Agent
from engine.agents import Chooser
from engine.sparring import Bout, Habit, Sparring
from evolve.chance import derive_seed
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Flaw, Rejection

SEATS = (1, 2)
SEAT_NAMES = {0: "both seats", 1: "the first seat", 2: "the second seat"}
_MOST_GAMES = 80
_CONTROL_GAMES, _CONTROL_ROUNDS = 6, 3


class Bar(NamedTuple):
    """The terms of Wald's sequential test."""

    harmless: float
    """A strategy with this score clears it less than once in `odds_to_condemn`."""
    harmful: float
    odds_to_acquit: float
    """One with the `harmful` score is dismissed less than once in this many."""
    odds_to_condemn: float = 2000

    def weight_of(self, score: float) -> float:
        """The log of the likelihood ratio of one game."""
        success, failure = self.harmful / self.harmless, (1 - self.harmful) / (1 - self.harmless)
        return score * math.log(success) + (1 - score) * math.log(failure)


@dataclass
class Trial:
    """The games of one player against another, on fresh seeds."""

    sparring: Sparring
    player: Habit | Agent
    seat: int
    """The player's, or 0 for each in turn."""
    opponent: Agent
    seed: int
    draw: float = 0.5
    cut_short: float = 0.5
    """What the player scores for a draw, and for a game that reaches the cap on plies."""
    opening: Sequence[int] = ()

    def __post_init__(self) -> None:
        self.bouts: list[tuple[int, Bout]] = []
        self._seats = cycle([self.seat] if self.seat else SEATS)

    def play(self, games: int = 1) -> float:
        """Plays more games, and gives their mean score."""
        for seat in islice(self._seats, games):
            players = [self.player, self.opponent] if seat == 1 else [self.opponent, self.player]
            seed = derive_seed(self.seed, len(self.bouts)) % (1 << 31)
            self.bouts.append((seat, self.sparring.play(players, seed, self.opening)))
        return sum(self._scores[-games:]) / games

    def clears(self, bar: Bar) -> bool:
        evidence = 0.0
        while -math.log(bar.odds_to_acquit) < evidence < math.log(bar.odds_to_condemn):
            if len(self.bouts) >= _MOST_GAMES:
                return False
            evidence += bar.weight_of(self.play())
        return evidence > 0

    def weaker_control(self, *opponents: Agent) -> Trial | None:
        """Random moves in the player's place, against the first of these that holds them to half its score."""
        for opponent in opponents:
            control = replace(self, player=Habit(), opponent=opponent, seed=self.seed + 1)
            for _ in range(_CONTROL_ROUNDS):
                control.play(_CONTROL_GAMES)
                if not control.score.value:
                    break
            if control.score.value <= self.score.value / 2:
                return control
        return None

    @property
    def score(self) -> Estimate:
        score = Estimate.share(sum(self._scores), len(self.bouts))
        assert score is not None
        return score.rounded()

    @property
    def record(self) -> str:
        """Such as "won 9 and drew 1 of 12 games against Uct(100)"."""
        wins = sum(bout.winner == seat for seat, bout in self.bouts)
        draws = sum(not bout.winner for _, bout in self.bouts)
        parts = [f"won {wins}"] * bool(wins or not draws) + [f"drew {draws}"] * bool(draws)
        return f"{' and '.join(parts)} of {len(self.bouts)} games against {describe(self.opponent)}"

    @property
    def example(self) -> Bout:
        """The shortest game with the player's commoner success, be that a win or a draw."""
        wins = [bout for seat, bout in self.bouts if bout.winner == seat]
        draws = [bout for _, bout in self.bouts if not bout.winner]
        return min(wins if len(wins) >= len(draws) else draws, key=lambda bout: len(bout.choices))

    def flaw(self, kind: Rejection, strategy: str, remark: str) -> Flaw:
        best = self.example
        evidence = f"From {SEAT_NAMES[self.seat]} it {self.record}. {remark}"
        return Flaw(kind, strategy, self.seat, self.score, evidence, best.start, best.choices)

    @property
    def _scores(self) -> list[float]:
        return [
            float(bout.winner == seat) if bout.winner else self.draw if bout.end.over else self.cut_short
            for seat, bout in self.bouts
        ]


def describe(agent: Chooser) -> str:
    return f"{type(agent).__name__}({getattr(agent, 'budget', '') or ''})"
