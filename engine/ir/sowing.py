"""Sowing seeds along a track."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass

from engine.ir.moves import Moves
from engine.ir.node import Compiler, Expr
from engine.machine import MoveDraft, Sink, SiteView
from engine.machine.geometry.tracks import Course
from engine.machine.pieces import sowing
from engine.wasm import Emit, Value, Variable, as_value, minimum

RAN_OFF = "(sow ...) ran off the end of its track"
_MOST_SKIPS = 10_000
"""After passing over this many pits in a row, Ludii sows the next one anyway."""


@dataclass(frozen=True)
class Sower:
    """A sowing under way."""

    course: Course
    start: Value
    seeds: Value
    place: Variable
    to: Variable
    value: Variable

    def advance(self) -> None:
        self.place.set(self.course.after(self.place))
        self.course.code.fail_if(self.place < 0, RAN_OFF)


class Sowing(Moves):
    """Its tests and effects see a pit as "to", and the seeds in hand as "value"."""

    view: SiteView
    start: Expr
    seeds: Expr
    course: Callable[[], Course]
    leaves_first: Expr | None
    """Whether the first seed stays behind."""
    per_pit: Expr | None
    skip: Expr | None
    include_start: bool
    at_each_pit: Emit | None
    at_the_end: Callable[[Sower], None] | None
    """Sees the position just after the sowing."""
    at_once: bool = False
    """Nothing else is waiting to be worked out, so the seeds can really be sown, where they would only be tried."""

    def write(self, code: Compiler, sink: Sink, /) -> None:
        start, seeds, course = code.let(self.start(code)), code.let(self.seeds(code)), self.course()
        if not course.possible:
            return
        with code.bind(from_=start):
            left_behind = code.let(self.leaves_first(code) if self.leaves_first else 0)
        at_start = code.let(code.pick(left_behind, lambda: self._per_pit(code), lambda: 0))
        place, registers = course.place_of(start), code.registers

        def actions() -> None:
            with code.with_registers(registers):
                to, value = (code.variable(code.register(name)) for name in ("to", "value"))
                sower = Sower(course, start, seeds, code.variable(place), to, value)
                first_step = code.let(code.steps.top)
                self.scatter(code, sower, left_behind, at_start)
                if self.at_the_end is not None:
                    with nullcontext() if self.at_once else code.trial():
                        code.steps.run(first_step, code.let(code.steps.top))
                        if self.at_once:
                            code.steps.top.set(first_step)
                        self.at_the_end(sower)

        with code.when(course.exists & ((place >= 0) | (seeds <= at_start))):
            sink(MoveDraft.without_ends(actions))
        with code.otherwise():
            code.quirk_if(seeds > 0, "(sow ...) starts from a pit that is not on its track, and sows nothing")

    def scatter(self, code: Compiler, sower: Sower, left_behind: Value, at_start: Value) -> None:
        with code.when(left_behind):
            with code.bind(from_=sower.start):
                if self.at_each_pit is not None:
                    self.at_each_pit()
            self._drop(code, sower, sower.start, at_start, sower.seeds)
            sower.to.set(sower.start)
        course, held = sower.course, code.variable(sower.seeds - at_start)
        pit = sower.to.assume(*course.tables.sites.span)
        with code.block() as done, code.when(held > 0), code.range(sower.seeds) as sown:
            sower.value.set(sower.seeds - sown)
            skipped = code.variable(0)
            with code.loop() as found:
                sower.advance()
                sower.to.set(course.site_at(sower.place))
                with code.bind(to=pit, value=sower.value):
                    found.go_unless(self.skip(code) if self.skip else as_value(False))
                found.go_if(skipped == _MOST_SKIPS)
                skipped.add()
            if not self.include_start:
                # As in Ludii, `(to)` is left on the pit that is passed over.
                with code.when(sower.to == sower.start):
                    sower.advance()
            with code.bind(to=pit, value=sower.value):
                seeds = self._per_pit(code)
                if self.at_each_pit is not None:
                    self.at_each_pit()
            self._drop(code, sower, code.let(course.site_at(sower.place)), seeds, held)
            held.add(-seeds)
            done.go_if(held <= 0)
        code.quirk_if(held > 0, "(sow ...) sows fewer seeds than it takes up, and leaves the rest behind")

    def _per_pit(self, code: Compiler) -> Value:
        return code.let(self.per_pit(code) if self.per_pit else 1)

    def _drop(self, code: Compiler, sower: Sower, pit: Value, seeds: Value, held: Value) -> None:
        code.fail_if(seeds < 0, "(sow ...) has a negative numPerHole:")
        sowing.write_drop(code, self.view.slot(sower.start), self.view.slot(pit), minimum(seeds, held))
