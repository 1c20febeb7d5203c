"""Moves that take a piece across the board: steps, leaps, hops and slides."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TypeAlias

from engine.ir.moves import Moves, Scope
from engine.ir.node import Bounds, Compiler, Expr, Node
from engine.ir.values import holds_at
from engine.machine import DirectionTable, MoveDraft, Sink, SiteView
from engine.machine.geometry.direction_tables import StepTable
from engine.machine.geometry.facings import Orientation
from engine.machine.play.moves import once_a_target
from engine.wasm import FALSE, TRUE, Label, Row, Value, as_value, choose, maximum, minimum

OUTER_FROM = "outer from"
"""The register that has what "from" was before a piece's move set it."""
Ends: TypeAlias = tuple[Value, Value]


class Ways(Node[[Value, Orientation], DirectionTable]):
    """The directions to go in from a site."""

    def are_alike(self, face_alike: bool) -> bool:
        """Whether they are the same for each of some pieces, wherever they stand."""
        return False


class Headings(Ways):
    table: Callable[[Value, Orientation], DirectionTable]
    alike: Callable[[bool], bool]

    def write(self, code: Compiler, site: Value, orientation: Orientation, /) -> DirectionTable:
        return self.table(site, orientation)

    def are_alike(self, face_alike: bool) -> bool:
        return self.alike(face_alike)


class EitherWay(Ways):
    test: Expr
    then: Ways
    otherwise: Ways

    def write(self, code: Compiler, site: Value, orientation: Orientation, /) -> DirectionTable:
        holds = code.let(self.test(code))
        first, second = self.then(code, site, orientation), self.otherwise(code, site, orientation)
        choice = choose(holds, first.choice, as_value(len(first.sets)) + second.choice)
        return DirectionTable(first.view, first.sets + second.sets, choice)


class Leaving(Scope):
    """Sets "from" to a site, if it is on the board."""

    view: SiteView
    origin: Expr
    check: Callable[[Value], None]
    """Sees the number before it is known to be on the board."""

    @contextmanager
    def enter(self, code: Compiler) -> Iterator[None]:
        origin = code.let(self.origin(code))
        self.check(origin)
        with code.when(self.view.on_board(origin)):
            with code.bind(from_=self.view.narrow(origin), **{OUTER_FROM: code.register("from")}):
                yield


def _directions(code: Compiler, ways: Ways, origin: Value, piece: Value | None) -> DirectionTable:
    """For a step or a hop, whose directions Ludii works out before it sets `(from)`."""
    with code.bind(from_=code.registers.get(OUTER_FROM, origin)):
        return ways(code, origin, Orientation(piece))


class ShortMoves(Moves):
    """From the site in "from", straight to each of a few others that passes the test as "to"."""

    view: SiteView
    test: Expr
    draft: Callable[[Ends], MoveDraft]

    def table(self, code: Compiler, origin: Value, piece: Value | None = None) -> StepTable:
        """`piece` stands in for the one on the origin."""
        raise NotImplementedError

    def are_alike(self, face_alike: bool) -> bool:
        raise NotImplementedError

    def write(self, code: Compiler, sink: Sink, /) -> None:
        origin = code.register("from")
        with self.table(code, origin).steps(origin).each() as target:
            self.try_target(code, target, sink)

    def try_target(self, code: Compiler, target: Value, sink: Sink) -> None:
        with code.bind(to=target), code.when(self.test(code)):
            sink(self.draft((code.register("from"), code.register("to"))))


class Steps(ShortMoves):
    ways: Ways

    def table(self, code: Compiler, origin: Value, piece: Value | None = None) -> StepTable:
        return _directions(code, self.ways, origin, piece).neighbours

    def are_alike(self, face_alike: bool) -> bool:
        return self.ways.are_alike(face_alike)


class Leaps(ShortMoves):
    landings: Callable[[Value], StepTable]
    """For a piece."""
    alike: Callable[[bool], bool]

    def table(self, code: Compiler, origin: Value, piece: Value | None = None) -> StepTable:
        return self.landings(self.view.what(origin) if piece is None else piece)

    def are_alike(self, face_alike: bool) -> bool:
        return self.alike(face_alike)


