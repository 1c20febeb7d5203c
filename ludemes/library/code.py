"""What ludemes write their code with: the machine's builder, and the rest of the description."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from engine.board import SiteKind
from engine.machine import CodeGen, Field, SiteView
from engine.machine.play.rules import Rules
from engine.wasm import Int
from ludemes.catalogue.declaration import Ludeme
from ludemes.english.narrator import Narrator
from ludemes.errors import Unsupported
from ludemes.library.symbol_table import SymbolTable

T = TypeVar("T")
LEVEL_GIVEN = "level as given"


class Code(CodeGen):
    rules: Rules
    """The whole game's rules, for ludemes that ask what a player could do."""

    def __init__(self, symbols: SymbolTable, optimise: bool) -> None:
        super().__init__(symbols.setup, optimise)
        self.symbols = symbols
        self.shared_masks: dict[int, Any] = {}
        """By the `id` of a move that is being proposed: the `MaskCache` that all its tries share."""
        self.long_rules: dict[Ludeme, set[tuple[str, ...]] | None] = {}
        """For `shared_functions`: the registers that were set where each has been written. None for a short one."""
        self.unset_level_read: Ludeme | None = None
        """A `(level)` that no rule around it sets."""
        self.level_outlasts_rule = False
        """Whether a `forEach Level` has no rule around it that would put `(level)` back."""
        self.frozen_regions: dict[Ludeme, Field] = {}
        """Where the position marks the sites of each region of the equipment that was worked out once."""
        self._found: dict[Hashable, Any] = {}

    def on(self, kind: SiteKind | None = None) -> SiteView:
        """The sites of one kind, or of the board's default kind, with what stands on them."""
        return SiteView(self, kind)

    @property
    def any_move_will_do(self) -> bool:
        """Whether a probe need only be told that there is a move, since no ban will look at it."""
        return self.rules.screen(probing=True) is None

    @property
    def trusts_incremental_fields(self) -> bool:
        """Whether fields that follow the pieces may stand in for the board. `(is Threatened)` tells them nothing."""
        return self.optimise and not self.has_form("is Threatened")

    def has_form(self, form: str) -> bool:
        return any(part.form == form for part in self.symbols.ludemes)

    def has_any(self, test: Callable[[Ludeme], bool]) -> bool:
        """Whether a ludeme of the game passes. The answer is kept, so the test should not be a fresh lambda."""
        if test not in self._found:
            self._found[test] = any(map(test, self.symbols.ludemes))
        return bool(self._found[test])

    def analysis(self, analyse: Callable[[Code], T]) -> T:
        """What an analysis of the whole game gives. It is kept likewise."""
        if analyse not in self._found:
            self._found[analyse] = analyse(self)
        answer: T = self._found[analyse]
        return answer

    def bind(self, **values: Int) -> AbstractContextManager[None]:
        """Where `forEach Level` could leave `level` changed, that is a variable, and `LEVEL_GIVEN` its first value."""
        if "level" not in values or not self.has_any(leaves_level_changed):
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


def leaves_level_changed(node: Ludeme) -> bool:
    return node.form == "forEach Level" and hasattr(node, "moves")
