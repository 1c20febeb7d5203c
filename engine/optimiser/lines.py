"""Finding lines of a short, fixed length with no loop along them."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.ir import Compiler, Effects
from engine.machine import CodeGen
from engine.machine.geometry.lines import each_padded_line, halves
from engine.machine.pieces import level_bits
from engine.machine.state.fields import WHAT
from engine.optimiser.line_bits import LineBits
from engine.wasm import TRUE, Value, as_value, choose

_SHORT = range(2, 8)


def _is_short(line: ir.InLine) -> bool:
    return line.counts is None and line.contiguous.constant == 1 and line.length.constant in _SHORT


def use_line_bits(code: Compiler, line: ir.InLine) -> ir.Expr | None:
    view, length, exact = line.view, line.length.high, line.exact.constant
    if not _is_short(line) or exact is None or not line.one_sort or Effects.FAKES_PIECE in code.effects:
        return None
    bits = LineBits.of(view, line.direction, length, line.by_owner)
    if bits is None:
        return None
    return ir.Primitive(
        "line bits", lambda: bits.has_run(line.pivot, view.what(line.pivot), length, bool(exact))
    )


def unroll_line(code: Compiler, line: ir.InLine) -> ir.Expr | None:
    reach = line.length.high - 1 + line.exact.high
    if not _is_short(line) or line.by_owner or _halves_meet(line, reach):
        return None
    return ir.Primitive("unrolled line", partial(_unrolled, code, line, reach))


def _halves_meet(line: ir.InLine, reach: int) -> bool:
    """Whether some line of a wrapped board comes to one site both ways within so many steps."""
    board = line.view.board
    lines = (each for site in range(len(board)) for each in halves(board, site, line.direction))
    return board.wrap is not None and line.view.remember(
        ("halves meet", line.direction, reach),
        lambda: any(set(ahead[:reach]) & set(behind[:reach]) for ahead, behind in lines),
    )


def _unrolled(code: Compiler, line: ir.InLine, reach: int) -> Value:
    """It looks exactly `reach` sites each way, and so has no branch to mispredict."""
    whats, found = code[WHAT].unbounded(), code.flag(0)
    with code.block() as done:
        with each_padded_line(line.view, line.pivot, line.direction, reach, code.setup.wall) as window:
            total = as_value(1)
            for side in (0, reach):
                unbroken = TRUE
                for step in range(reach):
                    unbroken = code.let(unbroken & line.is_wanted(code.let(whats[window[side + step]])))
                    total += unbroken
            total = code.let(total)
            found.set(choose(line.exact, total == line.length, total >= line.length))
            done.go_if(found)
    return code.let(found)


def use_level_bits(code: Compiler, line: ir.InSpace) -> ir.Expr | None:
    is_plain = line.like_the_top and line.exact.constant == 0 and line.length.constant in _SHORT
    is_kept = line.view.kind is code.setup.board.kind and level_bits.are_affordable(code.setup)
    if not is_plain or not is_kept or Effects.FAKES_PIECE in code.effects:
        return None

    def answer() -> Value:
        top = code.let(line.view.height(line.pivot) - 1)
        fits = top.indexes(level_bits.LEVELS - line.length.high + 1)
        return code.pick(fits, lambda: _levels_in_line(code, line).bit(top), partial(line.write, code))

    return ir.Primitive("level bits", answer)


def _levels_in_line(code: Compiler, line: ir.InSpace) -> Value:
    view, pivot, reach = line.view, line.pivot, line.length.high - 1
    levels = level_bits.levels_holding(code, view.what(pivot))
    upright = own = code.let(levels[pivot])
    for depth in range(1, reach + 1):
        upright &= own << depth
    in_line = code.variable(upright)
    with each_padded_line(view, pivot, line.direction, reach, code.setup.nowhere) as window:
        near = [code.let(levels[window[place]]) for place in range(2 * reach)]
        for slope in (-1, 0, 1):
            ahead, behind = _sloping(code, near[:reach], slope), _sloping(code, near[reach:], -slope)
            lines = ahead[-1] | behind[-1]
            for one, other in zip(ahead[:-1], reversed(behind[:-1]), strict=True):
                lines |= one & other
            in_line.set(in_line | lines)
    return in_line


def _sloping(code: CodeGen, stacks: list[Value], slope: int) -> list[Value]:
    """For 1, 2 and more steps, a bit for each level from which a run at this slope goes that far."""
    runs: list[Value] = []
    for steps, bits in enumerate(stacks, 1):
        level = bits if slope == 0 else bits >> steps if slope > 0 else bits << steps
        runs.append(code.let(runs[-1] & level if runs else level))
    return runs
