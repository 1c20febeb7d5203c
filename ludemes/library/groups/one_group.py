"""The group that one site belongs to: `(size Group)`, `(sites Group)` and `(count Liberties)`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Annotated

from engine import ir
from engine.board import Direction
from engine.machine import Flood, Sites, SiteSet, SiteView
from engine.wasm import Row, Value
from ludemes.catalogue.declaration import Fixed, Interest, Named, Usual, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, plural, there_are
from ludemes.library.arguments import holds, sites_of
from ludemes.library.base import Condition, Kind, Number, Region, Rule, Site
from ludemes.library.code import Code
from ludemes.library.directions import Heading, directions_from
from ludemes.library.numbers.last_move import LastTo

GroupDirection = Annotated[Heading | None, Interest(0.4), Usual("Orthogonal", "Diagonal", "All")]
"""The directions in which the sites of a group hold together."""


def neighbours_by(code: Code, view: SiteView, heading: Heading | None) -> Callable[[Value], Row]:
    return lambda site: directions_from(code, heading, view, site).steps(site)


def linkage(code: Code, view: SiteView, heading: Heading | None) -> ir.Linkage:
    direction = heading or Direction.Adjacent
    return ir.Linkage(
        view, neighbours_by(code, view, heading), direction if isinstance(direction, Direction) else None
    )


class OneGroup(Rule):
    """With `if`, the sites that pass it; without, those that hold what the first site holds, even nothing."""

    direction: Heading | None
    if_: Condition | None

    binds = {"if_": ("from", "to")}

    def note_if_off(self, code: Code, view: SiteView, origin: Value) -> None:
        code.quirk_if(~view.on_board(origin), f"Ludii fails on ({self.form} ...) off the board")

    def gather(self, code: Code, view: SiteView, origin: Value, group: Flood, alike: bool = False) -> None:
        """With `alike`, a site must hold the same as the first even where there is an `if`."""
        with code.bind(to=origin), code.when(holds(code, self.if_)):
            self.note_if_off(code, view, origin)
            with code.when(view.on_board(origin)):
                group.add(view.narrow(origin))
        what = code.let(view.what(origin))

        def joins(site: Value) -> Value:
            same = [lambda: view.what(site) == what] if alike or self.if_ is None else []
            with code.bind(from_=origin, to=site):
                return code.all_of([*same, lambda: holds(code, self.if_)])

        group.spread(neighbours_by(code, view, self.direction), joins)

    def group(self, say: Narrator, origin: str) -> str:
        inner = say.naming(from_=f"its first {say.noun}")
        if self.if_ is None:
            joining = say.linked(self.direction)
            say.define("the group of a piece", "the piece, and the like pieces that are joined up with it")
            return f"the group{joining} of {origin}"
        members = plural(inner.occupant(self.if_, "to"))
        return f"the group of {members}{say.linked(self.direction)} that includes {origin}"


@ludeme("size Group", WinTag.GROUP)
class SizeGroup(OneGroup, Number):
    """How many sites are joined to this one by pieces of its kind, or by sites that pass `if`."""

    kind: Kind = None
    at: Named[Fixed[Site]]
    direction: GroupDirection = None
    if_: Named[Fixed[Condition | None]] = None

    idioms = ("(size Group at:(last To))",)

    def emit(self, code: Code) -> Value:
        view = code.on(self.kind)
        group = Flood(view)
        self.gather(code, view, code.let(self.at.emit(code)), group)
        return group.sites.length

    def in_english(self, say: Narrator) -> str:
        return f"the size of {self.group(say, say.subject(self.at))}"


@ludeme("sites Group")
class SitesGroup(OneGroup, Region):
    """The sites joined to this one, or to any of these, by pieces of its kind or by sites that pass `if`."""

    kind: Kind = None
    at: Named[Fixed[Site | None]] = None
    from_: Named[Fixed[Region | None]] = None
    direction: GroupDirection = None
    if_: Named[Fixed[Condition | None]] = None

    one_of = (("at", "from_"),)
    weight = 0.5
    idioms = ("(sites Group at:(last To))",)

    def sites(self, code: Code) -> Sites:
        view = code.on(self.kind)
        group, found = Flood(view), SiteSet(code)
        with sites_of(code, self.at or self.from_).each() as origin:
            self.gather(code, view, origin, group)
            with group.sites.each() as site:
                found.add(site)
            group.clear()
        return found

    def in_english(self, say: Narrator) -> str:
        return self.group(say, say.any(self.from_) if self.from_ else say.subject(self.at))


@ludeme("count Liberties", WinTag.TERRITORY)
class CountLiberties(OneGroup, Number):
    """How many empty sites touch the group of like pieces at a site, or where the last move ended."""

    kind: Kind = None
    at: Named[Fixed[Site | None]] = None
    direction: GroupDirection = None
    if_: Named[Fixed[Condition | None]] = None

    weight = 0.5
    idioms = ("(count Liberties Orthogonal)",)

    def lower(self, code: Code) -> ir.Expr:
        view, origin = code.on(self.kind), (self.at or LastTo()).lowered(code)
        check = partial(self.note_if_off, code, view) if self.if_ is None else None
        gather = partial(self.gather, code, view, alike=True)
        return ir.Liberties(linkage(code, view, self.direction), origin, gather, check)

    def in_english(self, say: Narrator) -> str:
        return f"the number of {plural(self._liberties(say))}"

    def amount_clause(self, say: Narrator, amount: str) -> str:
        if not say.is_adjacent(self.direction):
            return there_are(amount, self._liberties(say))
        return f"{self.group(say, say.subject(self.at))} has {counted(amount, say.liberty())}"

    def _liberties(self, say: Narrator) -> str:
        return f"empty {say.head} {say.near(self.direction)} {self.group(say, say.subject(self.at))}"
