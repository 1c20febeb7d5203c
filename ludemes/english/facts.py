"""What the English needs to know about a whole game, and the terms that it defines on the way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from string import ascii_uppercase

from engine.board import SiteKind
from engine.board.tracks import LaidTrack
from engine.machine import CodeGen
from ludemes.catalogue import Ludeme
from ludemes.english.coordinates import SiteLabels
from ludemes.english.prose import LISTED

_LETTERS = [letter for letter in ascii_uppercase if letter not in "INOXYZ"]


class Facts:
    def __init__(self, code: CodeGen, forms: set[str], tracks: tuple[LaidTrack, ...]) -> None:
        self.code, self.setup, self.forms, self.tracks = code, code.setup, forms, tracks
        self.terms: dict[str, str] = {}
        self.said: dict[Hashable, str] = {}
        self.uses: Counter[Hashable] = Counter()
        self.repeated: set[Hashable] | None = None
        """Phrases worth a name of their own. With None, no phrase gets one."""
        self._names: dict[str, str] = {}
        self._coordinates: dict[SiteKind, SiteLabels] = {}

    def constant(self, node: Ludeme) -> int | None:
        """The value of a number that is the same all through the game."""
        raise NotImplementedError

    def members(self, node: Ludeme) -> tuple[int, ...] | None:
        """The sites of a region that is the same all through the game."""
        raise NotImplementedError

    def start_over(self) -> None:
        """For a second telling, in which what the first repeated is said once."""
        self.repeated = {key for key, count in self.uses.items() if count > 1}
        self.terms, self.said = {}, {}

    def has(self, *forms: str) -> bool:
        return not self.forms.isdisjoint(forms)

    def coordinates(self, kind: SiteKind) -> SiteLabels:
        if kind not in self._coordinates:
            self._coordinates[kind] = SiteLabels(self.setup.board.view(kind))
        return self._coordinates[kind]

    @property
    def lettered_rules(self) -> list[str]:
        """The meanings of the short names, but for lists of coordinates."""
        return [meaning for meaning in self._names if not meaning.startswith(LISTED)]

    def name_for(self, noun: str, meaning: str) -> str:
        """A short name, such as "area B", that is defined among the terms."""
        if meaning not in self._names:
            lap, letter = divmod(len(self._names), len(_LETTERS))
            self._names[meaning] = f"{noun} {_LETTERS[letter] * (lap + 1)}"
            self.terms[self._names[meaning]] = meaning
        return self._names[meaning]
