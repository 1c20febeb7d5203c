"""Sites near other sites, from tables and shifts of bitboards."""

from __future__ import annotations

from collections.abc import Iterator

from engine import ir
from engine.ir import Compiler
from engine.machine import OneSite, Sites, bitboards
from engine.machine.sites import BitSites, FilteredSites
from engine.optimiser.masks import mask_of
from engine.optimiser.shifts import Neighbours, NeighbourTable
from engine.wasm import Bits


def expand_bitboard(code: Compiler, expanded: ir.Expanded) -> ir.Region | None:
    view, direction, board = expanded.view, expanded.direction, bitboards.whole_board(expanded.view)

    def sites() -> Sites:
        near = NeighbourTable.of(view, direction, lambda site: view.board.steps(site, direction))
        bits = expanded.core.bits()
        if astray := bits.possible & ~board:
            with (bits & Bits.fixed(code, astray)).each() as site:
                expanded.check(site)
        bits = bits.variable(bits.possible | board)
        with code.range(expanded.steps):
            bits.set(bits | near.around(view, BitSites(code, bits)))
        return BitSites(code, bits)

    fits = expanded.core.has_bits and bitboards.covers(view)
    return ir.Primitive("expanded bitboard", sites) if fits else None


def settle_centre(code: Compiler, around: ir.Around) -> ir.Region | None:
    """The centre is gone through twice, so a filter is better made once."""
    if not isinstance(around.centre, FilteredSites) or around.centre.has_bits:
        return None
    return ir.Primitive(
        "settle the centre", lambda: around.recast(ir.Around, centre=around.centre.frozen())(code)
    )


def surround_bitboard(code: Compiler, around: ir.Around) -> ir.Region | None:
    view, centre, steps, test = around.view, around.centre, around.distance.constant, around.test
    alone = isinstance(centre, OneSite) and around.with_centre is None
    if steps is None or not bitboards.covers(view) or not (alone or centre.has_bits):
        return None
    mask = None if test is None else mask_of(code, test, ["to"])
    if test is not None and mask is None:
        return None

    def neighbours(site: int) -> set[int]:
        rays = view.board.radials(site, around.direction)
        return {ray[steps - 1] for ray in rays if 0 < steps <= len(ray)} - {site}

    def sites() -> Sites:
        near = NeighbourTable.of(view, ("around", around.direction, steps), neighbours)
        if alone and isinstance(centre, OneSite):
            ring = Neighbours(view, near, centre.site)
            return (
                ring if test is None else ring.where(lambda site: ir.holds_at(code, test, site, "to"), mask)
            )
        found = near.around(view, centre)
        if mask is not None:
            found &= mask(found.possible)
        if around.with_centre is not None:
            found |= centre.bits().only_if(around.with_centre(code))
        return BitSites(code, found)

    return ir.Primitive("around, on a bitboard", sites)


def tabulate_lines(code: Compiler, along: ir.Along) -> ir.Region | None:
    """Where nothing in the position bears on the answer for a site."""
    view, origin, directions, distance = along.view, along.origins, along.directions, along.distance.constant
    if not isinstance(origin, OneSite) or directions is None or distance is None:
        return None
    if along.stops or not bitboards.covers(view):
        return None
    itself = 0 if along.with_origins is None else code.constant_of(along.with_origins)
    if itself is None or (itself and origin.site.high >= view.size):
        return None

    def seen_from(site: int) -> Iterator[int]:
        yield from [site] * itself
        for direction in directions:
            for ray in view.board.radials(site, direction):
                yield from ray[: max(distance, 0)]

    def sites() -> Sites:
        along.check(origin.site)
        return Neighbours(
            view, NeighbourTable.of(view, ("lines", directions, distance, itself), seen_from), origin.site
        )

    return ir.Primitive("table of lines", sites)
