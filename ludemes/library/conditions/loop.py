"""Rings of pieces."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from engine import ir
from engine.board import Direction, Relation
from engine.board.directions import Compass
from engine.machine import DirectionTable, FixedSites, Flood, Sites, SiteSet, SiteView
from engine.machine.geometry.walls import Wall
from engine.wasm import TRUE, Label, Value, Variable
from ludemes.catalogue.declaration import Fixed, Interest, Named, Usual, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import inflected, plural, series
from ludemes.library.arguments import as_tuple, holds, is_one_of, number_or, site_or_last_to, sites_of
from ludemes.library.base import Condition, Kind, Number, PlayerNumber, Region, Rule, Site
from ludemes.library.code import Code
from ludemes.library.directions import AbsoluteDirections, Heading
from ludemes.library.groups.one_group import neighbours_by
from ludemes.library.roles import Role, player_number
from ludemes.library.tiles.paths import tiles_for


class RingSearch(Rule):
    """Pieces like the one at `start`, all belonging to `owner`, that wall in a site next to it."""

    kind: Kind
    surround: Role | None
    surrounded: tuple[Role, ...] | None
    direction: Heading | None
    owner: Number | None
    start: Number | Region | None

    exclusive = (("surround", "surrounded"),)

    def start_site(self, code: Code) -> Value:
        return site_or_last_to(code, None if isinstance(self.start, Region) else self.start)

    @contextmanager
    def first_ring(self, code: Code) -> Iterator[tuple[Flood, Wall]]:
        """Runs the body at most once, with what is inside a ring and with the ring."""
        view = code.on(self.kind)
        if not _goes_both_ways(self.direction):
            raise self.unsupported("a direction without its opposite")
        if view.board.wrap and not view.board.region("Outer"):
            raise self.error("a board with no rim has no outside to wall off", "wrap it as a Cylinder")
        start, rim = self.start_site(code), FixedSites(code, view.board.region("Outer"))
        what, owner = code.let(view.what(start)), number_or(code, self.owner, code.mover)
        with code.block() as done:
            done.go_unless(view.on_board(start) & (what != 0))
            pockets = ir.Pockets(view, view.narrow(start), None if self._captives() else what)
            with pockets(code) as inside, code.block() as open_:
                open_.go_unless(self._may_hold(code, view.who(inside)))
                enclosed, border = self._fill(code, inside, what, rim, open_), Flood(view)
                with enclosed.sites.each() as site, _orthogonal(view).steps(site).each() as neighbour:
                    open_.go_unless(enclosed.has(neighbour) | (view.who(neighbour) == owner))
                    border.add(neighbour, when=~enclosed.has(neighbour))
                wall = Wall(view, border.sites, neighbours_by(code, view, self.direction))
                open_.go_unless(wall.start_at_pair(what))
                yield enclosed, wall
                done.go()

    def _captives(self) -> tuple[Role, ...]:
        return as_tuple(self.surround) + as_tuple(self.surrounded)

    def _may_hold(self, code: Code, holder: Value) -> Value:
        captives = [player_number(code, role) for role in self._captives()]
        return is_one_of(code, holder, captives) if captives else TRUE

    def _fill(self, code: Code, inside: Value, what: Value, rim: Sites, open_: Label) -> Flood:
        """The sites that may be held and can be seen, one from another, without looking through the wall."""
        view = code.on(self.kind)
        enclosed = Flood(view)
        enclosed.add(inside)
        with (
            enclosed.each() as site,
            _orthogonal(view).rays(site).each() as ray,
            code.block() as walled,
            ray.each() as seen,
            code.when(~enclosed.has(seen)),
        ):
            walled.go_if(view.what(seen) == what)
            open_.go_if(rim.contains(seen))
            enclosed.add(seen, when=self._may_hold(code, view.who(seen)))
        return enclosed

    def ring(self, say: Narrator) -> str:
        captives = series((plural(say.owned(inflected("piece"), role)) for role in self._captives()), "or")
        anything = f"at least one {say.noun}, whatever is on it"
        inside = f"nothing but {captives}" if self._captives() else anything
        pieces = plural(say.owned(inflected("piece"), self.owner or Role.Mover))
        joined_ = "" if say.is_adjacent(self.direction) else f", joined {say.ways(self.direction)},"
        return f"closed ring of {pieces}{joined_} that surrounds {inside}"

    def origin(self, say: Narrator) -> str:
        return say.any(self.start) if isinstance(self.start, Region) else say.subject(self.start)


def _goes_both_ways(heading: Heading | None) -> bool:
    given = heading.directions if isinstance(heading, AbsoluteDirections) else heading
    ways = as_tuple(given)
    bearings = {way.name for way in ways if isinstance(way, Direction) and way.name in Compass.__members__}
    relations = [way for way in ways if isinstance(way, Direction) and way.name in Relation.__members__]
    opposites = {bearing.translate(str.maketrans("NSEW", "SNWE")) for bearing in bearings}
    return bearings == opposites and len(bearings) + len(relations) == len(set(ways))


def _orthogonal(view: SiteView) -> DirectionTable:
    return DirectionTable.fixed(view, Direction.Orthogonal)


@ludeme("is Loop", WinTag.LOOP)
class IsLoop(RingSearch, Condition):
    """Pieces like the last one placed, and belonging to the mover, wall in a site next to it.

    What is walled in may be anything, or with `surround` only those players' pieces. With `path`, and a tile
    at the start, it asks instead whether a path of the `owner`'s colour comes back to that tile.
    """

    kind: Kind = None
    surround: Named[Annotated[Role | None, Interest(0.2), Usual("Next")]] = None
    surrounded: Fixed[tuple[Role, ...] | None] = None
    direction: Fixed[Heading | None] = None
    owner: Fixed[PlayerNumber | None] = None
    start: Fixed[Site | Region | None] = None
    path: Named[Fixed[bool | None]] = None

    idioms = ("(is Loop)",)

    def emit(self, code: Code) -> Value:
        found = code.flag(0)
        with code.block() as done:
            if self.path:
                self._follow_paths(code, found, done)
            with self.first_ring(code):
                found.set(1)
        return code.let(found)

    def _follow_paths(self, code: Code, found: Variable, done: Label) -> None:
        tiles, colour = tiles_for(code, self), number_or(code, self.owner, code.mover)
        with code.when(tiles.is_tile(self.start_site(code))):
            with sites_of(code, self.start).each() as start, code.when(tiles.is_tile(start)):
                found.set(found | tiles.path_closes(start, colour))
            done.go()

    def in_english(self, say: Narrator) -> str:
        ring = (
            f"path in {say.whose(self.owner)} colour that comes back to it" if self.path else self.ring(say)
        )
        return f"{self.origin(say)} {say.yes('is', 'is not')} part of a {ring}"


@ludeme("sites Loop")
class SitesLoop(RingSearch, Region):
    """The ring that `(is Loop)` finds, or with `inside`, what it walls in."""

    inside: Named[Fixed[Condition | None]] = None
    kind: Kind = None
    surround: Named[Fixed[Role | None]] = None
    surrounded: Fixed[tuple[Role, ...] | None] = None
    direction: Fixed[Heading | None] = None
    owner: Fixed[PlayerNumber | None] = None
    start: Fixed[Site | Region | None] = None

    weight = 0.1
    idioms = ("(sites Loop inside:True)",)

    def sites(self, code: Code) -> Sites:
        found = SiteSet(code)
        with self.first_ring(code) as (enclosed, wall):
            with code.when(holds(code, self.inside, default=False)), enclosed.sites.each() as site:
                found.add(site)
            with code.otherwise():
                wall.tighten()
                with wall.sites.each() as site:
                    found.add(site)
        return found

    def in_english(self, say: Narrator) -> str:
        return f"{say.head} {say.flagged(self.inside, 'inside') or 'of'} a {self.ring(say)}, through {self.origin(say)}"
