"""Before a promising game is dropped for its balance or its length, a tuning of it is tried."""

from __future__ import annotations

from dataclasses import dataclass

from evolve.candidates import Candidate
from evolve.config import Config
from evolve.genome import Individual
from evolve.judge.verdict import Rejection, Verdict
from ludemes.variation import Tuning, TuningKind

NEAR_MISS = 2 / 3
"""A game whose length misses its limit by more than this ratio has a quick win or no end, which no tuning mends."""
LOPSIDED = 3 / 8
"""With such an edge for one seat, skill cannot show, and a game that seems to lack it may only be unbalanced."""


@dataclass(frozen=True)
class FollowUp:
    """A game to tune, and which way."""

    game: Individual
    lengthen: int = 0
    """1 if it is too short, and -1 if it is too long."""
    favour: int = 0
    """1 if the first seat needs help, and -1 if the second does."""

    def remedies(self, tunings: list[Tuning]) -> list[Tuning]:
        """The likeliest to help: komi, a piece or the swap rule for balance, and otherwise a size or a number."""
        amounts = [each for each in tunings if each.kind in (TuningKind.BOARD, TuningKind.NUMBER)]
        if self.lengthen:
            return [each for each in amounts if each.step * self.lengthen > 0]
        return [each for each in tunings if each not in amounts and each.step * self.favour > 0] or amounts


class FollowUps:
    """Gives a game's tuning the first number that is still to be bred when its verdict is heard.

    Tunings come one after another, each from the last, so that two of one idea never both have a final.
    """

    def __init__(self, config: Config) -> None:
        self._lookahead, self._most = config.search.lookahead, config.search.tunings or 0
        self._duration = next(metric for metric in config.metrics() if metric.name == "duration")
        self._due: dict[int, tuple[FollowUp, int]] = {}
        """By number, each with how many tunings that makes of its idea."""

    def due(self, number: int) -> FollowUp | None:
        return self._due[number][0] if number in self._due else None

    def note(self, candidate: Candidate, is_promising: bool) -> None:
        """Hears of each offspring in order. A tuning that still just misses is promising too."""
        follow_up, tried = self._due.pop(candidate.number, (None, 0))
        if not follow_up or candidate.proposal.parents[0] != follow_up.game.number:
            tried = 0
        is_wanted = (is_promising or tried) and tried < self._most and not candidate.evaluation.variant_of
        if is_wanted and any(needs := self._needs(candidate.verdict)):
            self._due[candidate.number + self._lookahead] = (
                FollowUp(candidate.individual(), *needs),
                tried + 1,
            )

    def _needs(self, verdict: Verdict) -> tuple[int, int]:
        """`FollowUp.lengthen` and `FollowUp.favour`. A borderline verdict's detail starts with its metric."""
        doubted = verdict.detail.partition(" ")[0] if verdict.reason is Rejection.BORDERLINE else None
        edge = verdict.metrics.get("advantage", 0.5) - 0.5
        hides_skill = verdict.reason in (Rejection.NO_SKILL, Rejection.SHALLOW) and abs(edge) >= LOPSIDED
        if verdict.reason is Rejection.WINNING_OPENING:
            return 0, -1
        if verdict.reason is Rejection.UNBALANCED or doubted == "balance" or hides_skill:
            return 0, -1 if edge >= 0 else 1
        if verdict.reason in (Rejection.TOO_SHORT, Rejection.TOO_LONG) or doubted == "duration":
            plies, least, most = verdict.metrics.get("duration", 0), self._duration.least, self._duration.most
            is_nearer_least = not most or (least and plies**2 < least * most)
            if least and is_nearer_least and NEAR_MISS * least <= plies <= least / NEAR_MISS:
                return 1, 0
            if most and NEAR_MISS * most <= plies <= most / NEAR_MISS:
                return -1, 0
        return 0, 0
