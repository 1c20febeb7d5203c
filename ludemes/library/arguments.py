"""Helpers for compiling arguments that may be left out, or be given in more than one way."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from operator import eq
from typing import TypeVar, overload

from engine import ir
from engine.machine import Field, Sites, one_site
from engine.machine.state.fields import LAST_TO
from engine.wasm import I32, Row, Value, as_value
from ludemes.catalogue import walk
from ludemes.library.base import Condition, Expression, Number, Numbers, NumbersGiven, Region, Rule
from ludemes.library.code import Code

T = TypeVar("T")


@overload
def as_tuple(given: tuple[T, ...] | None) -> tuple[T, ...]: ...
@overload
def as_tuple(given: T | tuple[T, ...] | None) -> tuple[T, ...]: ...
def as_tuple(given: T | tuple[T, ...] | None) -> tuple[T, ...]:
    """An argument that may be one item, a list of them, or left out."""
    return given if isinstance(given, tuple) else () if given is None else (given,)


def fields_read(code: Code, rule: Number | Region) -> set[Field]:
    """The parts of the state that it depends on. Its code is dropped."""
    with code.aside(), code.noting_fields() as involved:
        if isinstance(rule, Region):
            rule.sites(code).count()
        else:
            rule.emit(code)
    return involved


def involves_chance(rule: Rule) -> bool:
    """Such a rule may not be worked out twice, nor once for twice."""
    return any(part.by_chance for part in walk(rule))


def holds(code: Code, condition: Condition | None, default: bool = True) -> Value:
    """An optional condition."""
    return as_value(default) if condition is None else condition.emit(code)


def emit_all(code: Code, *numbers: Number) -> list[Value]:
    """Works each out in turn, and freezes it."""
    return [code.let(number.emit(code)) for number in numbers]


def is_one_of(code: Code, value: Value, candidates: Iterable[Value]) -> Value:
    return code.any_of(partial(eq, value, candidate) for candidate in candidates)


def values_of(code: Code, given: NumbersGiven) -> Row:
    if isinstance(given, Numbers):
        return given.values(code)
    return row_of(code, emit_all(code, *given))


def row_of(code: Code, numbers: list[Value]) -> Row:
    """For going through them with one copy of the code."""
    if all(number.constant is not None for number in numbers):
        return Row(code.table(number.low for number in numbers), len(numbers))
    span = min(number.low for number in numbers), max(number.high for number in numbers)
    items = code.scratch(I32, len(numbers), span)
    for index, number in enumerate(numbers):
        items[index] = number
    return Row(items, len(numbers))


def sites_of(code: Code, given: Region | Number | None) -> Sites:
    """A region, or one site as a region: by default, where the last move ended."""
    if isinstance(given, Region):
        return given.sites(code)
    return one_site(code, code[LAST_TO].value if given is None else given.emit(code))


def site_or_last_to(code: Code, site: Number | None) -> Value:
    """The site, or else where the last move ended, frozen."""
    return code.let(code[LAST_TO].value if site is None else site.emit(code))


def total_over(code: Code, given: Region | Number | None, amount: Callable[[Value], Value]) -> Value:
    """The sum over a region, or for one site: by default, where the last move ended."""
    return code.total(sites_of(code, given).each(), amount)


def number_or(code: Code, number: Number | None, default: Value | int) -> Value:
    """An optional number, frozen."""
    return code.let(as_value(default) if number is None else number.emit(code))


def lowered_or(code: Code, given: Expression | None, default: int) -> ir.Expr:
    """An optional number or condition."""
    return ir.constant(default) if given is None else given.lowered(code)


def lowered_if(code: Code, given: Expression | None) -> ir.Expr | None:
    return None if given is None else given.lowered(code)


def at_each_site(code: Code, where: Region | Number, name: str, body: ir.Moves) -> ir.Moves:
    """The moves for each site of a region, or for one site, which they find in a register."""
    if isinstance(where, Region):
        return ir.ForSites(body, (name,), where.lowered(code))
    return ir.AtSite(body, where.lowered(code), (name,))
