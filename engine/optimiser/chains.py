"""Which fixed regions the chain through each piece touches, kept up as pieces are put down.

A piece's mark has a bit for each region that its chain touches, and above those a bit for each that it lacks. So
one `or` of the neighbours' marks gives both the new chain's regions and whether any neighbour must be told.
Taking a piece away leaves the marks of its chain too generous, and from then on they can only rule chains out.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from engine.board import Direction
from engine.machine.core import CodeGen, SiteView, SlotContents
from engine.machine.geometry.flood import PaddedSteps
from engine.machine.state import Event, Field, FieldShape, Liveness, single
from engine.wasm import U8, Array, Element, Packed, Value, choose

_MOST_REGIONS = 15
_MOST_MARKS = 2048
_BROKEN = single("a chain has lost a piece", element=U8, span=(0, 1), liveness=Liveness.NEVER)


@dataclass(frozen=True, eq=False)
class Chains:
    size: int
    regions: int
    steps: PaddedSteps
    touched: Packed
    """For each owner from the first player on, the regions that each site is in."""

    @staticmethod
    def of(view: SiteView, direction: Direction, touched: Sequence[int]) -> Chains | None:
        """None where a step cannot be retraced, or there are too many steps, regions or marks."""
        regions, key = max(touched, default=0).bit_length(), tuple(touched)
        fits = 0 < regions <= _MOST_REGIONS and len(touched) <= _MOST_MARKS
        if not fits or view.kind is not view.code.setup.board.kind:
            return None
        steps = view.derived(PaddedSteps.of, direction)
        if steps is None:
            return None
        return view.remember((Chains, direction, key), lambda: Chains(view.size, regions, steps, Packed(key)))

    def regions_at(self, code: CodeGen, site: Value, owner: Value) -> Value:
        """A bit for each region that the chain may touch, for a site on the board and the owner of its piece."""
        return self._marks(code, owner)[site] & self._all

    def are_exact(self, code: CodeGen) -> Value:
        return ~code[_BROKEN].value

    @property
    def _all(self) -> int:
        return (1 << self.regions) - 1

    @cached_property
    def _field(self) -> Field:
        shape = FieldShape(Element.holding(0, (1 << 2 * self.regions) - 1), [0] * len(self.touched.numbers))
        return Field(
            "chain marks", lambda _: shape, {Event.SLOT_CHANGED: self._keep_up}, liveness=Liveness.NEVER
        )

    def _marks(self, code: CodeGen, owner: Value) -> Array:
        code.need(_BROKEN)
        return code[self._field].shifted((owner - 1) * self.size)

    def _keep_up(self, code: CodeGen, slot: Value, before: SlotContents, after: SlotContents) -> None:
        with code.when((slot < self.size) & (before.who != after.who)):
            with code.when(before.who):
                self._marks(code, before.who)[slot] = 0
                code[_BROKEN].set(1)
            with code.when(after.who):
                self._join(code, slot, after.who)

    def _join(self, code: CodeGen, site: Value, owner: Value) -> None:
        marks, met = self._marks(code, owner), code.table(self.touched)[(owner - 1) * self.size + site]
        for neighbour in self.steps.from_(code, site):
            met |= marks[neighbour]
        met = code.let(met)
        regions = code.let(met & self._all)
        marks[site] = regions | (regions ^ self._all) << self.regions
        with code.when(met >> self.regions & regions):
            code.outline(self, partial(self._spread, code), site, owner)

    def _spread(self, code: CodeGen, start: Value, owner: Value) -> None:
        """Gives a site's mark to the rest of its chain. A piece gains each region only once."""
        marks = self._marks(code, owner)
        mark = code.let(marks[start])
        gained = code.let((mark & self._all) << self.regions)
        waiting = code.scratch(self.steps.table.element, self.size + 1)
        site, height = code.variable(start), code.variable(0)
        with code.loop() as done:
            for step in self.steps.from_(code, site):
                neighbour = code.let(step)
                old = code.let(marks[neighbour])
                lacks = code.let(old & gained != 0)
                marks[neighbour], waiting[height] = choose(lacks, mark, old), neighbour
                height.add(lacks)
            done.go_unless(height)
            height.add(-1)
            site.set(waiting[height])
