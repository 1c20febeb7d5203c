"""What rules write their code with, and the ways to declare an action or a function of the module."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial

from engine.machine.core.builder import CodeStage, StateBuilder, number_of
from engine.machine.core.steps import Steps
from engine.machine.state import Field, Setup, memory_map
from engine.machine.state.fields import ENDING, MOVER, NEXT, PREV
from engine.machine.state.limits import Limits
from engine.wasm import VECTOR_BYTES, Int, Value, as_value


class CodeGen(StateBuilder):
    """The module of one game, as it is being written."""

    def __init__(self, setup: Setup, optimise: bool = True) -> None:
        super().__init__(setup, optimise)
        self.steps = Steps(self)
        self.limits = Limits()
        self.endings: list[str] = []
        self.moves_join_sites = False

    @property
    def mover(self) -> Value:
        return self[MOVER].value

    @property
    def next(self) -> Value:
        return self[NEXT].value

    @property
    def prev(self) -> Value:
        return self[PREV].value

    @property
    def over(self) -> Value:
        return self[ENDING].value >= 0

    @contextmanager
    def pretending(self, mover: Int, next_: Int, prev: Int) -> Iterator[None]:
        """Runs the body as though it were another player's turn."""
        fields = [self[field] for field in (MOVER, NEXT, PREV)]
        real = [self.let(field.value) for field in fields]

        def assign(players: list[Value]) -> None:
            for field, player in zip(fields, players, strict=True):
                field.set(player)

        assign([self.let(player) for player in (mover, next_, prev)])
        with self.finally_(lambda: assign(real)):
            yield

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Undoes whatever the body does to the state. Freeze with `let` what must outlive it."""
        self.outline("save", self._save, stage=CodeStage.FINAL)
        with self.finally_(lambda: self.outline("restore", self._restore, stage=CodeStage.FINAL)):
            yield

    def _save(self) -> None:
        for area in self.layout.undone_areas:
            with self.when(self.length(area.field).value):
                size = self.let(self.size_of(area))
                self.copy(self.push(_in_vectors(size)), area.address, size)
        for span in self.layout.undone_spans:
            self.copy(self.push(len(span)), memory_map.STATE + span.start, len(span))

    def _restore(self) -> None:
        for span in reversed(self.layout.undone_spans):
            self.copy(memory_map.STATE + span.start, self.stack, len(span))
            self.stack.add(len(span))
        for area in reversed(self.layout.undone_areas):
            with self.when(self.length(area.field).value):
                size = self.let(self.size_of(area))
                self.copy(area.address, self.stack, size)
                self.stack.add(_in_vectors(size))

    def owner(self, player: Int) -> Value:
        """A player's number, fit to index a per-owner field."""
        return self.checked(player, self.setup.shared + 1, "a rule names a player who does not exist")

    def ending(self, description: str) -> int:
        return number_of(self.endings, description)


def _in_vectors(size: Value) -> Value:
    return size + (VECTOR_BYTES - 1) & -VECTOR_BYTES


def subroutine(stage: CodeStage) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Declares a function of the code that is written once, at this stage, and called wherever it is used.

    Positional arguments are integers. Keyword options are known at compile time, and each set has its own copy.
    """

    def declare(body: Callable[..., None]) -> Callable[..., None]:
        def call(code: CodeGen, *arguments: Int, **options: Hashable) -> None:
            code.outline((body, *options.items()), partial(body, code, **options), *arguments, stage=stage)

        return call

    return declare


class Action:
    """A change to the state, declared with `@action` on a function of the code and its operands.

    Positional operands are integers. Keyword options are known at compile time, and hashable. The function is
    written after all the rules, so it may ask `code.uses(field)`. Whoever calls it first asks for any field that
    it brings into the game.
    """

    def __init__(self, change: Callable[..., None]) -> None:
        self.change = change

    def __call__(self, code: CodeGen, *operands: Int, **options: Hashable) -> None:
        """Adds the action to the move that is being generated."""
        code.steps.write(*self._specialise(code, operands, options))

    def now(self, code: CodeGen, *operands: Int, **options: Hashable) -> None:
        """Makes the change at once."""
        key, handler, unknown = self._specialise(code, operands, options)
        code.outline(key, handler, *unknown)

    def _specialise(
        self, code: CodeGen, operands: tuple[Int, ...], options: dict[str, Hashable]
    ) -> tuple[Hashable, Callable[..., None], list[Value]]:
        values = [as_value(operand) for operand in operands]
        spans = tuple((value.low, value.high) for value in values)

        def handler(*given: Value) -> None:
            rest = iter(given)
            known = (as_value(low) if low == high else next(rest).assume(low, high) for low, high in spans)
            self.change(code, *known, **options)

        key = (self.change, spans, tuple(options.items()))
        return key, handler, [value for value in values if value.constant is None]


action = Action


def assign(code: CodeGen, field: Field, value: Int, index: Int = 0) -> None:
    """Adds the change to the move that is being generated. The index must be in range."""
    code.need(field)
    _assign(code, index, value, field=field)


@action
def _assign(code: CodeGen, index: Value, value: Value, *, field: Field) -> None:
    code[field][index] = value
