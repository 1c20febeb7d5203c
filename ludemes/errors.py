"""What goes wrong with a description, and where."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a source text. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    line_text: str


class LudemeError(Exception):
    """A description that cannot be read, bound or compiled."""

    def __init__(self, message: str, place: Place | None = None, remedy: str | None = None) -> None:
        super().__init__(message)
        self.message, self.place, self.remedy = message, place, remedy


class Unsupported(LudemeError):
    """Valid Ludii that is not implemented."""
