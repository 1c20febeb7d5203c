"""One function for a long condition or number that a game asks for in many places.

Defines make such repeats cheap to write, and written out each time they can outgrow a WebAssembly function.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from engine.wasm import Value
from ludemes.catalogue import size, walk
from ludemes.catalogue.declaration import Ludeme
from ludemes.library.base import Condition
from ludemes.library.code import Code, leaves_level_changed

L = TypeVar("L", bound=Ludeme)

LONG = 300
"""Ludemes. A shorter rule is quicker in line."""


def shared_if_long(emit: Callable[[L, Code], Value]) -> Callable[[L, Code], Value]:
    """For the `emit` of a ludeme that joins others. It is written in line until it proves not to be a constant."""

    @wraps(emit)
    def emit_or_call(rule: L, code: Code) -> Value:
        seen = None if len(code.symbols.ludemes) < LONG else _registers_seen(code, rule)
        if seen is None:
            return emit(rule, code)
        names = tuple(code.registers)
        if names not in seen:
            value = emit(rule, code)
            if value.constant is None:
                seen.add(names)
            return value

        def body(*values: Value) -> Value:
            with code.with_registers(dict(zip(names, values, strict=True))):
                return emit(rule, code)

        result = code.result_of(
            code.function((rule, names), body, len(names), returns=True), *code.registers.values()
        )
        return result.assume(0, 1) if isinstance(rule, Condition) else result

    return emit_or_call


def _registers_seen(code: Code, rule: Ludeme) -> set[tuple[str, ...]] | None:
    """A function could not change its caller's `(level)`, so a rule that does stays in line."""
    if rule not in code.long_rules:
        is_long = size(rule) >= LONG and not any(map(leaves_level_changed, walk(rule)))
        code.long_rules[rule] = set() if is_long else None
    return code.long_rules[rule]
