"""Counting and visiting pieces by the lists of each player's sites."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from engine import ir
from engine.ir import Compiler
from engine.machine import Trait
from engine.machine.sites import piece_lists
from engine.wasm import Value


def count_by_list(code: Compiler, count: ir.PieceCount) -> ir.Expr | None:
    def answer() -> Value:
        player = code.let(count.owner(code))
        is_real = (player - 1).indexes(code.setup.players)
        return code.pick(
            is_real, lambda: piece_lists.owned_sites(code, player).length, partial(count.write, code)
        )

    return None if code.setup.other_kinds else ir.Primitive("length of the piece list", answer)


def visit_by_list(code: Compiler, _: ir.OccupiedSites) -> ir.Node[[], AbstractContextManager[Value]] | None:
    setup = code.setup

    @contextmanager
    def each() -> Iterator[Value]:
        with code.range(setup.shared, 1) as player, piece_lists.owned_sites(code, player).each() as site:
            yield site

    all_owned = all(1 <= piece.owner <= setup.players for piece in setup.pieces[1:])
    are_listed = all_owned and Trait.COUNTS not in setup.traits and not setup.has_large_pieces
    return ir.Primitive("piece lists", each) if are_listed else None
