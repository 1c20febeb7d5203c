"""Sets of sites that are found from others."""

from __future__ import annotations

from collections.abc import Callable

from engine.board import Direction
from engine.ir.node import Compiler, Expr, Region
from engine.ir.values import holds_at
from engine.machine import DirectionTable, Sites, SiteSet, SiteView
from engine.wasm import FALSE, TRUE, Row, Value, minimum


class Where(Region):
    """The sites that pass a test, which sees each in the register `name`."""

    sites: Region
    name: str
    test: Expr

    def write(self, code: Compiler, /) -> Sites:
        return self.sites(code).where(lambda site: holds_at(code, self.test, site, self.name))


class Expanded(Region):
    """Some sites, and all within so many steps of them."""

    view: SiteView
    core: Sites
    direction: Direction
    steps: Value
    check: Callable[[Value], None]
    """Sees each number before it is known to be on the board."""

    def write(self, code: Compiler, /) -> Sites:
        view, grown = self.view, SiteSet(code)
        grown.add_all(self.core)
        grown.make_room_for(view.size - 1)
        with code.range(self.steps), grown.frozen().each() as site:
            self.check(site)
            with code.when(view.on_board(site)):
                with DirectionTable.fixed(view, self.direction).steps(view.narrow(site)).each() as neighbour:
                    grown.add(neighbour)
        return grown


class Around(Region):
    """The sites at a distance along a line from the centre that pass a test as "to". It sees their origin as "from"."""

    view: SiteView
    centre: Sites
    direction: Direction
    distance: Value
    test: Expr | None
    with_centre: Expr | None

    def write(self, code: Compiler, /) -> Sites:
        view, around, distance = self.view, SiteSet(code), self.distance
        ways = DirectionTable.fixed(view, self.direction)
        with self.centre.each() as origin, code.when(view.on_board(origin)):
            with ways.rays(view.narrow(origin)).each() as ray, code.when((distance - 1).indexes(ray.length)):
                site = code.let(ray[distance - 1])
                with code.bind(from_=origin, to=site), code.when(self.test(code) if self.test else TRUE):
                    around.add(site)
        included = code.let(self.with_centre(code) if self.with_centre else FALSE)
        with self.centre.each() as origin:
            with code.when(included):
                around.add(origin)
            with code.otherwise():
                around.discard(origin)
        return around


class Along(Region):
    """The sites on lines from the origins, up to a distance or to the first that `stops` them as "to"."""

    view: SiteView
    origins: Sites
    check: Callable[[Value], None]
    ways: Callable[[Value], DirectionTable]
    directions: tuple[Direction, ...] | None
    """The ways, if they are the same from every site."""
    distance: Value
    with_origins: Expr | None
    stops: Expr | None
    with_stops: Expr

    def write(self, code: Compiler, /) -> Sites:
        view, found = self.view, SiteSet(code)
        with self.origins.each() as given:
            self.check(given)
            with code.when(self.with_origins(code) if self.with_origins else FALSE):
                found.add(given)
            with code.when(view.on_board(given)):
                origin = view.narrow(given)
                with self.ways(origin).rays(origin).each() as ray, code.block() as stopped:
                    with (
                        Row(ray.items, minimum(ray.length, self.distance)).each() as site,
                        code.bind(to=site),
                    ):
                        with code.when(self.stops(code) if self.stops else FALSE):
                            with code.when(self.with_stops(code)):
                                found.add(site)
                            stopped.go()
                        found.add(site)
        return found
