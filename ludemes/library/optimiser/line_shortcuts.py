"""Fast paths for `(is Line ...)` of a short, fixed length."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.board import Direction
from engine.machine import CodeGen, SiteView
from engine.machine.geometry.lines import each_padded_line, halves
from engine.machine.pieces import level_bits
from engine.machine.sites.general import Test
from engine.machine.state.fields import WHAT
from engine.wasm import TRUE, Label, Value, Variable, as_value


def halves_meet(view: SiteView, direction: Direction, reach: int) -> bool:
    """Whether some line of a wrapped board comes to one site both ways within so many steps."""
    board = view.board
    lines = (line for site in range(len(board)) for line in halves(board, site, direction))
    return board.wrap is not None and view.remember(
        ("halves meet", direction, reach),
        lambda: any(set(ahead[:reach]) & set(behind[:reach]) for ahead, behind in lines),
    )


@contextmanager
def unrolled_runs(
    view: SiteView, pivot: Value, direction: Direction, reach: int, is_wanted: Test
) -> Iterator[Value]:
    """Loops over the lines through the pivot, giving how many sites count on each.

    It looks exactly `reach` sites each way, and so has no branch to mispredict.
    """
    code = view.code
    whats = code[WHAT].unbounded()
    with each_padded_line(view, pivot, direction, reach, code.setup.wall) as window:
        total = as_value(1)
        for side in (0, reach):
            unbroken = TRUE
            for step in range(reach):
                unbroken = code.let(unbroken & is_wanted(code.let(whats[window[side + step]])))
                total += unbroken
        yield code.let(total)


def answer_by_level_bits(
    view: SiteView, pivot: Value, direction: Direction, length: int, found: Variable, done: Label
) -> None:
    """Answers `byLevel` for pieces like the top one, and goes to `done`, unless the stack is too tall."""
    code, reach = view.code, length - 1
    if view.kind is not code.setup.board.kind or not level_bits.are_affordable(code.setup):
        return
    top = code.let(view.height(pivot) - 1)
    with code.when(top.indexes(level_bits.LEVELS - reach)):
        levels = level_bits.levels_holding(code, view.what(pivot))
        upright = own = code.let(levels[pivot])
        for depth in range(1, length):
            upright &= own << depth
        in_line = code.variable(upright)
        with each_padded_line(view, pivot, direction, reach, code.setup.nowhere) as window:
            near = [code.let(levels[window[place]]) for place in range(2 * reach)]
            for slope in (-1, 0, 1):
                ahead, behind = _sloping(code, near[:reach], slope), _sloping(code, near[reach:], -slope)
                lines = ahead[-1] | behind[-1]
                for one, other in zip(ahead[:-1], reversed(behind[:-1]), strict=True):
                    lines |= one & other
                in_line.set(in_line | lines)
        found.set(in_line.bit(top))
        done.go()


def _sloping(code: CodeGen, stacks: list[Value], slope: int) -> list[Value]:
    """For 1, 2 and more steps, a bit for each level from which a run at this slope goes that far."""
    runs: list[Value] = []
    for steps, bits in enumerate(stacks, 1):
        level = bits if slope == 0 else bits >> steps if slope > 0 else bits << steps
        runs.append(code.let(runs[-1] & level if runs else level))
    return runs
