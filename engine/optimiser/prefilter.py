"""Ruling out, all at once, sites at which a loop finds no move. Those that are left must still be tried."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from engine import ir
from engine.ir import Compiler, Effects
from engine.machine import Sites, SiteSet
from engine.machine.history.visited_sites import VISITED
from engine.machine.sites import BitSites
from engine.machine.sites.bitboards import Mask
from engine.optimiser.flanks import flanking_origins
from engine.optimiser.masks import all_of, any_of, mask_of


def prefilter(code: Compiler, loop: ir.ForSites) -> ir.ForSites | None:
    mask = _mask(code, loop.body, loop.names)
    if mask is None:
        return None

    def likely() -> Sites:
        sites = loop.items(code)
        if isinstance(sites, SiteSet) or not sites.is_worth_scanning:  # A set that is built is seldom large.
            return sites
        bits = sites.bits()
        return BitSites(code, bits & mask(bits.possible))

    return replace(loop, items=ir.Primitive("prefilter", likely, loop.items.effects))


def _mask(code: Compiler, node: ir.Moves | ir.Expr, registers: Collection[str]) -> Mask | None:
    """At least the sites at which it has a move, or holds, when these registers name them."""
    match node:
        case ir.Flanked():
            return flanking_origins(code, node, registers)
        case ir.Amend() | ir.Joined() | ir.Some():
            return _mask(code, node.body, registers)
        case ir.Concat():
            return any_of([_mask(code, part, registers) for part in node.moves])
        case ir.When():
            return _leading(code, (node.test, node.body), registers)
        case ir.HasMove() if not code.uses(VISITED):  # Asking changes which sites count as visited.
            return _mask(code, node.moves, registers)
        case ir.All():
            return _leading(code, node.tests, registers)
        case ir.Moves():
            return None
    return mask_of(code, node, registers)


def _leading(code: Compiler, parts: Iterable[ir.Moves | ir.Expr], registers: Collection[str]) -> Mask | None:
    """Of parts that must all pass. A site cannot be skipped past one that may use up chance or meet a fault."""
    masks = []
    for part in parts:
        if (mask := _mask(code, part, registers)) is not None:
            masks.append(mask)
        elif part.effects & ~Effects.REGISTERS:
            break
    return all_of(masks)
