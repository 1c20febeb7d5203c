"""Captures along lines that need no second piece to close them."""

from __future__ import annotations

from typing import Annotated

from engine.board import Direction
from engine.machine import OFF, Flood, Sink
from engine.machine.geometry.lines import each_line
from engine.wasm import Row, Value, minimum
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, ludeme
from ludemes.catalogue.tags import CaptureTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, plural, under
from ludemes.library.base import Effect, Then
from ludemes.library.clauses import Between, From, To
from ludemes.library.code import Code
from ludemes.library.conditions.players import IsEnemy
from ludemes.library.directions import DirectionsBetween, Heading, directions_from
from ludemes.library.moves.remove import Remove
from ludemes.library.numbers.history import LastFrom, LastTo
from ludemes.library.numbers.registers import ToSite
from ludemes.library.quirks.stray_sites import expect_board_site

_TAKE_ENEMIES = "(to if:(is Enemy (who at:(to))) (apply (remove (to))))"


class RunCapture(Effect):
    """`to` says which pieces can be taken and what happens to them."""

    to: To | None

    offers = (Feature.CAPTURES,)
    english_then = "for each piece so taken"

    def run_on(self, code: Code, ray: Row) -> Row:
        """The start of the ray, as far as its pieces can be taken."""
        to, run = self.to or To(), code.variable(0, low=0)
        to.warn_unused_except(code, self, "if_", "apply")
        if to.if_ is None:
            self.warn(
                code, f"with no `if:` in (to ...), ({self.form} ...) takes a site's number for a player's"
            )
        with code.block() as ended, ray.each() as site, code.bind(to=site):
            ended.go_unless((to.if_ or IsEnemy(who=ToSite())).emit(code))
            run.add()
        return Row(ray.items, code.let(run))

    def take(self, code: Code, site: Value, sink: Sink) -> None:
        apply = self.to.apply if self.to else None
        with code.bind(to=site):
            if apply is None:
                Remove(where=ToSite()).generate(code, sink)
            else:
                apply.offer(code, sink)

    def prey(self, say: Narrator) -> str:
        return say.nicknamed(
            "victim", say.occupant((self.to.if_ if self.to else None) or IsEnemy(who=ToSite()), "to")
        )

    def fate(self, say: Narrator) -> str:
        apply = self.to.apply if self.to else None
        if apply is None or say.reads(apply, "(apply (remove (to)))"):
            say.removing_rule()
            return "remove those pieces"
        return under("for each of those pieces", say.naming(to=f"the trapped {say.noun}")(apply))


@ludeme("intervene", CaptureTag.INTERVENE)
class Intervene(RunCapture):
    """Takes the pieces on both sides of the piece just moved, where it has come between two straight runs.

    `between` gives the length of each run, which is 1 if it is left out. Only so much of a longer run is taken.
    """

    from_: Fixed[From | None] = None
    direction: Direction | None = None
    between: Annotated[Between | None, Interest(0.3)] = None
    to: Kept[To | None] = None
    then: Fixed[Then | None] = None

    idioms = (f"(intervene (from (last To)) {_TAKE_ENEMIES})",)

    def offer(self, code: Code, sink: Sink) -> None:
        start, between = self.from_ or From(where=LastTo()), self.between or Between()
        start.warn_unused_except(code, self, "kind", "where")
        between.warn_unused_except(code, self, "range")
        view, origin = code.on(start.kind), start.site(code)
        least, most = between.bounds(code, 1, 1)
        direction = self.direction or Direction.Adjacent

        def run_within_reach(ray: Row) -> Row:
            return self.run_on(code, Row(ray.items, code.let(minimum(ray.length, most))))

        expect_board_site(self, view, origin)
        with code.when(view.on_board(origin)):
            caught = Flood(view)
            with each_line(view, view.narrow(origin), direction) as line:
                ahead, is_between = run_within_reach(line.ahead), code.flag(0)
                with code.when(ahead.length >= least), line.each_behind() as ray:
                    behind = run_within_reach(ray)
                    with code.when(behind.length >= least):
                        is_between.set(1)
                        with behind.each() as site:
                            caught.add(site)
                with code.when(is_between), ahead.each() as site:
                    caught.add(site)
            with caught.sites.each() as site:
                self.take(code, site, sink)

    def in_english(self, say: Narrator) -> str:
        origin, limit = (
            (self.from_ or From(where=LastTo())).origin(say),
            self.between.range if self.between else None,
        )
        row = (
            an(self.prey(say))
            if limit is None
            else f"a row of {plural(self.prey(say))} (counting {say(limit)} of them)"
        )
        return under(
            f"wherever {origin} has {row} on each side of it {say.line(self.direction)}", self.fate(say)
        )


@ludeme("directional", CaptureTag.APPROACH)
class Directional(RunCapture):
    """Takes the unbroken run of pieces that leads away from a site in each direction, or in that of the last move."""

    from_: Fixed[From | None] = None
    direction: Annotated[Heading | None, Interest(0.3)] = None
    to: Kept[To | None] = None
    then: Fixed[Then | None] = None

    drops_then = True
    weight = 0.5
    idioms = ((f"(directional (from (last To)) {_TAKE_ENEMIES})", Feature.MOVEMENT),)

    def offer(self, code: Code, sink: Sink) -> None:
        start = self.from_ or From(where=LastTo())
        start.warn_unused_except(code, self, "kind", "where")
        if self.to is None or self.to.apply is None:
            self.warn(code, "with no (apply ...) in its (to ...), (directional ...) takes nothing")
            return
        view, origin = code.on(start.kind), start.site(code)
        heading = self.direction or DirectionsBetween(kind=view.kind, from_=LastFrom(), to=LastTo())
        code.quirk_if(~view.on_board(origin), "Ludii fails on (directional ...) from off the board")
        with code.when(view.on_board(origin)):
            origin = view.narrow(origin)
            with directions_from(code, heading, view, origin).rays(origin).each() as ray:
                with self.run_on(code, ray).each() as site, code.bind(from_=OFF):
                    self.take(code, site, sink)

    def in_english(self, say: Narrator) -> str:
        if self.to is None or self.to.apply is None:
            return "do nothing"
        origin = (self.from_ or From(where=LastTo())).origin(say)
        way = say.ways(self.direction) if self.direction else "in the direction of the last move"
        return under(
            f"wherever an unbroken row of {plural(self.prey(say))} leads away from {origin} {way}",
            self.fate(say),
        )
