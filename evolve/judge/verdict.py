"""What is concluded about a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from engine import PlayError
from engine.errors import LudogenError
from evolve.judge.estimates import Estimate
from ludemes import LudemeError, Unsupported


class Rejection(StrEnum):
    """Why a game is not viable, or not new. The values are stored in run.db, so they never change."""

    UNBREEDABLE = "unbreedable", "variation made no valid game from the parents"
    BAD_OUTPUT = "bad output", "came from an operator of your own, and could not be used"
    UNJUDGED = "unjudged", "has not been playtested"
    MALFORMED = "malformed", "does not compile, or Ludii would warn of it"
    UNSUPPORTED = "unsupported", "uses Ludii that is not implemented"
    NOT_TWO_PLAYERS = "not two players", "is not for two players"
    REPEAT = "repeat", "has the text of an earlier game"
    VARIANT = "variant", "is a known game with another board size or set-up"
    SAME_PLAY = "same play", "plays exactly like an earlier game"
    MOVE_TWICE = "move twice", "has alternatives that offer the same move"
    RULE_FAULT = "rule fault", "has a rule that fails during play"
    TOO_SLOW = "too slow", "takes too much fuel to play"
    UNFINISHED = "unfinished", "too often fails to end"
    FEW_CHOICES = "few choices", "leaves the players little to decide"
    TOO_SHORT = "too short", "is over too soon"
    DRAWISH = "drawish", "is drawn too often"
    UNBALANCED = "unbalanced", "favours one seat"
    SHALLOW = "shallow", "gives too little reward for more thought"
    NO_SKILL = "no skill", "is too often won by a random player"
    COPYING = "copying", "is won by copying the opponent's moves"
    GREED = "greed", "is won by always taking the most"
    WINNING_OPENING = "winning opening", "has a first move that always wins"
    STALLING = "stalling", "lets a player put off defeat for ever"
    SOLVED = "solved", "has a result that a short search proves"
    TOO_LONG = "too long", "lasts too long"
    OUT_OF_LIMITS = "out of limits", "misses a limit on another metric"
    OUTCLASSED = "outclassed", "was not among the most promising at a first look"
    BORDERLINE = "borderline", "meets a limit too narrowly to be sure of it"
    OFF_BRIEF = "off brief", "misses a demand of the brief"
    DEAD_RULE = "dead rule", "has a frozen or required rule that never fires"
    CRASHED = "crashed", "stopped the worker that played it"
    ENDLESS = "endless", "is a completion that random players seldom finish"
    ONE_SIDED = "one-sided", "is a completion that only one seat can win"
    NO_CHOICES = "no choices", "is a completion with neither choice nor chance"

    meaning: str
    """It completes "the game ..."."""

    def __new__(cls, value: str, meaning: str = "") -> Self:
        reason = str.__new__(cls, value)
        reason._value_, reason.meaning = value, meaning
        return reason


class Stage(StrEnum):
    """How far a playtest got. The values are stored in run.db."""

    NONE = "none"
    RANDOM_PLAY = "random play"
    AGENT_PLAY = "agent play"
    FINAL = "final"


@dataclass(frozen=True)
class Flaw:
    """A way to break a game, with the evidence for it.

    Args:
        kind: The reason for which it rejects the game, as a string such as "copying".
        strategy: What to do, in a sentence.
        seat: The starting seat, from 1, that does it. It is 0 if both do.
        score: How often it worked, or 1 for a proof.
        evidence: A sentence that says who it was tried against, and with what result.
        start: The seed for `Game.start` of a game in which it worked.
        choices: That game's moves, each as its place in `State.moves()`.

    Examples:
        >>> import evolve
        >>> flaw = evolve.Flaw("copying", "Copy.", 2, evolve.Estimate.exact(1), "It won.", 0, (4, 3))
        >>> flaw.kind, len(flaw.choices)
        ('copying', 2)
    """

    kind: Rejection
    strategy: str
    seat: int
    score: Estimate
    evidence: str
    start: int
    choices: tuple[int, ...]


@dataclass(frozen=True)
class Verdict:
    """What a playtest concluded. A game is `viable` when there is no reason against it.

    Args:
        reason: Why the game is not viable, as a string such as "too short", or None.
        detail: The figure or the fault behind that.
        fitness: From 0 to 1.
        metrics: By name, those that were measured before the playtest ended.
        estimates: The same with their intervals and sample sizes, and "fitness" too once agents have played.
        stage: How far the playtest got.
        fuel: Roughly, the instructions that it took.
        flaws: The attacks that broke the game, each a `Flaw`.
        player: The agent that judged it, in a few words.
        game_fuel: What one game of UCT against itself is expected to take.

    Examples:
        >>> import evolve
        >>> verdict = evolve.measure("seeds/squava.lud", settings={"limits.min_duration": 40})
        >>> print(verdict.viable, verdict.reason, verdict.stage, sep=", ")
        False, too short, random play
    """

    reason: Rejection | None = None
    detail: str = ""
    fitness: float = 0.0
    metrics: Mapping[str, float] = field(default_factory=dict)
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    stage: Stage = Stage.NONE
    fuel: int = 0
    flaws: tuple[Flaw, ...] = ()
    player: str = ""
    game_fuel: int = 0

    @classmethod
    def of(
        cls,
        reason: Rejection | None,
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
    def unusable(cls, error: LudemeError | PlayError) -> Verdict:
        """The verdict on a game that cannot be read, compiled or played."""
        if isinstance(error, PlayError):
            return cls(Rejection.RULE_FAULT, str(error))
        return cls(
            Rejection.UNSUPPORTED if isinstance(error, Unsupported) else Rejection.MALFORMED, error.message
        )

    @property
    def viable(self) -> bool:
        """Whether the game meets every limit."""
        return self.reason is None


class Rejected(LudogenError):
    """Ends a playtest early."""

    def __init__(self, reason: Rejection, detail: str, *flaws: Flaw) -> None:
        super().__init__(detail)
        self.reason, self.detail, self.flaws = reason, detail, flaws
