"""Sites along straight lines and walks."""

from __future__ import annotations

from enum import auto
from functools import partial
from itertools import product, starmap
from typing import Annotated

from engine import ir
from engine.board import Direction, Relation, Turn
from engine.machine import Sites, SiteSet
from engine.wasm import Row
from ludemes.catalogue.declaration import Fixed, Interest, Named, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import singular
from ludemes.library.arguments import (
    as_tuple,
    emit_all,
    holds,
    lowered_if,
    lowered_or,
    number_or,
    site_or_last_to,
    sites_of,
)
from ludemes.library.base import Condition, Kind, Region, Site
from ludemes.library.code import Code
from ludemes.library.directions import AbsoluteDirections, Heading, directions_from
from ludemes.library.literals import INFINITY
from ludemes.library.quirks.stray_sites import expect_board_site, expect_site
from ludemes.library.regions.expand_and_around import Distance
from ludemes.library.roles import read_register


@ludeme("sites Direction")
class SitesInDirection(Region):
    """The sites along straight lines from a site or region, up to `distance` or the first `(to)` that stops them."""

    from_: Named[Annotated[Site | Region, Interest(0.3)]]
    direction: Heading | None = None
    included: Named[Fixed[Condition | None]] = None
    stop: Named[Fixed[Condition | None]] = None
    stop_included: Named[Fixed[Condition | None]] = None
    distance: Named[Annotated[Distance | None, Interest(0.3)]] = None
    kind: Kind = None

    binds = {"stop": ("to",), "stop_included": ("to",)}
    weight = 0.1
    idioms = ("(sites Direction from:(last To) Orthogonal)",)

    def sites(self, code: Code) -> Sites:
        view, heading = code.on(self.kind), self.direction or Direction.Adjacent
        given = heading.directions if isinstance(heading, AbsoluteDirections) else heading
        return ir.Along(
            view,
            sites_of(code, self.from_),
            partial(expect_board_site, self, view, least=None),
            partial(directions_from, code, heading, view),
            as_tuple(given) if isinstance(given, Direction | tuple) else None,
            number_or(code, self.distance, INFINITY),
            lowered_if(code, self.included),
            lowered_if(code, self.stop),
            lowered_or(code, self.stop_included, False),
        )(code)

    def in_english(self, say: Narrator) -> str:
        rest = (
            "[ (no further than {distance:steps})][{included?}, the starting $site included]"
            "[, stopping at the first $site {stop:that}][{stop_included?}, which is included]"
        )
        line = f"{say.line(self.direction)} from {say.any(self.from_)}"
        return f"{say.head} {line}{singular(say.fill(self, rest))}"


@ludeme("sites Between")
class SitesBetween(Region):
    """Each site `(between)` two others on a straight line, for which `cond` holds."""

    direction: Heading | None = None
    kind: Kind = None
    from_: Named[Site]
    from_included: Named[Fixed[Condition | None]] = None
    to: Named[Site]
    to_included: Named[Fixed[Condition | None]] = None
    cond: Named[Fixed[Condition | None]] = None

    binds = {
        "from_included": ("from", "to"),
        "to_included": ("from", "to"),
        "cond": ("from", "to", "between"),
    }
    weight = 0

    def sites(self, code: Code) -> Sites:
        view, found = code.on(self.kind), SiteSet(code)
        start, end = emit_all(code, self.from_, self.to)
        with code.when(view.on_board(start) & view.on_board(end)), code.bind(from_=start, to=end):
            origin = view.narrow(start)
            for site, included in ((origin, self.from_included), (view.narrow(end), self.to_included)):
                with code.when(holds(code, included, default=False)):
                    found.add(site)
            rays = directions_from(code, self.direction, view, origin).rays(origin)
            with code.block() as done, rays.each() as ray, code.range(ray.length) as place:
                with code.when(ray[place] == end):
                    with Row(ray.items, place).each() as site, code.bind(between=site):
                        with code.when(holds(code, self.cond)):
                            found.add(site)
                    done.go()
        return found

    def in_english(self, say: Narrator) -> str:
        line = f"on the straight line{f' {say.ways(self.direction)}' if self.direction else ''}"
        ends = say.fill(self, "[{from_included?}, the first included][{to_included?}, the second included]")
        noun = f"{say.head} {line} between {say.site(self.from_)} and {say.site(self.to)}{ends}"
        return say.naming(from_=say.site(self.from_), to=say.site(self.to)).such(noun, self.cond, "between")


