"""Leaving out trials and lists that can make no difference."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.ir import Compiler
from engine.machine import MoveDraft, Sink
from engine.machine.play.moves import inline
from engine.optimiser.attacks import is_bound_to_hold
from engine.optimiser.shapes import is_direct, most_moves


def skip_certain_test(code: Compiler, allowed: ir.Allowed) -> ir.Moves | None:
    return ir.Concat((allowed.body,)) if is_bound_to_hold(code, allowed.test) else None


def thaw(code: Compiler, frozen: ir.Frozen) -> ir.Moves | None:
    return None if frozen.shows else ir.Concat((frozen.body,))


def join_in_line(code: Compiler, product: ir.Product) -> ir.Moves | None:
    """With at most one first move, the second are still worked out only once, so no list is needed."""
    if most_moves(product.first) != 1 or not (is_direct(product.first) and is_direct(product.second)):
        return None

    def join(sink: Sink) -> None:
        outer = code.registers

        def with_first(first: MoveDraft) -> None:
            own = code.registers

            def carry_out(second: MoveDraft) -> None:
                with code.with_registers(own):
                    inline(first)
                inline(second)

            with code.with_registers(outer):
                product.second(code, lambda second: sink(first.remade(partial(carry_out, second))))

        product.first(code, with_first)

    return ir.Generate("product in line", join)
