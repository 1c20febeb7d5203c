"""Bare words that stand where a ludeme could: `3`, `True`, `Off`."""

from __future__ import annotations

from enum import auto

from engine import ir
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import BARE, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.base import Condition, Number
from ludemes.library.code import Code

INFINITY = 1_000_000_000


@ludeme(BARE)
class Integer(Number):
    """A whole number."""

    value: int

    side_effects = ir.Effects.NONE
    sort = None

    def emit(self, code: Code) -> Value:
        if not -(1 << 31) <= self.value < 1 << 31:
            raise self.error(f"{self.value} is too large", "whole numbers stay within 2,147,483,647 of zero")
        return as_value(self.value)

    def in_english(self, say: Narrator) -> str:
        return str(self.value)


class Sentinel(Symbol):
    Off = auto()
    End = auto()
    Undefined = auto()
    Infinity = auto()


@ludeme(BARE)
class NamedInteger(Number):
    """`Off` and `Undefined` are -1, `End` is -2 and `Infinity` is a thousand million."""

    name: Sentinel

    side_effects = ir.Effects.NONE
    sort = None
    english = "{name}"

    def emit(self, code: Code) -> Value:
        return as_value({Sentinel.End: -2, Sentinel.Infinity: INFINITY}.get(self.name, -1))


@ludeme(BARE)
class Truth(Condition):
    """`True` or `False`."""

    value: bool

    side_effects = ir.Effects.NONE

    def emit(self, code: Code) -> Value:
        return as_value(self.value)

    def in_english(self, say: Narrator) -> str:
        return "this always holds" if self.value != say.denying else "this never holds"
