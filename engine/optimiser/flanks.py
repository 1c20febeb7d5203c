"""Finding flanked runs on bitboards."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import AbstractContextManager

from engine import ir
from engine.ir import Compiler
from engine.machine import OFF, bitboards
from engine.machine.sites.bitboards import Mask
from engine.optimiser.closed_rays import ClosedRays
from engine.optimiser.masks import mask_of, names_site
from engine.optimiser.shifts import Runs
from engine.wasm import Bits, Row, Value, as_value

_SHORT_RUN = 2
"""Runs up to this length are quicker to follow than to pick out."""


class FlankedOnClosedRays(ir.Flanked):
    closed: ClosedRays
    sides: tuple[Mask, Mask]

    def each_ray(self, code: Compiler, origin: Value) -> AbstractContextManager[Row]:
        prey, hunters = (side(bitboards.whole_board(self.view)) for side in self.sides)
        return self.closed.each(origin, prey, hunters, _edge_closes(code, self))


def pick_closed_rays(code: Compiler, flanked: ir.Flanked) -> ir.Moves | None:
    sides = _sides(code, flanked) if _longest(code, flanked) > _SHORT_RUN else None
    closed = None if sides is None else ClosedRays.of(flanked.view, flanked.direction)
    return None if closed is None else flanked.recast(FlankedOnClosedRays, closed=closed, sides=sides)


def flanking_origins(code: Compiler, flanked: ir.Flanked, registers: Collection[str]) -> Mask | None:
    """Includes every site from which it takes anything, where one of these registers gives the site."""
    if flanked.bounds.effects or not names_site(flanked.origin, registers):
        return None
    sides, runs = _sides(code, flanked), Runs.of(flanked.view, flanked.direction)
    if sides is None or runs is None:
        return None
    most, board = _longest(code, flanked), bitboards.whole_board(flanked.view)

    def mask(among: int) -> Bits:
        on_board = Bits.fixed(code, board)
        prey, hunters = (side(board) & on_board for side in sides)
        at_edge = on_board.only_if(_edge_closes(code, flanked) & (most != 1))
        return runs.closed_from(prey, hunters, most) | Bits.fixed(code, among & ~board) | at_edge

    return mask


def _longest(code: Compiler, flanked: ir.Flanked) -> int:
    with code.rehearsal():
        return flanked.bounds(code)[1].high


def _sides(code: Compiler, flanked: ir.Flanked) -> tuple[Mask, Mask] | None:
    """The prey and the hunters, where each is told by what a site holds."""
    if flanked.view.kind is not code.setup.board.kind or not bitboards.covers(flanked.view):
        return None
    prey, hunters = mask_of(code, flanked.prey, ["between"]), mask_of(code, flanked.hunter, ["to"])
    return None if prey is None or hunters is None else (prey, hunters)


def _edge_closes(code: Compiler, flanked: ir.Flanked) -> Value:
    return ir.holds_at(code, flanked.hunter, as_value(OFF), "to")
