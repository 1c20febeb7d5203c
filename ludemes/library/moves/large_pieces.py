"""What adding and moving mean for a piece that covers several cells: a move for each pose that fits."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine import ir
from engine.machine import OFF, MoveDraft, Sink, Sites, SiteSet
from engine.machine.pieces.actions import add_piece
from engine.machine.pieces.large_pieces import footprint, footprint_at, move_large_piece, poses
from engine.wasm import Emit, Row, Value
from ludemes.library.code import Code

_PIECE, _SITE, _POSE, _ONLY_POSE = "large piece", "its site", "its pose", "its only pose"


def by_size(code: Code, what: Callable[[], Value], small: ir.Moves, large: ir.Moves) -> ir.Moves:
    if not code.setup.has_large_pieces:
        return small
    return ir.Branch(ir.Primitive("is large", lambda: poses(code, what())), large, small)


def large_adds(code: Code, piece: ir.Expr, sites: ir.Region, only_pose: ir.Expr, check: Emit) -> ir.Moves:
    """Every cell that it would cover must be empty. With `only_pose` `OFF`, all poses are tried."""
    view = code.on()

    def is_large() -> Value:
        count = code.let(poses(code, code.register(_PIECE)))
        with code.when(count):
            check()
        return count != 0

    def add(sink: Sink) -> None:
        site, pose, wanted = map(code.register, (_SITE, _POSE, _ONLY_POSE))
        what = code.register(_PIECE).assume(0, len(code.setup.pieces) - 1)
        with code.when((wanted == OFF) | (wanted == pose)):
            with code.when(_fits(code, footprint(code, what, site, pose), view.is_empty)):
                sink(MoveDraft(lambda: add_piece(code, view.slot(site), what, 1, pose), site, site))

    each_pose = ir.Primitive(
        "poses", lambda: ir.Span(code, code.let(0), code.let(poses(code, code.register(_PIECE))))
    )
    moves = ir.ForSites(
        ir.ForNumbers(ir.Generate("add a large piece", add, most=1), (_POSE,), each_pose), (_SITE,), sites
    )
    return ir.Let(
        ir.When(ir.Let(moves, {_ONLY_POSE: only_pose}), ir.Primitive("is large", is_large)), {_PIECE: piece}
    )


def offer_large_move(code: Code, origin: Value, targets: Sites, effect: Emit, sink: Sink) -> None:
    """Every cell that it would cover must be a target, or one that it covers now."""
    view, starts = code.on(), SiteSet(code)
    what, old_pose = code.let(view.what(origin)), code.let(view.state(origin))
    starts.add_all(targets)
    with footprint_at(code, origin).each() as cell, code.when(cell != origin):
        starts.add(cell)
    with starts.each() as target, code.range(poses(code, what)) as pose:
        with code.when((target != origin) | (pose != old_pose)):
            cells = footprint(code, what, target, pose)
            with code.when(_fits(code, cells, lambda cell: starts.contains(cell) | (cell == origin))):
                move = partial(move_large_piece, code, view.slot(origin), view.slot(target), pose)
                sink(MoveDraft(move, origin, target).preceded_by(effect))


def _fits(code: Code, cells: Row, allowed: Callable[[Value], Value]) -> Value:
    fits = code.flag(0)
    with code.block() as blocked:
        with cells.each() as cell:
            blocked.go_unless(allowed(cell))
        fits.set(cells.length != 0)
    return fits
