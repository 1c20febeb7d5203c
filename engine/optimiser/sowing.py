"""Sowing round a ring in one action, and sowing for real where it would only be tried."""

from __future__ import annotations

from dataclasses import replace

from engine import ir
from engine.ir import Compiler, Effects
from engine.machine.pieces import sowing
from engine.optimiser.shapes import wrapped, wrappers
from engine.wasm import Value, choose


class RingSowing(ir.Sowing):
    """One seed goes in each pit of a ring."""

    def scatter(self, code: Compiler, sower: ir.Sower, left_behind: Value, at_start: Value) -> None:
        course, seeds = sower.course, sower.seeds
        with code.when(seeds > 0):
            sowing.write_round(course, self.view.kind, sower.place, seeds, self.include_start, self.at_once)
            if self.at_the_end is None:
                return
            first, length = code.let(course.start), code.let(course.length)
            pits = code.let(length if self.include_start else length - 1)
            further = code.let(choose(seeds <= pits, seeds - 1, (seeds - 1) % pits, lazily=True))
            reached = code.let(sower.place + further + 1)
            sower.place.set(choose(reached < first + length, reached, reached - length))
            just_skipped = (further == 0) & (seeds > 1) & (not self.include_start)
            sower.to.set(choose(just_skipped, sower.start, course.site_at(sower.place)))
            sower.value.set(1)


def sow_round_ring(code: Compiler, sow: ir.Sowing) -> ir.Moves | None:
    if sow.per_pit or sow.at_each_pit or sow.leaves_first or sow.skip:
        return None
    with code.rehearsal():
        tracks = sow.course().possible
    are_rings = all(track.looped and len(set(track.sites)) == len(track.sites) for track in tracks)
    return sow.recast(RingSowing) if are_rings else None


def sow_at_once(code: Compiler, perform: ir.Perform) -> ir.Perform | None:
    """A mark that its rules left on the state, or the chance that they used, would have no trial to undo it."""
    around, core = wrappers(perform.moves)
    if not isinstance(core, ir.Sowing) or perform.moves.effects & (Effects.MARKS | Effects.CHANCE):
        return None
    return ir.Perform(wrapped(around, replace(core, at_once=True)))
