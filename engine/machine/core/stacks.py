"""Stacks of pieces. Each piece is a node in a pool, linked to the one below it.

A slot's ordinary fields mirror its top piece and its count is its height, so rules that name no level need not
know about stacks. Node 0 is no piece.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.machine.core.codegen import CodeGen
from engine.machine.state import ATTRIBUTES, COUNT, WHAT, Field, FieldShape, Growth, Setup, single
from engine.wasm import I16, I32, Element, Int, Value, choose

MOST_PIECES = 250_000
"""In all the stacks together."""
_NODES = (0, MOST_PIECES)
_POOL = Growth(single("nodes made", 1, span=(1, MOST_PIECES + 1)), MOST_PIECES + 1)


def _pooled_what(setup: Setup) -> FieldShape:
    last = len(setup.pieces) - 1
    return FieldShape(Element.holding(0, last), [0], (0, last))


TOP = Field("top piece", lambda setup: FieldShape(I32, [0] * setup.wall, _NODES))
BELOW = Field("piece below", lambda _: FieldShape(I32, [0], _NODES), growth=_POOL)
_SPARE = single("first spare node", span=_NODES)
NUMBERING = (TOP, BELOW, _SPARE, _POOL.length)
"""These tell only which nodes the pieces happen to have."""
POOLED = {WHAT: Field("stacked what", _pooled_what, growth=_POOL)} | {
    field: Field(f"stacked {field.name}", lambda _: FieldShape(I16, [0]), growth=_POOL)
    for field in ATTRIBUTES
}
"""For each field of a site's top piece, the one that has it for every node."""


@dataclass(frozen=True)
class Chain:
    """Where each slot has the last of some linked nodes, and how many they are."""

    top: Field
    length: Field


PIECES = Chain(TOP, COUNT)


def node_at(code: CodeGen, slot: Int, level: Int, chain: Chain = PIECES) -> Value:
    """0 if the stack has no such level."""
    slot, level = code.let(slot), code.let(level)
    height = code.let(code[chain.length][slot])
    node = code.variable(choose(level.indexes(height), code[chain.top][slot], 0), 0, MOST_PIECES)
    with code.when(node), code.range(height - 1, level):
        node.set(code[BELOW][node])
    return code.let(node)


def new_node(code: CodeGen) -> Value:
    function = code.function("new node", lambda: take_node(code), returns=True)
    return code.result_of(function, low=1, high=MOST_PIECES)


def take_node(code: CodeGen) -> Value:
    """`new_node` without the call."""
    spare, made = code[_SPARE], code[_POOL.length]
    node = code.variable(spare.value)
    with code.when(node):
        spare.set(code[BELOW][node])
    with code.otherwise():
        node.set(made.value)
        code.fail_if(
            node > MOST_PIECES, f"the stacks hold more than the limit of {MOST_PIECES:,} pieces in all"
        )
        made.set(node + 1)
    return code.let(node).assume(1, MOST_PIECES)


def release(code: CodeGen, node: Value) -> None:
    with code.when(node):
        code[BELOW][node] = code[_SPARE].value
        code[_SPARE].set(node)


def push(code: CodeGen, slot: Value, node: Value, chain: Chain = PIECES) -> None:
    code[BELOW][node] = code[chain.top][slot]
    code[chain.top][slot] = node
    code[chain.length][slot] += 1


def link(code: CodeGen, slot: Value, level: Value, node: Value, chain: Chain = PIECES) -> None:
    """Puts a node in at a level from 0 to the stack's height."""
    above = node_at(code, slot, level, chain)
    with code.when(above):
        code[BELOW][node] = code[BELOW][above]
        code[BELOW][above] = node
        code[chain.length][slot] += 1
    with code.otherwise():
        push(code, slot, node, chain)


def unlink(code: CodeGen, slot: Value, level: Value, chain: Chain = PIECES) -> Value:
    """Takes out the node at a level that the stack has."""
    above = node_at(code, slot, level + 1, chain)
    node = code.let(choose(above, code[BELOW][above], code[chain.top][slot]))
    with code.when(above):
        code[BELOW][above] = code[BELOW][node]
    with code.otherwise():
        code[chain.top][slot] = code[BELOW][node]
    code[chain.length][slot] -= 1
    return node


def nodes_upward(top: int, below: Sequence[int]) -> Iterator[int]:
    """For reading a position from Python."""
    downward = []
    while top:
        downward.append(top)
        top = below[top]
    return reversed(downward)
