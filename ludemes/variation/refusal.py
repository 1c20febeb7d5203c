"""Why a change to a game was not made."""

from __future__ import annotations

from enum import StrEnum

from engine.errors import LudogenError


class Reason(StrEnum):
    NOTHING_FITS = "nothing fits"
    WRONG_KIND = "wrong kind for the slot"
    UNSET_REGISTER = "reads a register that is not set"
    POINTLESS = "pointless rule"
    MISSING_PIECE = "missing piece"
    MISSING_REGION = "missing region"
    MISSING_PHASE = "missing phase"
    MISSING_TRACK = "missing track"
    MISSING_MAP = "missing map"
    NEVER_SET = "reads a value that nothing sets"
    NEVER_READ = "sets a value that nothing reads"
    MISSING_FEATURE = "missing equipment or rule"
    OFF_THE_BOARD = "site off the board"
    DECLARED_TWICE = "name declared twice"
    BAD_BOARD = "bad board"
    BOARD_SIZE = "board too large or small"
    BEYOND_LUDII = "Ludii could not open it"
    TOO_LARGE = "too many ludemes"
    TOO_DEEP = "nested too deeply"
    AMBIGUOUS = "reads back differently"
    UNPLAYABLE = "the game would not play"
    FROZEN = "changes a frozen part"
    CONSTRAINT = "lacks a required ludeme or has a forbidden one"
    UNCHANGED = "same as a parent"


class Refused(LudogenError):
    """A change that cannot be made into a sensible game.

    Attributes:
        reason: The kind of refusal, as a phrase.
        detail: What was tried, and what stood in the way.

    Examples:
        >>> import ludemes
        >>> try:
        ...     ludemes.transfer("seeds/hex.lud", "seeds/squava.lud", "end", at="board")
        ... except ludemes.Refused as refused:
        ...     print(refused.reason)
        wrong kind for the slot
    """

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason, self.detail = reason, detail
