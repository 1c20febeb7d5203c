"""Numbering the steps, leaps, hops and slides from one site."""

from __future__ import annotations

from engine import ir
from engine.ir import Compiler
from engine.machine import Candidates, Sink
from engine.machine.geometry.direction_tables import Rays
from engine.optimiser.masks import ConditionMask, MaskCache, can_mask
from engine.optimiser.numbering import Numbering, by_position, number
from engine.optimiser.ray_masks import RayMasks
from engine.optimiser.short_moves import OpenMoves, ShortHops
from engine.wasm import Row, Value, as_value

_MOST_LANDINGS = 16
"""Of a long hop. Each try goes through them all."""


@number.register
def _short_moves(moves: ir.ShortMoves, numbering: Numbering) -> Candidates:
    code, origin = numbering.code, numbering.code.register("from")
    if lone := OpenMoves.of_lone_piece(code, moves):
        return lone.candidates()
    targets = moves.table(code, origin).steps(origin)
    return Candidates(targets.length, lambda at, sink: moves.try_target(code, targets[at], sink))


@number.register
def _short_hops(hops: ShortHops, numbering: Numbering) -> Candidates:
    code, origin = numbering.code, numbering.code.register("from")
    if lone := OpenMoves.of_lone_piece(code, hops):
        return lone.candidates()
    rays = hops.directions(code, origin).rays(origin)
    numbers = rays.numbered()
    return Candidates(numbers.length, lambda at, sink: hops.try_ray(code, rays.ray(numbers[at]), sink))


@number.register
def _hops(hops: ir.Hops, numbering: Numbering) -> Candidates | None:
    code, origin = numbering.code, numbering.code.register("from")
    with code.rehearsal():
        (least, most), run_on = hops.bounds(code), hops.run_on(code)
        directions = hops.directions(code, origin)
        rays, steps = directions.rays(origin), directions.steps(origin).length.high * (least.low <= 0)
        lines, longest = rays.numbered().length.high, rays.tables.rays.lengths.span[1]
    hurdles = 1 if least is most else min(most.high, longest) - max(least.low, -1) + 1
    landings = lines * max(hurdles, 0) * min(max(run_on.high, 0) + 1, longest + 1)
    total = max(landings, steps) if least is most else landings + steps
    return by_position(code, hops, total) if total <= _MOST_LANDINGS else None


@number.register
def _slides(slides: ir.Slides, numbering: Numbering) -> Candidates | None:
    code = numbering.code
    if slides.view.board.wrap:
        return None  # A site with two routes would be drawn twice as often.
    origin, directions = slides.start(code)
    with code.rehearsal():
        nearest, farthest = slides.bounds(code)
    rays = directions.rays(origin)
    if nearest is farthest and nearest.constant is None:
        return _by_distance(code, slides, rays, origin, None)
    places = range(max(nearest.low, 1) - 1, min(farthest.high, rays.tables.rays.lengths.span[1]))
    lines = RayMasks.of(directions, rays, places)
    if lines is None:
        return _by_distance(code, slides, rays, origin, places)
    obstacles, checked = None, False
    if can_mask(code) and lines.can_be_masked:
        clear = passable(slides, MaskCache(code, numbering.masks), ends_early=nearest.high <= 1)
        obstacles = None if clear.rules_out_none else (~clear).surely
        checked = clear.exact and (slides.stops is None or nearest.high <= 1)

    def offer(index: Value, sink: Sink) -> None:
        with lines.reach(index, obstacles, with_end=slides.stops is None) as (ray, place):
            (least, most), distance = slides.bounds(code), code.let(place + 1)
            with code.when((least <= distance) & (distance <= most)):
                route = Row(ray.items, distance)
                slides.follow(code, origin, route, (least, distance), sink, place if checked else None)

    return Candidates(as_value(lines.width) if numbering.at_each_try else lines.count, offer)


def _by_distance(
    code: Compiler, slides: ir.Slides, rays: Rays, origin: Value, places: range | None
) -> Candidates:
    """Each ray gets a number for each of the places, or just one if the distance is exact."""
    numbers, width = rays.numbered(), 1 if places is None else len(places)

    def offer(index: Value, sink: Sink) -> None:
        ray, (least, most) = rays.ray(numbers[index // width]), slides.bounds(code)
        distance = least if places is None else code.let(index % width + places.start + 1)
        with code.when((distance - 1).indexes(ray.length) & (least <= distance) & (distance <= most)):
            slides.follow(code, origin, Row(ray.items, distance), (least, distance), sink)

    return Candidates(numbers.length * width, offer)


def passable(slides: ir.Slides, masks: MaskCache, ends_early: bool = False) -> ConditionMask:
    """With `ends_early`, without the sites that stop it."""
    found = masks.where(slides.passable, "to", *["between"] * (not slides.lags))
    return found & ~masks.where(slides.stops, "to") if ends_early and slides.stops is not None else found
