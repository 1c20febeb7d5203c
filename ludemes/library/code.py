"""What ludemes write their code with: the machine's builder, and the rest of the description."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from engine import ir
from engine.machine import Field
from engine.wasm import Int
from ludemes.catalogue.declaration import Ludeme
from ludemes.english.narrator import Narrator
from ludemes.errors import Unsupported
from ludemes.library.symbol_table import SymbolTable

T = TypeVar("T")
N = TypeVar("N", bound=ir.Node[..., Any])
LEVEL_GIVEN = "level as given"


class Code(ir.Compiler):
    def __init__(self, symbols: SymbolTable, passes: ir.Passes | None = None) -> None:
        super().__init__(symbols.setup, passes or {})
        self.symbols, self.extent = symbols, len(symbols.ludemes)
        self.effects = effects_of(symbols.ludemes)
        self._lowered: dict[int, tuple[ir.Source, Any]] = {}
        self.unset_level_read: Ludeme | None = None
        """A `(level)` that no rule around it sets."""
        self.level_outlasts_rule = False
        """Whether a `forEach Level` has no rule around it that would put `(level)` back."""
        self.frozen_regions: dict[Ludeme, Field] = {}
        """Where the position marks the sites of each region of the equipment that was worked out once."""

    def lowered(self, rule: ir.Source, lower: Callable[[Code], N]) -> N:
        """Each rule is lowered once. Equal rules are kept apart, since they stand in different places."""
        if id(rule) not in self._lowered:
            node = lower(self)
            node.source = node.source or rule
            self._lowered[id(rule)] = rule, node
        found: N = self._lowered[id(rule)][1]
        return found

    def has_form(self, form: str) -> bool:
        return any(part.form == form for part in self.symbols.ludemes)

    def has_any(self, test: Callable[[Ludeme], bool]) -> bool:
        """Whether a ludeme of the game passes. The answer is kept, so the test should not be a fresh lambda."""
        if test not in self.notes:
            self.notes[test] = any(map(test, self.symbols.ludemes))
        return bool(self.notes[test])

    def analysis(self, analyse: Callable[[Code], T]) -> T:
        """What an analysis of the whole game gives. It is kept likewise."""
        if analyse not in self.notes:
            self.notes[analyse] = analyse(self)
        answer: T = self.notes[analyse]
        return answer

    def bind(self, **values: Int) -> AbstractContextManager[None]:
        """Where `forEach Level` could leave `level` changed, that is a variable, and `LEVEL_GIVEN` its first value."""
        if "level" not in values or ir.Effects.SETS_REGISTER not in self.effects:
            return super().bind(**values)
        given = self.let(values.pop("level"))
        with super().bind(**values, **{LEVEL_GIVEN: given}):
            registers = {**self.registers, "level": self.variable(given, low=min(given.low, 0))}
        return self.with_registers(registers)

    @contextmanager
    def rehearsing(self) -> Iterator[Code]:
        """Code to write and throw away, for the constants that it folds."""
        with self.aside(), self.bind(player=self.variable()):
            yield self

    def check_unset_level(self) -> None:
        """Ludii would read the level that the loop last reached, even in moves that it only considered."""
        if self.unset_level_read is not None and self.level_outlasts_rule:
            raise Unsupported(
                "reading the (level) that a (forEach Level ...) left behind is not implemented",
                self.unset_level_read.place,
            )


def code_of(say: Narrator) -> Code:
    """The code that a narrator folds constants with."""
    assert isinstance(say.facts.code, Code)
    return say.facts.code


def effects_of(rules: Iterable[Ludeme]) -> ir.Effects:
    """What these declare, together."""
    kinds = {type(rule) for rule in rules}
    declared = {kind.side_effects for kind in kinds}
    chance = ir.Effects.CHANCE if any(kind.by_chance for kind in kinds) else ir.Effects.NONE
    return reduce(or_, declared, chance)
