"""The site that lies some way ahead of another."""

from __future__ import annotations

from engine.board import Relative
from engine.machine import OFF, DirectionTable, SiteView
from engine.machine.geometry.direction_sets import First
from engine.machine.geometry.facings import directions_toward
from engine.machine.state.fields import LAST_FROM, LAST_TO
from engine.wasm import Value, choose
from ludemes.catalogue.declaration import Fixed, Named, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted
from ludemes.library.arguments import as_tuple, number_or
from ludemes.library.base import Kind, Number, Site
from ludemes.library.code import Code
from ludemes.library.directions import OF_LAST_MOVE, Heading, RelativeDirections, directions_from
from ludemes.library.quirks.stray_sites import expect_board_site


@ludeme("ahead")
class Ahead(Number):
    """The site `steps` along the first of the directions, by default forward; the same site if the board ends first.

    `SameDirection` is the way from `(from)` to `(to)`. The last move's ends stand in for any that is not set.
    """

    kind: Kind = None
    site: Site
    steps: Named[Fixed[Number | None]] = None
    direction: Heading | None = None

    sort = Sort.SITE
    weight = 0

    def emit(self, code: Code) -> Value:
        view, given = code.on(self.kind), code.let(self.site.emit(code))
        expect_board_site(self, view, given, least=None)
        place = code.let(number_or(code, self.steps, 1) - 1)
        reached = code.variable(choose(given < 0, OFF, given), OFF, max(given.high, view.size))
        with code.block() as done, code.when(view.on_board(given)):
            site = view.narrow(given)
            with (
                self._way(code, view, site).rays(site).each() as ray,
                code.when(place.indexes(ray.length)),
            ):
                reached.set(ray[place])
                done.go()
        return code.let(reached)

    def _way(self, code: Code, view: SiteView, site: Value) -> DirectionTable:
        heading = self.direction or Relative.Forward
        first = as_tuple(heading.directions)[:1] if isinstance(heading, RelativeDirections) else (heading,)
        if not first or first[0] not in OF_LAST_MOVE:
            return directions_from(code, heading, view, site).changed(lambda fan: (First(fan),))
        origin, target = (
            code.let(choose(code.register(name) == OFF, code[last].value, code.register(name)))
            for name, last in (("from", LAST_FROM), ("to", LAST_TO))
        )
        if first[0] is Relative.OppositeDirection:
            origin, target = target, origin
        return directions_toward(view, origin, target).changed(lambda fan: fan[-1:])

    def in_english(self, say: Narrator) -> str:
        ways, site = say.ways(self.direction or Relative.Forward), say.site(self.site)
        say.define(
            "steps off the board",
            f"where a rule names a {say.noun} so many steps away and the board ends "
            f"first, it means the {say.noun} counted from",
        )
        return f"the {say.noun} {counted(say.number(self.steps or 1), 'step')} {ways} from {site}"