class Hops(Moves):
    """From the site in "from", along each line over a run of sites that pass `hurdle` as "between".

    It lands on a site that passes `is_open` as "to", and may cross some of those before and after the hurdle. With a
    `goal`, it lands instead on the first site that is not open, if that passes.
    """

    view: SiteView
    ways: Ways
    bounds: Bounds
    run_up: Expr
    run_on: Expr
    hurdle: Expr | None
    """With none, it can only jump over nothing."""
    is_open: Expr
    goal: Expr | None
    draft: Callable[[Ends, Row | None, Value], MoveDraft]
    """Is given the whole hurdle, if there is one, and how much of it is jumped."""
    once_a_target: bool

    def directions(self, code: Compiler, origin: Value, piece: Value | None = None) -> DirectionTable:
        return _directions(code, self.ways, origin, piece)

    def are_alike(self, face_alike: bool) -> bool:
        return self.ways.are_alike(face_alike)

    def write(self, code: Compiler, sink: Sink, /) -> None:
        origin, hurdle = code.register("from"), self.hurdle
        if self.once_a_target:
            sink = once_a_target(self.view, sink)
        directions, (least, most) = self.directions(code, origin), self.bounds(code)
        with code.when(least == 0), directions.steps(origin).each() as target:
            with code.bind(to=target), code.when(self.is_open(code)):
                sink(self.draft((origin, target), None, least))
        if hurdle is None:
            return
        run_up = code.let(self.run_up(code))
        with code.when(most > 0), directions.rays(origin).each() as ray, code.block() as missed:
            start = code.variable(0, low=0)
            with code.loop() as found:
                missed.go_unless(start < ray.length)
                found.go_if(holds_at(code, hurdle, ray[start], "between"))
                missed.go_unless(start < run_up)
                missed.go_unless(holds_at(code, self.is_open, ray[start], "to", "between"))
                start.add()
            rest = Row(ray.items.shifted(start), code.let(ray.length - start))
            take_off = code.let(choose(start == 0, origin, ray[maximum(start - 1, 0)]))
            self._clear(code, hurdle, take_off, rest, (least, most), sink)

    def _clear(
        self, code: Compiler, hurdle: Expr, take_off: Value, rest: Row, bounds: Ends, sink: Sink
    ) -> None:
        """`rest` starts at the hurdle. Every length of hurdle from the least to the whole gives landings.

        The least of `(max ...)` is -1, which as in Ludii lands on the last site of the run-up.
        """
        least, most = bounds
        length, last_seen = code.variable(1, 1, most.high), code.variable(rest[0], 0, self.view.size - 1)
        if most.high > 1:
            with code.loop() as ended:
                ended.go_unless(length < minimum(rest.length, most))
                last_seen.set(rest[length])
                ended.go_unless(holds_at(code, hurdle, last_seen, "between"))
                length.add()
        run_on, too_long = code.let(self.run_on(code)), length + 1 if most.high > 1 else 2
        with code.range(too_long, maximum(least, -1)) as jumped, code.block() as stopped:
            with code.range(minimum(rest.length, jumped + run_on + 1), jumped) as place:

                def noting(draft: MoveDraft) -> None:
                    code.quirk_if(place < 0, "with (max ...) as its hurdle, a hop may land short of it")
                    sink(draft)

                with code.bind(to=choose(place < 0, take_off, rest[maximum(place, 0)]), between=last_seen):
                    self.land(code, Row(rest.items, length), jumped, stopped, noting)
                if self.goal is None:
                    with code.when(jumped > 0):
                        last_seen.set(rest[jumped - 1])

    def land(self, code: Compiler, run: Row, jumped: Value, stopped: Label, sink: Sink) -> None:
        ends = code.register("from"), code.register("to")
        if self.goal is None:
            stopped.go_unless(self.is_open(code))
            sink(self.draft(ends, run, jumped))
            return
        with code.when(~self.is_open(code)):
            with code.when(self.goal(code)):
                sink(self.draft(ends, run, jumped))
            stopped.go()


class Slides(Moves):
    """From a site of the board, along each line over sites that are `passable`, to any in range that passes `can_end`.

    It may also end on the first site that `stops` it. The tests see a site as "to". They see it as "between" too, but
    there `stops` sees the site before it, and with `lags` so does `passable`.
    """

    view: SiteView
    origin: Expr
    ways: Ways
    bounds: Bounds
    passable: Expr
    draft: Callable[[Ends, Row], MoveDraft]
    """Is given the sites that are passed over."""
    stops: Expr | None = None
    can_end: Expr | None = None
    once_a_target: bool = True
    lags: bool = False

    def start(self, code: Compiler) -> tuple[Value, DirectionTable]:
        origin = code.let(self.view.narrow(self.origin(code)))
        return origin, self.ways(code, origin, Orientation())

    def write(self, code: Compiler, sink: Sink, /) -> None:
        (least, most), (origin, directions) = self.bounds(code), self.start(code)
        if self.once_a_target:
            sink = once_a_target(self.view, sink)
        with directions.rays(origin).each() as ray:
            self.follow(code, origin, Row(ray.items, minimum(ray.length, most)), (least, least), sink)

    def follow(
        self, code: Compiler, origin: Value, ray: Row, least: Ends, sink: Sink, last: Value | None = None
    ) -> None:
        """`least` has the shortest distances that may be stopped at and offered. The way to `last` is known clear."""
        outer = code.register("between")
        behind = code.variable(outer if last is None else choose(last == 0, outer, ray[maximum(last - 1, 0)]))
        with code.block() as stopped, code.range(ray.length) if last is None else nullcontext(last) as place:
            target = code.let(ray[place])
            with code.bind(to=target, between=behind):
                stops = code.let(FALSE if self.stops is None else self.stops(code) & (least[0] <= place + 1))
                if self.lags:
                    stopped.go_unless(self.passable(code))
            behind.set(choose(stops, behind, target))
            with code.bind(to=target, between=behind):
                if not self.lags:
                    with code.when(~stops):
                        stopped.go_unless(self.passable(code))
                with (
                    code.when(least[1] <= place + 1),
                    code.when(self.can_end(code) if self.can_end else TRUE),
                ):
                    sink(self.draft((origin, target), Row(ray.items, place)))
                stopped.go_if(stops)
