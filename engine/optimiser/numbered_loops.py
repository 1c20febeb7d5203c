"""Numbering loops over sites and numbers: an item is drawn first, and only that one is looked at."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from engine import ir
from engine.ir import Compiler, Effects
from engine.machine import OFF, Candidates, Sink, Sites, legal
from engine.machine.play.moves import exists
from engine.machine.sites import BitSites, EmptySites, NumberedBits
from engine.machine.sites.general import Test
from engine.optimiser.numbering import Numbering, number
from engine.optimiser.shapes import most_moves, wrapped, wrappers
from engine.wasm import I32, TRUE, Row, Value

_MOST_EACH = 32
"""With more ways to try for each item, a draw would mostly miss."""
_FEW_SITES, _SHORT_CODE = 16, 200
_Items = Row | NumberedBits | ir.Span


@number.register
def _numbers(loop: ir.ForNumbers, numbering: Numbering) -> Candidates | None:
    return _by_item(loop, numbering, loop.items(numbering.code))


@number.register
def _sites(loop: ir.ForSites, numbering: Numbering) -> Candidates | None:
    code = numbering.code
    if not numbering.at_each_try and (pairs := code.attempted(partial(_pairs, code, loop))):
        return pairs
    sites = loop.items(code)
    loose, belongs = sites.loosened()
    if numbering.at_each_try and not _is_quick(loose):
        return None
    items = loose.numbered()
    if loose is sites and isinstance(items, Row) and not numbering.at_each_try:
        items = code.attempted(partial(_sifted, code, loop, items)) or items
    return _by_item(loop, numbering, items, belongs)


def _is_quick(sites: Sites) -> bool:
    """Whether it is worth numbering again at every try."""
    return isinstance(sites, EmptySites | BitSites) or sites.most <= _MOST_EACH


def _by_item(
    loop: ir.Loop, numbering: Numbering, items: _Items, belongs: Test = lambda _: TRUE
) -> Candidates | None:
    """Every item gets as many numbers as any could need."""
    code, inner = numbering.code, replace(numbering, at_each_try=True, give_up=None)
    with code.rehearsal(), loop.at(code, items[code.variable(0, low=0)]):
        width = inner.width(loop.body)
    if not width or width > _MOST_EACH:
        return None

    def offer(index: Value, sink: Sink) -> None:
        item = code.let(items[code.variable(index // width, low=0)])
        with code.when(belongs(item)), loop.at(code, item):
            inner.try_number(loop.body, code.let(index % width), sink)

    return Candidates(items.length * width, offer)


def _sifted(code: Compiler, loop: ir.ForSites, sites: Row) -> Row | None:
    """Among a few sites, a rule's simple test costs less to make on all, with no branch, than to miss on."""
    scopes = [wrapper for wrapper in wrappers(loop.body)[0] if isinstance(wrapper, ir.Scope)]
    last = scopes.pop() if scopes else None
    if not isinstance(last, ir.When) or last.test.source is None or sites.length.high > _FEW_SITES:
        return None
    kept = code.scratch(I32, _FEW_SITES, (sites.items.low, sites.items.high))
    count = code.variable(0, 0, sites.length.high)
    with sites.each() as site, loop.at(code, site), ExitStack() as entered:
        for scope in scopes:
            entered.enter_context(scope.enter(code))
        kept[count] = site
        count.add(last.test(code))
    is_cheap = len(code.body) <= _SHORT_CODE and Effects.CHANCE not in loop.body.effects
    return Row(kept, code.let(count)) if is_cheap else None


def _pairs(code: Compiler, loop: ir.ForSites) -> Candidates | None:
    """For one move to each of some sites that are the same from every origin."""
    around, inner = wrappers(loop.body)
    if not isinstance(inner, ir.ForSites) or most_moves(inner.body) != 1:
        return None
    unread = _registers_unread(code, loop, around, inner.items)
    if unread is None or Effects.CHANCE in loop.body.effects:
        return None

    def is_usable(origin: Value) -> Value:
        with loop.at(code, origin):
            return exists(code, partial(wrapped(around, ir.offer("any", legal.pass_move)), code))

    origins = loop.items(code).where(is_usable).listed()
    count, length = code.let(origins.length), code.variable(0, low=0)
    # With no origin the targets are never worked out, and they might fail if they were.
    with code.when(count != 0), code.bind(**unread):
        targets = inner.items(code).numbered()
        length.set(targets.length)

    def offer(index: Value, sink: Sink) -> None:
        divisor = count.assume(1, count.high)
        origin, target = code.let(origins[index % divisor]), code.let(targets[code.let(index // divisor)])
        at_target = ir.AtSite(inner.body, ir.formula("target", lambda: target), inner.names)
        with loop.at(code, origin):
            wrapped(around, at_target)(code, sink)

    return Candidates(count * code.let(length).assume(0, targets.length.high), offer)


def _registers_unread(
    code: Compiler, loop: ir.ForSites, around: list[ir.Scope | ir.Amend], targets: ir.Region
) -> Mapping[str, int] | None:
    """Those that are set on the way to the targets, if their code reads none. A false alarm only forgoes the pass."""
    outer = code.registers
    with code.rehearsal(), loop.at(code, code.variable()), ExitStack() as entered:
        for scope in around:
            if isinstance(scope, ir.Scope):
                entered.enter_context(scope.enter(code))
        fresh = {name: value for name, value in code.registers.items() if value is not outer.get(name)}
        with code.aside() as written, targets(code).each() as site:
            code.let(site + 1)
    varying = {name: value.code for name, value in fresh.items() if value.constant is None}
    if any(read in written for read in varying.values()):
        return None
    return {name: OFF if name in varying else value.low for name, value in fresh.items()}
