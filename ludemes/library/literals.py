"""Bare words that stand where a ludeme could: `3`, `True`, `Off`."""

from __future__ import annotations

from enum import auto

from ludemes.catalogue.declaration import Symbol, ludeme
from ludemes.library.kinds import Condition, Number

BARE = ""
"""The form of a ludeme that is written as its one field, with no brackets."""


@ludeme(BARE)
class Integer(Number):
    """A whole number."""

    value: int

    sort = None


class Sentinel(Symbol):
    Off = auto()
    End = auto()
    Undefined = auto()
    Infinity = auto()


@ludeme(BARE)
class NamedInteger(Number):
    """`Off` and `Undefined` are -1, `End` is -2 and `Infinity` is a thousand million."""

    name: Sentinel

    sort = None


@ludeme(BARE)
class Truth(Condition):
    """`True` or `False`."""

    value: bool
