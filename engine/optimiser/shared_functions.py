"""One function for a long condition or number that a game asks for in many places.

Defines make such repeats cheap to write, and written out each time they can outgrow a WebAssembly function.
"""

from __future__ import annotations

from engine import ir
from engine.ir import Compiler, Effects
from engine.wasm import Value

LONG = 300
"""Parts. A shorter rule is quicker in line."""


def share_if_long(code: Compiler, node: ir.Expr) -> ir.Expr | None:
    """It is written in line until it proves not to be a constant. A function could not change its caller's register."""
    if code.extent < LONG or node.extent < LONG or Effects.SETS_REGISTER in node.effects:
        return None
    names = tuple(code.registers)
    key = "shared", node.source, names

    def body(*values: Value) -> Value:
        with code.with_registers(dict(zip(names, values, strict=True))):
            return node.write(code)

    def value() -> Value:
        if key in code.notes:
            result = code.result_of(
                code.function(key, body, len(names), returns=True), *code.registers.values()
            )
            return result.assume(0, 1) if code.notes[key] else result
        result = node.write(code)
        if result.constant is None:
            code.notes[key] = not isinstance(node, ir.Choose) or node.is_test
        return result

    return ir.Primitive(f"{node.label}, shared", value)
