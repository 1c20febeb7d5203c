"""Lines in a game with stacks, where a site has several pieces to offer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from engine.board import Direction
from engine.machine.lines import each_line
from engine.machine.surface import Surface
from engine.wasm import Row, Value, choose


@dataclass(frozen=True, eq=False)
class StackLines:
    surface: Surface
    is_wanted: Callable[[Value], Value]

    def offers(self, site: Value, top_only: Value) -> Value:
        """Whether the top piece counts, or else a piece at any level."""
        code, surface = self.surface.code, self.surface
        found = code.flag(0)
        with code.when(top_only):
            found.set(self.is_wanted(code.let(surface.what(site))))
        with code.otherwise(), code.range(surface.height(site)) as level:
            found.set(found | self._counts(site, level))
        return code.let(found)

    def by_level(self, pivot: Value, direction: Direction, length: Value, exact: Value) -> Value:
        """Whether the top of the stack ends a line straight down, or is in a level or sloping one."""
        code = self.surface.code
        top, found = code.let(self.surface.height(pivot) - 1), code.flag(0)
        with code.when(top >= 0):
            found.set((length > 0) & (top + 1 >= length))
            with code.when(found), code.range(top, top + 1 - length) as level:
                found.set(found & self._counts(pivot, level))
            starts = self._counts(pivot, top)

            def is_long_enough(total: Value) -> Value:
                return choose(exact | (length <= 0), total == length, total >= length)

            with each_line(self.surface, pivot, direction) as line, code.range(2, -1) as slope:
                ahead = code.let(starts * (1 + self._run(line.ahead, top, slope)))
                found.set(found | line.is_one_sided & is_long_enough(ahead))
                with line.each_behind() as ray:
                    # For an exact line that slopes down, Ludii counts only one side of the pivot.
                    behind = self._run(ray, top, -slope) * ~(exact & (slope < 0))
                    found.set(found | is_long_enough(code.let(ahead + behind)))
        return code.let(found)

    def _run(self, ray: Row, level: Value, slope: Value) -> Value:
        code = self.surface.code
        run = code.variable(0, low=0)
        with code.block() as ended, ray.each() as site:
            ended.go_unless(self._counts(site, code.let(level + (run + 1) * slope)))
            run.add()
        return code.let(run)

    def _counts(self, site: Value, level: Value) -> Value:
        code, surface = self.surface.code, self.surface
        is_wanted = self.is_wanted(code.let(surface.what(site, level)))
        return code.let(level.indexes(surface.height(site)) & is_wanted)
