"""Numbering the moves of a player's pieces: a piece is drawn first, and only its moves are looked at."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine import ir
from engine.ir import Compiler
from engine.machine import Candidates, NumberList, Sink
from engine.machine.core import stacks
from engine.machine.sites import NumberedBits, piece_lists
from engine.machine.state.fields import COUNT, WHAT
from engine.optimiser.masks import MaskCache, can_mask
from engine.optimiser.numbered_paths import passable
from engine.optimiser.numbering import NO_CANDIDATES, Numbering, concatenated, number
from engine.optimiser.parallel_pieces import ParallelPieces, PieceGroup, is_plain, piece_groups
from engine.optimiser.shapes import descendants
from engine.wasm import Row, Value, as_value

_MOST_CANDIDATES = 512
"""For one piece. Beyond this, too many tries would miss."""
_MOST_GROUPS = 10
_SLOT_BITS = 16


@number.register
def _pieces(loop: ir.ForPieces, numbering: Numbering) -> Candidates | None:
    found = _of_game_in_play(loop, numbering)
    return (
        replace(found, count=found.count * ~numbering.code.over) if found and numbering.may_be_over else found
    )


def _of_game_in_play(loop: ir.ForPieces, numbering: Numbering) -> Candidates | None:
    code = numbering.code
    if loop.order is not ir.Order.BY_SITE:
        return None
    groups = piece_groups(code, loop)
    if parallel := ParallelPieces.of(code, groups):
        return concatenated(code, [candidates for _, candidates in parallel.open()])
    inner = Numbering(code, at_each_try=True, may_be_over=numbering.may_be_over)
    found = _widths(loop, inner)
    widths = {rule: width for rule, width in found.items() if width is not None and width <= _MOST_CANDIDATES}
    if len(widths) < len(found):
        # Such pieces are often rare, as flying kings are.
        if numbering.give_up is None or not groups:
            return None
        for group in groups:
            if group.rule not in widths:
                numbering.give_up.go_unless(group.sites(code).is_empty())
        return _of_game_in_play(
            replace(loop, rules=tuple(rule if rule in widths else None for rule in loop.rules)), numbering
        )
    if not any(widths.values()):
        return NO_CANDIDATES
    inner = replace(inner, masks=_masks_of_slides(code, loop))
    if 0 < len(groups) <= _MOST_GROUPS and max(widths.values()) > 2 * min(widths.values()):
        return _by_group(loop, inner, groups, widths)
    return _by_piece(loop, inner, max(widths.values()))


def _widths(loop: ir.ForPieces, numbering: Numbering) -> dict[ir.Moves, int | None]:
    code, widths = numbering.code, dict[ir.Moves, int | None]()
    with code.rehearsal(), loop.each(code, loop.player(code)) as piece:
        loop.by_rule(code, piece, lambda rule: widths.update({rule: numbering.width(rule)}))
    return widths


def _masks_of_slides(code: Compiler, loop: ir.ForPieces) -> MaskCache:
    masks = MaskCache(code)
    for part in descendants(loop) if can_mask(code) and loop.of_mover else ():
        if isinstance(part, ir.Slides):
            passable(part, masks, ends_early=True)
    return masks


def _by_group(
    loop: ir.ForPieces, numbering: Numbering, groups: Sequence[PieceGroup], widths: Mapping[ir.Moves, int]
) -> Candidates:
    """Each kind of piece gets only as many numbers as it needs."""
    code = numbering.code

    def numbered(group: PieceGroup, width: int) -> Candidates:
        sites = NumberedBits(group.sites(code))

        def offer(index: Value, sink: Sink) -> None:
            with loop.guard(), code.bind(from_=sites[code.let(index // width)], level=0):
                numbering.try_number(group.rule, code.let(index % width), sink)

        return Candidates(sites.length * width, offer)

    return concatenated(code, [numbered(group, widths[group.rule]) for group in groups if widths[group.rule]])


def _by_piece(loop: ir.ForPieces, numbering: Numbering, width: int) -> Candidates:
    code, setup, player = numbering.code, numbering.code.setup, loop.player(numbering.code)
    has_levels = setup.stacks and not code.constant_of(loop.only_top)
    if is_plain(loop) and not (setup.stacks or setup.other_kinds or numbering.may_be_over):
        pieces = piece_lists.owned_sites(code, player)
    else:
        pieces = _listed(code, loop, player, has_levels)
    with code.rehearsal(), loop.each(code, player) as any_piece:
        slots = any_piece.slot.low, any_piece.slot.high

    def offer(index: Value, sink: Sink) -> None:
        entry, choice = code.let(pieces[index // width]), code.let(index % width)
        slot = code.let(entry & (1 << _SLOT_BITS) - 1 if has_levels else entry).assume(*slots)
        what, level = code[WHAT][slot], code[COUNT][slot] - 1 if setup.stacks else as_value(0)
        if has_levels:
            level = code.let(entry >> _SLOT_BITS)
            what = code[stacks.POOLED[WHAT]][stacks.node_at(code, slot, level)]
        piece = ir.Placed(code.let(what), slot, code.let(level).assume(0, level.high))
        with loop.acting(code, player):
            loop.by_rule(code, piece, lambda rule: numbering.try_number(rule, choice, sink))

    return Candidates(pieces.length * width, offer)


def _listed(code: Compiler, loop: ir.ForPieces, player: Value, has_levels: bool) -> Row:
    """The slot of each piece, with its level in the higher bits."""
    pieces = NumberList(code) if has_levels else NumberList(code, code.setup.nowhere)
    with loop.each(code, player) as piece:
        pieces.append(piece.slot | piece.level << _SLOT_BITS if has_levels else piece.slot)
    return pieces.row
