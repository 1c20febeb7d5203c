"""What is concluded about a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from engine.errors import LudogenError
from evolve.judge.estimates import Estimate
from ludemes import LudemeError, Unsupported


class Reason(StrEnum):
    """Why a game is not viable, or not new. The values are stored in run.db, so they never change."""

    UNBREEDABLE = "unbreedable"
    MALFORMED = "malformed"
    UNSUPPORTED = "unsupported"
    NOT_TWO_PLAYERS = "not two players"
    REPEAT = "repeat"
    VARIANT = "variant"
    SAME_PLAY = "same play"
    RULE_FAULT = "rule fault"
    TOO_SLOW = "too slow"
    UNFINISHED = "unfinished"
    FEW_CHOICES = "few choices"
    TOO_SHORT = "too short"
    DRAWISH = "drawish"
    UNBALANCED = "unbalanced"
    SHALLOW = "shallow"
    NO_SKILL = "no skill"
    TOO_LONG = "too long"
    OUT_OF_LIMITS = "out of limits"
    OUTCLASSED = "outclassed"
    BORDERLINE = "borderline"
    CRASHED = "crashed"


class Stage(StrEnum):
    """How far a playtest got. The values are stored in run.db."""

    NONE = "none"
    RANDOM_PLAY = "random play"
    AGENT_PLAY = "agent play"
    FINAL = "final"


MEANINGS = {
    Reason.UNBREEDABLE: "variation made no valid game from the parents",
    Reason.MALFORMED: "does not compile, or Ludii would warn of it",
    Reason.UNSUPPORTED: "uses Ludii that is not implemented",
    Reason.NOT_TWO_PLAYERS: "is not for two players",
    Reason.REPEAT: "has the text of an earlier game",
    Reason.VARIANT: "is a known game with another board size or set-up",
    Reason.SAME_PLAY: "plays exactly like an earlier game",
    Reason.RULE_FAULT: "has a rule that fails during play",
    Reason.TOO_SLOW: "takes too much fuel to play",
    Reason.UNFINISHED: "too often fails to end",
    Reason.FEW_CHOICES: "leaves the players little to decide",
    Reason.TOO_SHORT: "is over too soon",
    Reason.DRAWISH: "is drawn too often",
    Reason.UNBALANCED: "favours one seat",
    Reason.SHALLOW: "gives too little reward for more thought",
    Reason.NO_SKILL: "is too often won by a random player",
    Reason.TOO_LONG: "lasts too long",
    Reason.OUT_OF_LIMITS: "misses a limit on another metric",
    Reason.OUTCLASSED: "was not among the most promising at a first look",
    Reason.BORDERLINE: "meets a limit too narrowly to be sure of it",
    Reason.CRASHED: "stopped the worker that played it",
}


@dataclass(frozen=True)
class Verdict:
    """A game is viable when there is no reason against it."""

    reason: Reason | None = None
    detail: str = ""
    fitness: float = 0.0
    metrics: Mapping[str, float] = field(default_factory=dict)
    """Those measured before the playtest ended."""
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    """The same with their intervals and sample sizes, and `"fitness"` too once agents have played."""
    stage: Stage = Stage.NONE
    fuel: int = 0
    """Roughly, the instructions that the playtest took."""

    @classmethod
    def of(
        cls,
        reason: Reason | None,
        detail: str,
        fitness: Estimate | None,
        metrics: Mapping[str, Estimate],
        stage: Stage,
        fuel: int,
    ) -> Verdict:
        estimates = {name: estimate.rounded() for name, estimate in metrics.items()}
        values = {name: estimate.value for name, estimate in estimates.items()}
        if fitness is None:
            return cls(reason, detail, 0.0, values, estimates, stage, fuel)
        score = fitness.rounded()
        return cls(reason, detail, score.value, values, {"fitness": score, **estimates}, stage, fuel)

    @classmethod
    def unusable(cls, error: LudemeError) -> Verdict:
        """The verdict on a game that cannot be read or compiled."""
        return cls(Reason.UNSUPPORTED if isinstance(error, Unsupported) else Reason.MALFORMED, error.message)

    @property
    def viable(self) -> bool:
        return self.reason is None


class Rejection(LudogenError):
    """Ends a playtest early."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(detail)
        self.reason, self.detail = reason, detail
