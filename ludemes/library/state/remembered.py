"""Lists of remembered values: any number with names, and one with none."""

from __future__ import annotations

from functools import cache, partial
from typing import Annotated

from engine.machine import OFF, WORD, CodeGen, Field, MoveDraft, Sink, action, note_setup, row_contains
from engine.machine.state.layout import growing
from engine.wasm import Row, Value, as_value
from ludemes.catalogue.declaration import Fixed, Named, Offers, Sort, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import holds, values_of
from ludemes.library.base import Condition, Effect, Number, Numbers, Region, Then
from ludemes.library.code import Code
from ludemes.library.rules.start import StartRule

_MOST_VALUES = 250_000


@cache
def _memory(name: str | None) -> Field:
    return growing("remembered values" if name is None else f'remembered values "{name}"', _MOST_VALUES)


@action
def _remember(code: CodeGen, number: Value, *, memory: Field) -> None:
    code[memory][code.lengthen(memory)] = number


@action
def _forget(code: CodeGen, number: Value, *, memory: Field) -> None:
    """Takes out its first occurrence, if any."""
    items, length = code[memory], code.length(memory)
    with code.block() as done, code.range(length.value) as index, code.when(items[index] == number):
        last, address = code.let(length.value - 1), code.let(index * WORD + items.offset)
        code.copy(address, address + WORD, (last - index) * WORD)
        items[last] = 0
        length.set(last)
        done.go()


def _is_wanted(code: Code, name: str | None, number: Value, unique: Value) -> Value:
    known = code.entries(_memory(name))
    return ~code.all_of([lambda: unique, lambda: row_contains(code, known, number)])


@ludeme("remember Value")
class RememberValue(Effect):
    """Adds a number to the end of a list; with `unique`, only if it is not there yet."""

    name: Annotated[Fixed[str | None], Offers(Sort.MEMORY_NAME)] = None
    value: Number
    unique: Named[Condition | None] = None
    then: Then | None = None

    weight = 0
    english = "add {value:noted} to {name:memory}[{unique?}, unless it is there already]"

    def offer(self, code: Code, sink: Sink) -> None:
        number, unique = code.let(self.value.emit(code)), code.let(holds(code, self.unique, default=False))
        with code.when(_is_wanted(code, self.name, number, unique)):
            sink(MoveDraft(partial(_remember, code, number, memory=_memory(self.name))))


@ludeme("set RememberValue")
class StartRemembering(StartRule):
    """Starts the game with a number, or the sites of a region, in a list."""

    name: Annotated[Fixed[str | None], Offers(Sort.MEMORY_NAME)] = None
    values: Number | Region
    unique: Named[Condition | None] = None

    weight = 0
    english = "start {name:memory} with {values}[{unique?}, leaving out repeats]"

    def set_up(self, code: Code) -> None:
        unique = code.let(holds(code, self.unique, default=False))
        given = self.values
        numbers = values_of(code, (given,)) if isinstance(given, Number) else given.sites(code).frozen()
        with numbers.each() as number, code.when(_is_wanted(code, self.name, number, unique)):
            _remember.now(code, number, memory=_memory(self.name))
            note_setup.now(code, OFF)


class Everything(Symbol):
    All = "All"


@ludeme("forget Value")
class ForgetValue(Effect):
    """Takes the first occurrence of a number out of a list. `All` empties the list, or every list if none is named."""

    name: Annotated[Fixed[str | None], Sort.MEMORY_NAME] = None
    value: Everything | Number
    then: Then | None = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        memory = _memory(self.name)
        code.need(memory)
        if isinstance(self.value, Number):
            sink(MoveDraft(partial(_forget, code, code.let(self.value.emit(code)), memory=memory)))
            return
        ludemes = code.symbols.ludemes
        writers = (part for part in ludemes if isinstance(part, RememberValue | StartRemembering))
        names = dict.fromkeys(part.name for part in writers) if self.name is None else [self.name]
        lists = [_memory(name) for name in names]

        def forget_all() -> None:
            for emptied in lists:
                with code.entries(emptied).each() as number:
                    _forget(code, number, memory=emptied)

        with code.when(sum((code.entries(emptied).length for emptied in lists), as_value(0)) != 0):
            sink(MoveDraft(forget_all))

    def in_english(self, say: Narrator) -> str:
        if isinstance(self.value, Number):
            return f"strike {say.noted(self.value)} from {say.memory(self.name)}, once"
        return f"empty {'every noted list' if self.name is None else say.memory(self.name)}"


@ludeme("values Remembered")
class RememberedValues(Numbers):
    """The numbers in a list, oldest first."""

    name: Annotated[Fixed[str | None], Sort.MEMORY_NAME] = None

    english = "the entries of {name:memory}"

    def values(self, code: Code) -> Row:
        known = code.entries(_memory(self.name))
        return Row(known.items, code.let(known.length))
