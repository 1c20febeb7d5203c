"""A rule sheet: titled sections of sentences and bullets, all plain text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import wrap

from ludemes.english.prose import plain

_WIDTH = 88


@dataclass(frozen=True)
class Passage:
    """Some sentences, and the bullets that they lead into."""

    text: str
    bullets: tuple[Passage, ...] = ()

    def __str__(self) -> str:
        return "\n".join(self._lines("", ""))

    def _lines(self, indent: str, mark: str) -> Iterator[str]:
        inner = indent + " " * len(mark)
        text = plain(self.text)
        width = max(_WIDTH, len(inner) + _WIDTH // 2)
        yield from wrap(
            text, width, initial_indent=indent + mark, subsequent_indent=inner, break_on_hyphens=False
        )
        for bullet in self.bullets:
            yield from bullet._lines(inner or "  ", "- ")


@dataclass(frozen=True)
class Section:
    """A part of the rules, such as "Set-up"."""

    title: str
    passages: tuple[Passage, ...]

    def __str__(self) -> str:
        return "\n".join([_heading(self.title, "-"), *map(str, self.passages)])


@dataclass(frozen=True)
class Explanation:
    """A game's rules in English. `str` gives them as wrapped text.

    Attributes:
        title: The game's name.
        sections: The parts of the rules. Their text is plain and holds the file's own names, so escape it for a page.
        sentences: How many sentences say how to play and how the game ends. Each bullet counts, and so do the swap rule
            and each lettered term, such as "Move A". The equipment, the set-up, the meanings of words and what most
            games share (taking turns, passing when stuck, the draw by passes or by length) do not.

    Examples:
        >>> import ludemes
        >>> [section.title for section in ludemes.explain("seeds/squava.lud").sections]
        ['Equipment', 'Set-up', 'Play', 'End', 'Terms']
        >>> ludemes.explain("seeds/squava.lud").sentences
        3
    """

    title: str
    sections: tuple[Section, ...]
    sentences: int = 0

    def __str__(self) -> str:
        return "\n\n".join([_heading(self.title, "="), *map(str, self.sections)])


def _heading(title: str, rule: str) -> str:
    return f"{Passage(title)}\n{rule * min(len(title), _WIDTH)}"
