"""The facts of a game, found by compiling parts of it and seeing what folds to a constant."""

from __future__ import annotations

from engine.machine import FixedSites
from ludemes.catalogue import Ludeme, children
from ludemes.english.facts import Facts
from ludemes.library.base import Moves, Number, Region
from ludemes.library.code import Code
from ludemes.library.game import GameRules
from ludemes.library.numbering import build_symbol_table
from ludemes.library.rules.phase_dispatch import Dispatcher
from ludemes.library.track_lookup import tracks_of

_DEPEND_ON_CONTEXT = ("matchScore", "sites Track")


class GameFacts(Facts):
    code: Code

    def __init__(self, game: GameRules) -> None:
        code = Code(build_symbol_table(game))
        code.begin(0)
        Dispatcher(code, game.rules)
        super().__init__(code, {node.form for node in code.symbols.ludemes}, tracks_of(code))
        self._fixable: dict[Ludeme, bool] = {}
        self._constants: dict[Ludeme, int | None] = {}
        self._members: dict[Ludeme, tuple[int, ...] | None] = {}

    def _may_be_fixed(self, node: Ludeme) -> bool:
        if node not in self._fixable:
            varies = isinstance(node, Moves) or node.needs() or node.form in _DEPEND_ON_CONTEXT
            self._fixable[node] = not varies and all(map(self._may_be_fixed, children(node)))
        return self._fixable[node]

    def constant(self, node: Ludeme) -> int | None:
        if isinstance(node, Number) and node not in self._constants and self._may_be_fixed(node):
            with self.code.noting_fields() as involved, self.code.rehearsing() as code:
                value = node.emit(code).constant
            self._constants[node] = None if involved else value
        return self._constants.get(node)

    def members(self, node: Ludeme) -> tuple[int, ...] | None:
        if isinstance(node, Region) and node not in self._members and self._may_be_fixed(node):
            with self.code.rehearsing() as code:
                sites = node.sites(code)
            self._members[node] = sites.members if isinstance(sites, FixedSites) else None
        return self._members.get(node)
