"""What the English needs to know about a whole game, and the terms that it defines on the way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from string import ascii_uppercase

from engine.board import SiteKind
from engine.machine import FixedSites
from ludemes.catalogue import Ludeme, children
from ludemes.english.coordinates import Atlas
from ludemes.library.base import Moves, Number, Region
from ludemes.library.code import Code
from ludemes.library.equipment.symbol_table import SymbolTable
from ludemes.library.game import GameRules
from ludemes.library.rules.phase_dispatch import Dispatcher
from ludemes.library.track_lookup import tracks_of

_DEPEND_ON_CONTEXT = ("matchScore", "sites Track")
_LETTERS = [letter for letter in ascii_uppercase if letter not in "INOXYZ"]


class Facts:
    def __init__(self, game: GameRules) -> None:
        self.game, self.symbols = game, SymbolTable(game)
        self.setup = self.symbols.setup
        self.code = Code(self.symbols, optimise=False)
        self.code.begin(0)
        Dispatcher(self.code, game.rules)
        self.forms = {node.form for node in self.symbols.ludemes}
        self.tracks = tracks_of(self.code)
        self.terms: dict[str, str] = {}
        self.said: dict[Hashable, str] = {}
        self.uses: Counter[Hashable] = Counter()
        self.repeated: set[Hashable] | None = None
        """Phrases worth a name of their own. With None, no phrase gets one."""
        self._names: dict[str, str] = {}
        self._fixable: dict[Ludeme, bool] = {}
        self._constants: dict[Ludeme, int | None] = {}
        self._members: dict[Ludeme, tuple[int, ...] | None] = {}
        self._atlases: dict[SiteKind, Atlas] = {}

    def start_over(self) -> None:
        """For a second telling, in which what the first repeated is said once."""
        self.repeated = {key for key, count in self.uses.items() if count > 1}
        self.terms, self.said = {}, {}

    def has(self, *forms: str) -> bool:
        return not self.forms.isdisjoint(forms)

    def atlas(self, kind: SiteKind) -> Atlas:
        if kind not in self._atlases:
            self._atlases[kind] = Atlas(self.setup.board.view(kind))
        return self._atlases[kind]

    def christen(self, noun: str, meaning: str) -> str:
        """A short name, such as "area B", that is defined among the terms."""
        if meaning not in self._names:
            lap, letter = divmod(len(self._names), len(_LETTERS))
            self._names[meaning] = f"{noun} {_LETTERS[letter] * (lap + 1)}"
            self.terms[self._names[meaning]] = meaning
        return self._names[meaning]

    def _may_be_fixed(self, node: Ludeme) -> bool:
        if node not in self._fixable:
            varies = isinstance(node, Moves) or node.needs() or node.form in _DEPEND_ON_CONTEXT
            self._fixable[node] = not varies and all(map(self._may_be_fixed, children(node)))
        return self._fixable[node]

    def constant(self, node: Ludeme) -> int | None:
        """The value of a number that is the same all through the game."""
        if isinstance(node, Number) and node not in self._constants and self._may_be_fixed(node):
            with self.code.noting_fields() as involved, self.rehearsing() as code:
                value = node.emit(code).constant
            self._constants[node] = None if involved else value
        return self._constants.get(node)

    def members(self, node: Ludeme) -> tuple[int, ...] | None:
        """The sites of a region that is the same all through the game."""
        if isinstance(node, Region) and node not in self._members and self._may_be_fixed(node):
            with self.rehearsing() as code:
                sites = node.sites(code)
            self._members[node] = sites.members if isinstance(sites, FixedSites) else None
        return self._members.get(node)

    @contextmanager
    def rehearsing(self) -> Iterator[Code]:
        """Code to write and throw away, for the constants that it folds."""
        with self.code.aside(), self.code.bind(player=self.code.variable()):
            yield self.code
