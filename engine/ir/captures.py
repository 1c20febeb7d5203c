"""Pieces that are shut in: between two others, or all round."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from engine.board import Direction
from engine.ir.groups import Linkage
from engine.ir.moves import Moves
from engine.ir.node import Bounds, Compiler, Expr, Node
from engine.ir.values import holds_at
from engine.machine import OFF, DirectionTable, Flood, Sink, SiteView
from engine.machine.play.moves import flagging
from engine.wasm import U8, Label, Row, Value, choose, minimum


def leading_run(code: Compiler, ray: Row, test: Expr, name: str) -> Row:
    """The start of a ray, as far as its sites pass the test."""
    run = code.variable(0, low=0)
    with code.block() as ended, ray.each() as site:
        ended.go_unless(holds_at(code, test, site, name))
        run.add()
    return Row(ray.items, run)


class Flanked(Moves):
    """Its body, for each site as "between" in a straight run of `prey` that leads from the origin to a `hunter`."""

    body: Moves
    view: SiteView
    origin: Expr
    check: Callable[[Value], None]
    direction: Direction
    bounds: Bounds
    prey: Expr
    hunter: Expr
    expect_taken: Callable[[Value], None]

    def write(self, code: Compiler, sink: Sink, /) -> None:
        view, origin, took = self.view, code.let(self.origin(code)), code.flag(0)
        self.check(origin)
        least, most = self.bounds(code)
        with code.when(view.on_board(origin)), self.each_ray(code, view.narrow(origin)) as ray:
            with code.block() as safe:
                run = leading_run(
                    code, Row(ray.items, minimum(ray.length, most)), self.prey, "between"
                ).length
                safe.go_if((run == 0) | (run < least))
                # Where longer runs are allowed, Ludii also asks whether site -1, beyond the edge, closes the run.
                safe.go_if((run == ray.length) & (most == 1))
                closer = code.let(choose(run < ray.length, ray[run], OFF))
                with code.bind(between=ray[run - 1], to=closer):
                    safe.go_unless(self.hunter(code))
                with code.bind(to=closer), Row(ray.items, run).each() as site, code.bind(between=site):
                    self.body(code, flagging(took, sink))
                self.expect_taken(took | (most != 1))

    def each_ray(self, code: Compiler, origin: Value) -> AbstractContextManager[Row]:
        return DirectionTable.fixed(self.view, self.direction).rays(origin).each()


class Enclosed(Node[[], AbstractContextManager[Row]]):
    """Each group next to the origin whose sites pass `prey` as "between", and touch at most `spare` empty sites."""

    linkage: Linkage
    origin: Value
    prey: Expr
    spare: Expr
    vet: Callable[[Flood, Label], None] | None
    """Goes to the label to leave a group out."""

    @contextmanager
    def write(self, code: Compiler, /) -> Iterator[Row]:
        view, neighbours, allowed = self.linkage.view, self.linkage.neighbours, code.let(self.spare(code))
        explored, group = code.zeroed(U8, view.size, (0, 1)), Flood(view)
        with neighbours(self.origin).each() as first, code.block() as safe:
            is_gap = code.let((allowed > 0) & (view.what(first) == 0))
            safe.go_if(explored[first])
            safe.go_unless(holds_at(code, self.prey, first, "between") | is_gap)
            spare = code.variable(allowed - is_gap)
            group.clear()
            group.add(first)
            with group.each() as site:
                with neighbours(site).each() as neighbour, code.when(~group.has(neighbour)):
                    is_prey = code.let(holds_at(code, self.prey, neighbour, "between"))
                    is_free = code.let(~is_prey & (view.what(neighbour) == 0))
                    safe.go_if(is_free & (spare <= 0))
                    spare.add(-is_free)
                    group.add(neighbour, when=is_prey | is_free)
                explored[site] = 1
            if self.vet is not None:
                self.vet(group, safe)
            yield group.sites
