"""Telling whether any move ends on a site, without finding them all."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.ir import Compiler
from engine.machine import Sink, bitboards
from engine.optimiser.attack_masks import AttackTable
from engine.optimiser.parallel_pieces import is_plain
from engine.optimiser.shapes import wrappers
from engine.wasm import Value


def find_some_onto(code: Compiler, onto: ir.SomeOnto) -> ir.Moves | None:
    moves, site = onto.body, ir.formula("the site", lambda: onto.site)
    aimed = partial(ir.SomeOnto, site=onto.site)
    match moves:
        case ir.Amend():
            return find_some_onto(code, aimed(moves.body)) or aimed(moves.body)
        case ir.Concat() | ir.Branch() | ir.Scope():
            return moves.mapped(aimed)
        case ir.ForTargets():
            return ir.When(ir.AtSite(moves.body, site, moves.names), ir.Within(site, moves.items))
        case ir.ForSites() if isinstance(targets := wrappers(moves.body)[1], ir.ForTargets):
            return ir.when(ir.Within(site, targets.among) if targets.among else None, moves.mapped(aimed))
        case ir.Allowed() if is_bound_to_hold(code, moves.test):
            return find_some_onto(code, aimed(moves.body)) or aimed(moves.body)
        case ir.Allowed():
            return ir.Generate("some allowed move onto the site", partial(_allowed, code, moves, onto.site))
        case ir.ForPieces() if is_plain(moves) and _is_flat(code):
            return ir.Generate("attack masks", partial(_of_pieces, code, moves, onto.site))
    return None


def is_bound_to_hold(code: Compiler, test: ir.Expr) -> bool:
    """While a threat is being looked for there are no others, which settles many a test."""
    return ir.THREATENED in code.registers and code.constant_of(test) == 1


def _is_flat(code: Compiler) -> bool:
    return not (code.setup.stacks or code.setup.other_kinds) and bitboards.covers(code.on())


def _allowed(code: Compiler, allowed: ir.Allowed, site: Value, sink: Sink) -> None:
    onto = ir.SomeOnto(allowed.body, site)
    with code.block() as missed:
        with code.block() as possible:
            onto(code, lambda _: possible.go())
            missed.go()
        allowed.offer_allowed(code, partial(onto.write, code), sink)


def _of_pieces(code: Compiler, loop: ir.ForPieces, site: Value, sink: Sink) -> None:
    view, attacks = code.on(), AttackTable(code, loop.rules)
    with code.when(~code.over & view.on_board(site)), attacks.each_origin(site) as origin:
        piece = ir.Placed(view.what(origin), origin, code.let(0))
        loop.by_rule(code, piece, lambda rule: ir.SomeOnto(rule, site)(code, sink))
