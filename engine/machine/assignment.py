"""The action that sets any plain part of the state."""

from __future__ import annotations

from engine.machine.code import Code
from engine.machine.layout import Field
from engine.machine.steps import action
from engine.wasm import Int, Value


def assign(code: Code, field: Field, value: Int, index: Int = 0) -> None:
    """Adds the change to the move that is being generated. The index must be in range."""
    code.layout.place(field)
    _assign(code, index, value, field=field)


@action
def _assign(code: Code, index: Value, value: Value, *, field: Field) -> None:
    code[field][index] = value
