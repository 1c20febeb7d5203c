"""Quicker ways to size, count, join and enclose groups."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from engine import ir
from engine.board import Direction
from engine.ir import Compiler, Effects
from engine.machine import Flood, bitboards
from engine.machine.geometry.flood import PaddedSteps
from engine.optimiser.bit_groups import BitGroups
from engine.optimiser.chains import Chains
from engine.optimiser.enclosures import Enclosures
from engine.optimiser.liberties import each_without_liberties
from engine.optimiser.masks import mask_of
from engine.optimiser.rim_search import RimSearch
from engine.wasm import TRUE, Row, Value

_Each: TypeAlias = ir.Node[[], AbstractContextManager[Value]]


def size_on_bitboards(code: Compiler, sizes: ir.GroupSizes) -> _Each | None:
    view, direction = sizes.linkage.view, sizes.linkage.direction
    if direction is None or sizes.firsts or view.kind is not code.setup.board.kind:
        return None
    starts, joins = (mask_of(code, test, [sizes.name]) for test in (sizes.starts, sizes.joins))
    if starts is None or joins is None or (groups := BitGroups.of(view, direction)) is None:
        return None

    def each() -> AbstractContextManager[Value]:
        members = joins(bitboards.whole_board(view)).settled()
        starting = members if sizes.starts is sizes.joins else starts(members.possible).settled()
        return groups.each_size(members, starting)

    return ir.Primitive("group sizes, on bitboards", each)


def stop_counting(code: Compiler, compare: ir.Compare) -> ir.Compare:
    """Counts only as far as it takes to compare a count with a constant."""

    def limited(count: ir.Expr, other: ir.Expr) -> ir.Expr:
        if not isinstance(count, ir.GroupCount | ir.Liberties) or (limit := code.constant_of(other)) is None:
            return count
        enough = min(limit, code.setup.nowhere) + 1
        if isinstance(count, ir.Liberties):
            is_plain = count.check is not None and count.linkage.direction is not None
            return (
                ir.Primitive("enough liberties", partial(_liberties, code, count, enough))
                if is_plain
                else count
            )
        # A test with no mask might draw on chance, or fail, at a later site.
        return (
            replace(count, enough=enough) if mask_of(code, count.sizes.joins, [count.sizes.name]) else count
        )

    left, right = limited(compare.left, compare.right), limited(compare.right, compare.left)
    return (
        compare
        if (left, right) == (compare.left, compare.right)
        else replace(compare, left=left, right=right)
    )


def _liberties(code: Compiler, count: ir.Liberties, enough: int) -> Value:
    view, origin = count.linkage.view, code.let(count.origin(code))
    reached, what, liberties = Flood(view), code.let(view.what(origin)), code.variable(0, 0, view.size)
    assert count.check is not None
    count.check(origin)
    with code.when(view.on_board(origin) & (what != 0)), code.block() as done:
        reached.add(view.narrow(origin))
        with reached.each() as site, code.when(view.what(site) != 0):
            with count.linkage.neighbours(site).each() as neighbour:
                held = code.let(view.what(neighbour))
                liberties.add(~held & ~reached.has(neighbour))
                reached.add(neighbour, when=~held | (held == what))
            done.go_if(liberties >= enough)
    return code.let(liberties)


def mark_chains(code: Compiler, joins: ir.Joins) -> ir.Expr | None:
    """Where pieces travel, chains soon break, and the marks would cost more than they save."""
    view, direction, targets = joins.linkage.view, joins.linkage.direction, joins.targets
    if direction is None or targets.changing or code.effects & (Effects.FAKES_PIECE | Effects.TRAVEL):
        return None
    owners, bits, size = max(piece.owner for piece in code.setup.pieces), list(targets.fixed_bits), view.size
    chains = Chains.of(view, direction, bits[size : size * (owners + 1)] if bits[size:] else bits * owners)
    if chains is None:
        return None

    def answer() -> Value:
        joined = code.flag(chains.regions_at(code, joins.origin, joins.owner).bit_count() >= joins.needed)
        with code.when(joined), code.when(~chains.are_exact(code)):
            joined.set(joins.write(code))
        return code.let(joined)

    return ir.Primitive("chain marks", answer)


def share_liberties(code: Compiler, enclosed: ir.Enclosed) -> ir.Node[[], AbstractContextManager[Row]] | None:
    """A test that has a mask reads nothing but the site, so it may be made in any order."""
    view, direction = enclosed.linkage.view, enclosed.linkage.direction
    if direction is None or enclosed.vet or code.constant_of(enclosed.spare) != 0:
        return None
    if not mask_of(code, enclosed.prey, ["between"]) or not (
        steps := view.derived(PaddedSteps.of, direction)
    ):
        return None

    def is_prey(site: Value) -> Value:
        return ir.holds_at(code, enclosed.prey, site, "between")

    return ir.Primitive(
        "without liberties", partial(each_without_liberties, view, steps, enclosed.origin, is_prey)
    )


def rule_out_pockets(code: Compiler, pockets: ir.Pockets) -> _Each | None:
    view, wall = pockets.view, pockets.wall
    if wall is None:
        return None
    enclosures = None if Effects.FAKES_PIECE in code.effects else Enclosures.of(view)
    near = view.site_rows("with neighbours", lambda at: (at, *view.board.steps(at, Direction.Orthogonal)))

    @contextmanager
    def each() -> Iterator[Value]:
        with code.when(TRUE if enclosures is None else enclosures.may_exist(code, wall)):
            escapes = RimSearch(view, wall)
            with pockets.write(code) as inside, code.block() as open_:
                with near[inside].each() as site, code.when(view.what(site) != wall):
                    open_.go_if(escapes(site))
                yield inside

    return ir.Primitive("pockets with no way out", each)
