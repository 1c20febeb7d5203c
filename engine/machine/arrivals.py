"""For each kind of piece, the flat slots that hold it, in the order in which Ludii would find them.

Each list is a ring of links through its slots and one extra node, which follows the slots and stands for the piece.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.board import SiteKind
from engine.machine.code import Code
from engine.machine.fields import WHAT
from engine.machine.layout import Field, Shape
from engine.machine.setup import Setup
from engine.machine.stage import Stage
from engine.wasm import Element, Value


def _rings(setup: Setup) -> Shape:
    nodes = setup.wall + len(setup.pieces)
    return Shape(Element.holding(0, nodes), range(nodes), (0, nodes - 1))


_LATER, _EARLIER = Field("later arrival", _rings), Field("earlier arrival", _rings)


@contextmanager
def each_arrival(code: Code, what: Value) -> Iterator[Value]:
    """The slots of a piece that exists, in a game with no stacks."""
    code.layout.place(_EARLIER)
    head = code.let(code.setup.wall + what)
    node = code.variable(head, 0, code.setup.wall + len(code.setup.pieces))
    with code.loop() as done:
        node.set(code[_LATER][node])
        done.go_if(node == head)
        yield code.let(node).assume(0, code.setup.nowhere)


@contextmanager
def noting(code: Code, slot: Value) -> Iterator[None]:
    """Goes round any change to a slot."""
    if not code.uses(_LATER):
        yield
        return
    before = code.let(code[WHAT][slot])
    yield
    with code.when(code[WHAT][slot] != before):
        relist = code.function("relist", lambda *given: _relist(code, *given), 2, stage=Stage.MACHINE)
        code.call(relist, slot, before)


def _relist(code: Code, slot: Value, before: Value) -> None:
    setup, later, earlier = code.setup, code[_LATER], code[_EARLIER]

    def unlink(node: Value) -> None:
        later[earlier[node]] = later[node]
        earlier[later[node]] = earlier[node]

    def link(node: Value, after: Value) -> None:
        later[node], earlier[node] = later[after], after
        earlier[later[node]] = later[after] = node

    with code.when(before):
        kinds = {*setup.slots, *[SiteKind.Cell] * len(setup.hands)}
        if kinds in ({SiteKind.Cell}, {SiteKind.Vertex}):
            # In such games, Ludii fills the gap with the last arrival.
            last = code.let(earlier[setup.wall + before])
            with code.when(last != slot):
                unlink(last)
                link(last, slot)
        unlink(slot)
    with code.when(code[WHAT][slot]):
        link(slot, code.let(earlier[setup.wall + code[WHAT][slot]]))
