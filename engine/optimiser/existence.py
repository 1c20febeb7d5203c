"""Telling whether there is any move, without finding them all."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.ir import Compiler, Effects
from engine.machine import Sink, legal
from engine.machine.sites import piece_lists
from engine.optimiser.masks import MaskCache, can_mask
from engine.optimiser.numbered_paths import passable
from engine.optimiser.numbering import Numbering
from engine.optimiser.parallel_pieces import ParallelPieces, piece_groups
from engine.optimiser.ray_masks import first_sites
from engine.optimiser.short_moves import OpenMoves, Short, ShortHops, report_if
from engine.wasm import FALSE


def find_some(code: Compiler, some: ir.Some) -> ir.Moves:
    moves = some.body.improved(code) if isinstance(some.body, ir.Hops) else some.body
    match moves:
        case ir.Amend() | ir.Greatest() | ir.Frozen():
            return find_some(code, ir.Some(moves.body))
        case ir.First():  # The last resort is the likeliest to have a move.
            return ir.Concat(moves.moves[::-1]).mapped(ir.Some)
        case ir.ForPieces() if parallel := ParallelPieces.of(code, piece_groups(code, moves)):
            return ir.Generate(
                "some move of all pieces at once", partial(_of_all_pieces, code, moves, parallel)
            )
        case ir.Concat() | ir.Branch() | ir.Scope() | ir.ForPieces() | ir.Lending():
            return moves.mapped(ir.Some)
        case ir.After(or_passes=True):
            return ir.offer("a pass at least", legal.pass_move)
        case ir.Allowed():
            return ir.Generate("some allowed move", partial(_allowed, code, moves))
        case ir.ShortMoves() | ShortHops():
            return ir.Generate(f"some {moves.label}", partial(_short, code, moves))
        case ir.Slides() if can_mask(code) and moves.can_end is None:
            return ir.Generate("some slide", partial(_slide, code, moves))
    return moves


def _of_all_pieces(code: Compiler, loop: ir.ForPieces, parallel: ParallelPieces, sink: Sink) -> None:
    with loop.guard(), code.when(~code.over):
        for found, candidates in parallel.open():
            found.offer_some(candidates, sink)


def _allowed(code: Compiler, allowed: ir.Allowed, sink: Sink) -> None:
    """Moves are tried as they come, since the first will usually do."""
    with code.aside() as numbering, code.noting_fields() as involved:
        found = code.attempted(partial(Numbering(code, may_be_over=True), allowed))
    if found is None:
        allowed(code, sink)
        return
    # The lists know nothing of a faked piece.
    are_stale = FALSE
    if Effects.FAKES_PIECE in code.effects and not involved.isdisjoint(piece_lists.FIELDS):
        are_stale = code.let(code.passing(ir.THREATENED) != 0)
    with code.when(~are_stale):
        code.emit(bytes(numbering))
        with code.range(found.count) as index:
            found.offer(index, sink)
    if are_stale.high:
        with code.otherwise():
            allowed(code, sink)


def _short(code: Compiler, moves: Short, sink: Sink) -> None:
    if lone := OpenMoves.of_lone_piece(code, moves):
        lone.offer_some(lone.candidates(), sink)
    else:
        moves(code, sink)


def _slide(code: Compiler, slides: ir.Slides, sink: Sink) -> None:
    """A slide that may be one site long exists only if such a one does."""
    with code.rehearsal():
        least, most = slides.bounds(code)

    def first_steps() -> bool | None:
        masks = MaskCache(code)
        ends = passable(slides, masks)
        if slides.stops is not None:
            ends |= masks.where(slides.stops, "to")
        origin, directions = slides.start(code)
        if ends.exact:
            report_if(code, ~(first_sites(directions, origin) & ends.surely).is_empty(), sink)
        return ends.exact or None

    if not (least.high <= 1 <= most.low and code.attempted(first_steps)):
        slides(code, sink)