class Sight(Symbol):
    """What to take from each line of sight."""

    Empty = auto()
    Farthest = auto()
    Piece = auto()


@ludeme("sites LineOfSight")
class SitesInSight(Region):
    """What is seen along each line from a site: the first piece, the empty sites before it, or the last of those."""

    sight: Sight | None = None
    kind: Kind = None
    at: Named[Annotated[Site | None, Interest(0.3)]] = None
    direction: Heading | None = None

    weight = 0.2
    idioms = ("(sites LineOfSight Piece at:(last To))", "(sites LineOfSight Empty at:(last To))")
    unspoken = ("kind",)

    def sites(self, code: Code) -> Sites:
        view, given, found = code.on(), site_or_last_to(code, self.at), SiteSet(code)
        if self.kind not in (None, view.kind):
            message = f"(sites LineOfSight ...) looks along the board's {view.kind} sites whatever it is told"
            self.warn(code, message)
        expect_site(self, view, given)
        with code.when(view.on_board(given)):
            origin = view.narrow(given)
            with directions_from(code, self.direction, view, origin).rays(origin).each() as ray:
                clear = code.variable(0, 0, ray.length.high)
                with code.block() as blocked, ray.each() as site:
                    blocked.go_if(view.what(site) != 0)
                    clear.add()
                    if self.sight is Sight.Empty:
                        found.add(site)
                if self.sight is not Sight.Empty:
                    place = code.let(clear - (self.sight is Sight.Farthest))
                    with code.when(place.indexes(ray.length)):
                        found.add(ray[place])
        return found

    def in_english(self, say: Narrator) -> str:
        line = f"{say.line(self.direction)} from {say.site(self.at)}"
        if self.sight is Sight.Empty:
            return f"empty {say.head} reached over empty {say.noun}s {line}"
        if self.sight is Sight.Farthest:
            return f"{say.head} at the far end of the empty stretch {line}"
        return f"{say.head} of the first piece met {line}"


@ludeme("sites")
class SitesByWalk(Region):
    """Where these walks end, from a site or from `(from)`. They start in each orthogonal direction."""

    kind: Kind = None
    origin: Site | None = None
    walks: Fixed[tuple[tuple[Turn, ...], ...]]
    rotations: Named[Fixed[Condition | None]] = None

    weight = 0
    english = (
        "@ at the end of {walks:walks} from {origin|the piece's $site}[{rotations!}, setting out north only]"
    )

    def needs(self) -> tuple[str, ...]:
        return ("from",) if self.origin is None else ()

    def sites(self, code: Code) -> Sites:
        view, found = code.on(self.kind), SiteSet(code)
        given = self.origin.emit(code) if self.origin else read_register(code, "from", "a walk's (from)")
        origin, board = code.let(given), view.board
        expect_site(self, view, origin)

        def ends(turning: bool, site: int) -> list[int]:
            headings = board.supported(Relation.Orthogonal)[: None if turning else 1]
            reached = (board.walk(site, walk, heading) for heading in headings for walk in self.walks)
            return [end for end in reached if end is not None]

        cases = product((False, True), range(view.size))
        rows = view.rows(("walks", self.walks), lambda: starmap(ends, cases))
        with code.when(view.on_board(origin)):
            with rows[holds(code, self.rotations) * view.size + view.narrow(origin)].each() as end:
                found.add(end)
        return found
