"""For each kind of piece, the slots that hold it, in the order in which Ludii would find them.

Where a slot can come more than once, `owned_list` keeps that order. Otherwise each list is a ring of links through
its slots and one extra node, which follows the slots and stands for the piece.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.board import SiteKind
from engine.machine.core import CodeGen, CodeStage, count_in, owner_of, subroutine
from engine.machine.pieces import owned_list
from engine.machine.state import WHAT, Field, FieldShape, Setup, Trait
from engine.wasm import FALSE, TRUE, U8, Element, Int, Value, as_value


def _rings(setup: Setup) -> FieldShape:
    nodes = setup.wall + len(setup.pieces)
    return FieldShape(Element.holding(0, nodes), range(nodes), (0, nodes - 1))


_LATER, _EARLIER = Field("later arrival", _rings), Field("earlier arrival", _rings)


@contextmanager
def each_arrival(code: CodeGen, what: Value, backwards: bool = False) -> Iterator[tuple[Value, Value]]:
    """The slots and levels of a piece that exists."""
    if code.setup.traits & (Trait.STACKS | Trait.REPEATS):
        with owned_list.each_entry(code, backwards) as (listed, slot, level), code.when(listed == what):
            yield slot, level
        return
    code.need(_LATER, _EARLIER)
    head = code.let(code.setup.wall + what)
    node = code.variable(head, 0, code.setup.wall + len(code.setup.pieces))
    with code.loop() as done:
        node.set(code[_EARLIER if backwards else _LATER][node])
        done.go_if(node == head)
        yield code.let(node).assume(0, code.setup.nowhere), as_value(0)


@contextmanager
def each_owned_site(code: CodeGen, owned: Callable[[Value], Value]) -> Iterator[Value]:
    """The numbers of the sites, of any kind, that have pieces whose owners pass: by owner, then by piece.

    A stack comes once for each owner.
    """
    pieces = code.setup.pieces
    seen = code.zeroed(U8, code.setup.wall) if code.setup.stacks else None
    by_owner = code.table(sorted(range(1, len(pieces)), key=lambda what: pieces[what].owner))
    with code.range(len(pieces) - 1) as index:
        what = code.let(by_owner[index])
        owner = code.let(owner_of(code, what))
        with code.when(owned(owner)), each_arrival(code, what) as (slot, _):
            with code.when(TRUE if seen is None else seen[slot] != owner + 1):
                if seen is not None:
                    seen[slot] = owner + 1
                yield code.let(code.table(site for _, site in code.setup.sites)[slot])


def are_kept(code: CodeGen) -> bool:
    """Of flat sites. Only code that is written after all the rules may ask."""
    return not code.setup.stacks and (code.uses(_LATER) or owned_list.is_kept(code))


@contextmanager
def noting(code: CodeGen, slot: Value, arrives: Value = FALSE) -> Iterator[None]:
    """Goes round any change to a slot. A piece that `arrives` goes last even if it replaces its like."""
    if not are_kept(code):
        yield
        return
    before, arrives = code.let(code[WHAT][slot]), code.let(arrives)
    yield
    with code.when((code[WHAT][slot] != before) | arrives):
        _relist(code, slot, before, code[WHAT][slot])


@contextmanager
def copying(code: CodeGen, source: Value, target: Value, copy: bool) -> Iterator[None]:
    """Goes round a move. For a `copy`, Ludii moves the piece, and then puts another in its place."""
    if not copy or not are_kept(code):
        yield
        return
    what = code.let(code[WHAT][source])
    _relist(code, source, what * ((count_in(code, source) == 1) & (source != target)), 0)
    yield
    owned_list.enter(code, what, source, 0)


def fills_gaps(setup: Setup) -> bool:
    """Whether Ludii drops just one entry of a flat site, and puts the last arrival in its place."""
    return {*setup.slots, *setup.named_kinds, *[SiteKind.Cell] * len(setup.hands)} in (
        {SiteKind.Cell},
        {SiteKind.Vertex},
    )


def _relist(code: CodeGen, slot: Value, before: Value, after: Int) -> None:
    if code.uses(_LATER):
        _relink(code, slot, before, after)
        return
    (owned_list.strike_once if fills_gaps(code.setup) else owned_list.strike)(code, before, slot)
    owned_list.enter(code, as_value(after), slot, 0)


@subroutine(CodeStage.MACHINE)
def _relink(code: CodeGen, slot: Value, before: Value, after: Value) -> None:
    setup, later, earlier = code.setup, code[_LATER], code[_EARLIER]

    def unlink(node: Value) -> None:
        later[earlier[node]] = later[node]
        earlier[later[node]] = earlier[node]

    def link(node: Value, behind: Value) -> None:
        later[node], earlier[node] = later[behind], behind
        earlier[later[node]] = later[behind] = node

    with code.when(before):
        if fills_gaps(setup):
            last = code.let(earlier[setup.wall + before])
            with code.when(last != slot):
                unlink(last)
                link(last, slot)
        unlink(slot)
    with code.when(after):
        link(slot, code.let(earlier[setup.wall + after]))
