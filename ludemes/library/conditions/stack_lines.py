"""Lines in a game with stacks, where a site has several pieces to offer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from engine.board import Direction
from engine.machine import SiteView
from engine.machine.geometry.lines import each_line, each_padded_line
from engine.machine.pieces import level_bits
from engine.wasm import Label, Row, Value, Variable, choose


@dataclass(frozen=True, eq=False)
class StackLines:
    view: SiteView
    is_wanted: Callable[[Value], Value]

    def offers(self, site: Value, top_only: Value) -> Value:
        """Whether the top piece counts, or else a piece at any level."""
        code, view = self.view.code, self.view
        found = code.flag(0)
        with code.when(top_only):
            found.set(self.is_wanted(code.let(view.what(site))))
        with code.otherwise(), code.range(view.height(site)) as level:
            found.set(found | self._counts(site, level))
        return code.let(found)

    def by_level(self, pivot: Value, direction: Direction, length: Value, exact: Value) -> Value:
        """Whether the top of the stack ends a line straight down, or is in a level or sloping one."""
        code = self.view.code
        top, found = code.let(self.view.height(pivot) - 1), code.flag(0)
        with code.when(top >= 0):
            found.set((length > 0) & (top + 1 >= length))
            with code.when(found), code.range(top, top + 1 - length) as level:
                found.set(found & self._counts(pivot, level))
            starts = self._counts(pivot, top)

            def is_long_enough(total: Value) -> Value:
                return choose(exact | (length <= 0), total == length, total >= length)

            with each_line(self.view, pivot, direction) as line, code.range(2, -1) as slope:
                ahead = code.let(starts * (1 + self._run(line.ahead, top, slope)))
                found.set(found | line.is_one_sided & is_long_enough(ahead))
                with line.each_behind() as ray:
                    # For an exact line that slopes down, Ludii counts only one side of the pivot.
                    behind = self._run(ray, top, -slope) * ~(exact & (slope < 0))
                    found.set(found | is_long_enough(code.let(ahead + behind)))
        return code.let(found)

    def settle_by_bits(
        self, pivot: Value, direction: Direction, length: int, found: Variable, done: Label
    ) -> None:
        """Answers `by_level` for pieces like the top one, and goes to `done`, unless the stack is too tall."""
        code, view, reach = self.view.code, self.view, length - 1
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
                    ahead, behind = self._runs(near[:reach], slope), self._runs(near[reach:], -slope)
                    lines = ahead[-1] | behind[-1]
                    for one, other in zip(ahead[:-1], reversed(behind[:-1]), strict=True):
                        lines |= one & other
                    in_line.set(in_line | lines)
            found.set(in_line.bit(top))
            done.go()

    def _runs(self, stacks: list[Value], slope: int) -> list[Value]:
        """For 1, 2 and more steps, a bit for each level from which a run at this slope goes that far."""
        runs: list[Value] = []
        for steps, bits in enumerate(stacks, 1):
            level = bits if slope == 0 else bits >> steps if slope > 0 else bits << steps
            runs.append(self.view.code.let(runs[-1] & level if runs else level))
        return runs

    def _run(self, ray: Row, level: Value, slope: Value) -> Value:
        code = self.view.code
        run = code.variable(0, low=0)
        with code.block() as ended, ray.each() as site:
            ended.go_unless(self._counts(site, code.let(level + (run + 1) * slope)))
            run.add()
        return code.let(run)

    def _counts(self, site: Value, level: Value) -> Value:
        code, view = self.view.code, self.view
        is_wanted = self.is_wanted(code.let(view.what(site, level)))
        return code.let(level.indexes(view.height(site)) & is_wanted)
