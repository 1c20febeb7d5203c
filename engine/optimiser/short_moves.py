"""Steps, leaps and hops over one site. Each follows a short path, so all their paths can be tested at once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from engine import ir
from engine.ir import Compiler
from engine.machine import OFF, Candidates, Sink, bitboards, legal
from engine.optimiser.lanes import OpenPaths, ParallelMoves, Path
from engine.optimiser.masks import ConditionMask, MaskCache, can_mask
from engine.optimiser.scattered_paths import ScatteredMoves, ScatteredPaths
from engine.wasm import Bits, Row, Value, as_value


class ShortHops(ir.Hops):
    """It jumps just the next site, and lands straight behind it."""

    hurdle: ir.Expr

    def write(self, code: Compiler, sink: Sink, /) -> None:
        origin = code.register("from")
        with self.directions(code, origin).rays(origin).each() as ray:
            self.try_ray(code, ray, sink)

    def try_ray(self, code: Compiler, ray: Row, sink: Sink) -> None:
        with code.when(ray.length > 1):
            self.try_hop(code, Row(ray.items, 1), code.let(ray[1]), sink)

    def try_hop(self, code: Compiler, run: Row, target: Value, sink: Sink) -> None:
        with code.block() as stopped, code.bind(between=run[0]):
            stopped.go_unless(self.hurdle(code))
            with code.bind(to=target):
                self.land(code, run, as_value(1), stopped, sink)


Short: TypeAlias = ir.ShortMoves | ShortHops
Lanes: TypeAlias = ParallelMoves | ScatteredMoves


def shorten_hops(code: Compiler, hops: ir.Hops) -> ShortHops | None:
    with code.rehearsal():
        spans = [span.constant for span in (*hops.bounds(code), hops.run_up(code), hops.run_on(code))]
    is_short = hops.hurdle is not None and not code.setup.board.wrap and spans == [1, 1, 0, 0]
    return hops.recast(ShortHops) if is_short else None


def parallel_moves(code: Compiler, move: Short, origin: Value, piece: Value | None) -> Lanes | None:
    """`piece` stands in for the one on the origin."""
    if isinstance(move, ir.ShortMoves):
        table = move.table(code, origin, piece)
        return _either(
            move, table.key, lambda: [[(end,) for end in ends] for ends in table.rows()], table.choice
        )
    directions = move.directions(code, origin, piece)

    def paths() -> list[list[Path]]:
        with code.rehearsal():
            rays = directions.rays(origin).tables
        return [[rays.lines[ray][:2] for ray in own if len(rays.lines[ray]) > 1] for own in rays.numbers]

    return _either(move, ("hops", directions.sets), paths, directions.choice)


def _either(move: Short, key: Hashable, rows: Callable[[], list[list[Path]]], choice: Value) -> Lanes | None:
    return ParallelMoves.of(move.view, key, rows, choice) or ScatteredMoves.of(move.view, key, rows, choice)


@dataclass(frozen=True, eq=False)
class OpenMoves:
    """The paths of a move that the masks of its tests leave open."""

    code: Compiler
    move: Short
    paths: OpenPaths | ScatteredPaths
    exact: bool
    """Whether each is sure to be a move."""

    @staticmethod
    def of(code: Compiler, move: Short, masks: MaskCache, lanes: Lanes, origins: ConditionMask) -> OpenMoves:
        if isinstance(move, ir.ShortMoves):
            along = [masks.where(move.test, "to")]
        else:
            landing = masks.where(move.is_open, "to")
            if move.goal is not None:
                landing = ~landing & masks.where(move.goal, "to")
            along = [masks.where(move.hurdle, "between"), landing]
        paths = lanes.open(origins.maybe, [mask.maybe for mask in along])
        return OpenMoves(
            code, move, paths, paths.tests_whole_paths and all(mask.exact for mask in (origins, *along))
        )

    @staticmethod
    def of_lone_piece(code: Compiler, move: Short) -> OpenMoves | None:
        """They pay for a move from one site, but not for each of many in a loop."""
        if code.register(ir.OUTER_FROM).constant != OFF or not can_mask(code) or not move.are_alike(True):
            return None
        origin = code.register("from")
        lanes = parallel_moves(code, move, origin, None)
        origins = ConditionMask.of(code, Bits.single(code, origin, bitboards.whole_board(move.view)))
        return None if lanes is None else OpenMoves.of(code, move, MaskCache(code), lanes, origins)

    def try_path(self, sites: Sequence[Value], sink: Sink) -> None:
        """Its origin must be in "from"."""
        code, move = self.code, self.move
        if isinstance(move, ir.ShortMoves):
            move.try_target(code, sites[1], sink)
        else:
            each_site = move.view.table("each site", lambda: range(move.view.size))
            move.try_hop(code, Row(each_site.shifted(sites[1]), 1), sites[2], sink)

    def candidates(self) -> Candidates:
        return Candidates(self.paths.count, lambda index, sink: self.try_path(self.paths[index], sink))

    def offer_some(self, candidates: Candidates, sink: Sink) -> None:
        if self.exact:
            report_if(self.code, self.paths.exist, sink)
        else:
            with self.code.range(candidates.count) as index:
                candidates.offer(index, sink)


def report_if(code: Compiler, exist: Value, sink: Sink) -> None:
    """Answers `ir.Some` with a move, if there is any."""
    with code.when(exist):
        sink(legal.pass_move())
