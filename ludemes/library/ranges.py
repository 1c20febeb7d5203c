"""Ranges of whole numbers, ends included."""

from __future__ import annotations

from typing import Annotated, TypeAlias

from engine import ir
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import Typical, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import number_or
from ludemes.library.base import Number, Rule
from ludemes.library.code import Code
from ludemes.library.literals import INFINITY

Length: TypeAlias = Annotated[Number, Typical(1, 4)]


class Range(Rule):
    """A least and a greatest number."""

    side_effects = ir.Effects.NONE

    def bounds(self, code: Code) -> tuple[Value, Value]:
        raise NotImplementedError


@ludeme("range")
class FromToRange(Range):
    """From `least` to `most`, or just `least`."""

    least: Length
    most: Length | None = None

    weight = 0.3
    idioms = ("(range 2 3)",)

    def bounds(self, code: Code) -> tuple[Value, Value]:
        least = code.let(self.least.emit(code))
        return least, number_or(code, self.most, least)

    def in_english(self, say: Narrator) -> str:
        least = say.number(self.least)
        is_exact = self.most in (None, self.least)
        return f"exactly {least}" if is_exact else f"{least} to {say.number(self.most)}"


@ludeme("exact")
class Exactly(Range):
    """Just this number."""

    number: Length

    english = "exactly {number}"

    def bounds(self, code: Code) -> tuple[Value, Value]:
        number = code.let(self.number.emit(code))
        return number, number


@ludeme("min")
class AtLeast(Range):
    """This number or more."""

    least: Length

    weight = 0
    english = "at least {least}"

    def bounds(self, code: Code) -> tuple[Value, Value]:
        return code.let(self.least.emit(code)), as_value(INFINITY)


@ludeme("max")
class AtMost(Range):
    """This number or less."""

    most: Length

    english = "at most {most}"

    def bounds(self, code: Code) -> tuple[Value, Value]:
        return as_value(-1), code.let(self.most.emit(code))
