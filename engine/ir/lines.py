"""Pieces in a row."""

from __future__ import annotations

from itertools import accumulate

from engine.board import Direction
from engine.ir.node import Compiler, Expr
from engine.machine import SiteSet, SiteView
from engine.machine.geometry.lines import each_line, halves
from engine.machine.sites.general import Test
from engine.wasm import Row, Value, choose


class Line(Expr):
    """A question about the lines through a site of the board."""

    view: SiteView
    pivot: Value
    direction: Direction
    length: Value
    exact: Value
    is_wanted: Test
    """Of a piece's number."""


class InLine(Line):
    """Whether enough sites of some line count, with the pivot."""

    contiguous: Value
    counts: Test | None
    """Of a site. With none, a site counts if its top piece is wanted."""
    by_owner: bool = False
    """All of one owner's pieces are wanted."""
    one_sort: bool = True
    """The wanted pieces are the pivot's kind, or its owner's."""

    def write(self, code: Compiler, /) -> Value:
        view, direction, length, found = self.view, self.direction, self.length, code.flag(0)
        lines = view.remember(
            ("lines", direction), lambda: [halves(view.board, site, direction) for site in range(view.size)]
        )
        rays = view.rows(
            ("line halves", direction), lambda: (h for own in lines for line in own for h in line)
        )
        firsts = view.table(("first line", direction), lambda: accumulate(map(len, lines), initial=0))
        counts = self.counts or (lambda site: self.is_wanted(code.let(view.what(site))))
        with code.block() as done, code.range(firsts[self.pivot + 1], firsts[self.pivot]) as line:
            total, met = code.variable(1, low=1), SiteSet(code) if view.board.wrap else None
            with code.range(2) as side, code.block() as broken, rays[line * 2 + side].each() as site:
                counted = code.let(counts(site))
                broken.go_if(self.contiguous & ~counted)
                if met is not None:
                    counted = code.let(counted & ~met.contains(site))
                    met.add(site)
                total.add(counted)
            # Ludii stops as a growing count meets the length, which a length of 1 never lets it do.
            found.set((total == length) | ~self.exact & (total > length) & (length > 1))
            done.go_if(found)
        return code.let(found)


class InSpace(Line):
    """Whether the top of a stack ends a line straight down, or is in a level or sloping one."""

    like_the_top: bool
    """Whether the wanted pieces are just those."""

    def write(self, code: Compiler, /) -> Value:
        pivot, length, exact = self.pivot, self.length, self.exact
        top, found = code.let(self.view.height(pivot) - 1), code.flag(0)
        with code.when(top >= 0):
            found.set((length > 0) & (top + 1 >= length))
            with code.when(found), code.range(top, top + 1 - length) as level:
                found.set(found & self._counts(code, pivot, level))
            starts = self._counts(code, pivot, top)

            def is_long_enough(total: Value) -> Value:
                return choose(exact | (length <= 0), total == length, total >= length)

            with each_line(self.view, pivot, self.direction) as line, code.range(2, -1) as slope:
                ahead = code.let(starts * (1 + self._run(code, line.ahead, top, slope)))
                found.set(found | line.is_one_sided & is_long_enough(ahead))
                with line.each_behind() as ray:
                    # For an exact line that slopes down, Ludii counts only one side of the pivot.
                    behind = self._run(code, ray, top, -slope) * ~(exact & (slope < 0))
                    found.set(found | is_long_enough(code.let(ahead + behind)))
        return code.let(found)

    def _run(self, code: Compiler, ray: Row, level: Value, slope: Value) -> Value:
        run = code.variable(0, low=0)
        with code.block() as ended, ray.each() as site:
            ended.go_unless(self._counts(code, site, code.let(level + (run + 1) * slope)))
            run.add()
        return code.let(run)

    def _counts(self, code: Compiler, site: Value, level: Value) -> Value:
        is_wanted = self.is_wanted(code.let(self.view.what(site, level)))
        return code.let(level.indexes(self.view.height(site)) & is_wanted)
