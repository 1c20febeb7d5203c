"""What goes wrong with a description and where, checks of a caller's arguments, and help in wording messages."""

from __future__ import annotations

import os
import re
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from engine.errors import InvalidType, LudogenError

_EXCERPT_WIDTH = 100
_LEAST_LIKENESS = 0.7
_LONGEST_COMPARED = 200
"""Comparing takes time in proportion to the square of the length."""
_TOKEN = re.compile(r'"(?:\\"|[^"])*"?|<[^\s(){}<>]+>|[^\s(){}":]+:?|\S')


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a source text. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    line_text: str

    @staticmethod
    def within(text: str, file: str, at: int) -> Place:
        """That of the character with this index."""
        start = text.rfind("\n", 0, at) + 1
        return Place(file, text.count("\n", 0, start) + 1, at - start + 1, text[start:].partition("\n")[0])


class LudemeError(LudogenError):
    """A description that cannot be read, bound or compiled.

    `str(error)` is the whole report: place, message, source line, caret and remedy.

    Attributes:
        message: What is wrong.
        remedy: What to do about it, or None.

    Examples:
        >>> import ludemes
        >>> try:
        ...     ludemes.load_board("(sqaure 3)")
        ... except ludemes.LudemeError as error:
        ...     print(error.column, error.text, error.remedy)
        2 sqaure did you mean "square"?
    """

    def __init__(self, message: str, place: Place | None = None, remedy: str | None = None) -> None:
        super().__init__(message)
        self.message, self.place, self.remedy = message, place, remedy

    @property
    def file(self) -> str | None:
        """The file at fault, if the error has a place."""
        return self.place.file if self.place else None

    @property
    def line(self) -> int | None:
        """The line at fault, counting from 1."""
        return self.place.line if self.place else None

    @property
    def column(self) -> int | None:
        """The column at fault, counting characters from 1."""
        return self.place.column if self.place else None

    @property
    def text(self) -> str | None:
        """The offending word, string or bracket, as it was written."""
        found = self.place and _TOKEN.match(self.place.line_text, self.place.column - 1)
        return found.group() if found else None

    def __str__(self) -> str:
        lines = [self.message]
        if self.place:
            lines = [f"{self.file}:{self.line}:{self.column}: {self.message}"]
            lines += _excerpt(self.place, len(self.text or " "))
        if self.remedy:
            lines.append(self.remedy)
        return "\n".join(lines)


class Unsupported(LudemeError):
    """A `LudemeError` for valid Ludii that is not implemented.

    Examples:
        >>> import ludemes
        >>> try:
        ...     ludemes.load_board("(square [3..5])")
        ... except ludemes.Unsupported as error:
        ...     print(error.message)
        [...] marks a hole in an incomplete description
    """


def strings(given: object, wanted: str) -> list[str]:
    """An argument that is one string or several. `wanted` describes it to a caller who gave something else."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str | Mapping) else [given]
    texts = [item for item in items if isinstance(item, str)]
    if len(texts) < len(items):
        raise InvalidType(f"expected {wanted}, not {reprlib.repr(given)}")
    return texts


def as_path(path: object, wanted: str) -> Path:
    """`wanted` says what a caller should have given, such as "the path of a config"."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidType(f"expected {wanted}, not {type(path).__name__}")
    return Path(path)


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    """`did you mean "X"?` for the choice most like `word`, or None when none is close."""
    likeness = {choice: _likeness(word, choice) for choice in sorted(choices) if choice != word}
    best = max(likeness, key=likeness.__getitem__, default=None)
    if best is None or likeness[best][0] < _LEAST_LIKENESS:
        return None
    return f'did you mean "{best}"?'


def _likeness(word: str, choice: str) -> tuple[float, float]:
    """How alike two words are, ignoring letter case; then, to break ties, heeding it."""
    typed, meant = word.casefold(), choice.casefold()
    if max(len(typed), len(meant)) > _LONGEST_COMPARED:
        return float(typed == meant), 0.0
    matcher = SequenceMatcher(None, typed, meant)
    if typed == meant:
        score = 1.0
    elif _one_swap_apart(typed, meant):
        score = 0.99
    elif len(typed) == len(meant) == 3 and sum(a != b for a, b in zip(typed, meant, strict=True)) == 1:
        score = _LEAST_LIKENESS  # the ratio is too harsh on one wrong letter in three
    elif matcher.real_quick_ratio() < _LEAST_LIKENESS or matcher.quick_ratio() < _LEAST_LIKENESS:
        return 0.0, 0.0
    else:
        score = matcher.ratio()
    return score, SequenceMatcher(None, word, choice).ratio()


def _one_swap_apart(a: str, b: str) -> bool:
    return len(a) == len(b) and any(a[:i] + a[i + 1] + a[i] + a[i + 2 :] == b for i in range(len(a) - 1))


def _excerpt(place: Place, length: int) -> list[str]:
    """The source line, cut to a window round the place, and carets under `length` characters."""
    from rich.cells import cell_len

    line, at = place.line_text.rstrip(), place.column - 1
    if not line:
        return []
    start = max(0, at - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    end = start + _EXCERPT_WIDTH
    before = ("..." if start else "") + visible(line[start:at])
    marked = visible(line[at : min(at + length, end)])
    after = visible(line[at + length : end]) + ("..." if end < len(line) else "")
    before = before.lstrip()
    return [f"    {before}{marked}{after}", "    " + " " * cell_len(before) + "^" * max(1, cell_len(marked))]


def visible(text: str) -> str:
    """Tabs and control characters would move the caret, or drive the terminal."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def abridged(text: str, width: int = 70) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."
