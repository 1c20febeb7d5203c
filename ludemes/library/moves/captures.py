"""Captures by where pieces stand: custodial, surround, enclose, intervene and directional."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated

from engine import ir
from engine.board import Direction, Relation
from engine.machine import OFF, DirectionTable, Flood, Sink, SiteView, flagging
from engine.machine.geometry.lines import each_line
from engine.wasm import Label, Row, Value, as_value, choose, minimum
from ludemes.catalogue import walk
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, Ludeme, Named, Typical, ludeme
from ludemes.catalogue.tags import CaptureTag
from ludemes.catalogue.trees import children
from ludemes.english.narrator import Narrator
from ludemes.english.prose import STOP, an, counted, is_flat, plural, singular, under
from ludemes.library.arguments import lowered_or, number_or
from ludemes.library.base import Condition, Effect, Kind, Number, Region, Then
from ludemes.library.clauses import Apply, Between, From, FromCurrentSite, FromOneSite, PieceChoice, To
from ludemes.library.code import Code
from ludemes.library.conditions.players import IsEnemy, IsFriend
from ludemes.library.directions import DirectionsBetween, Heading, directions_from
from ludemes.library.groups.one_group import GroupDirection, linkage
from ludemes.library.literals import INFINITY
from ludemes.library.moves.remove import Remove
from ludemes.library.numbers.last_move import LastFrom, LastTo
from ludemes.library.numbers.registers import BetweenSite, ToSite

_Side = type[IsEnemy | IsFriend]
_SITE_OF = {"between": BetweenSite(), "to": ToSite()}


_HOLDERS = frozenset({"is Empty", "is Friend", "is Enemy"})
_TAKE_ENEMIES = "(to if:(is Enemy (who at:(to))) (apply (remove (to))))"


class Capture(FromOneSite, Effect):
    """One clause says which pieces can be taken and what happens to them. `to` may say which pieces take them."""

    between: Between | None

    offers = (Feature.CAPTURES,)
    english_then = "for each piece so taken"

    @property
    def prey_clause(self) -> Between | To:
        return self.between or Between()

    def prey_test(self, code: Code) -> ir.Expr:
        return self._lowered_test(code, self.prey_clause, IsEnemy)

    def hunter_test(self, code: Code, to: To | None) -> ir.Expr:
        return self._lowered_test(code, to or To(), IsFriend)

    def run_on(self, code: Code, ray: Row) -> Row:
        """The start of the ray, as far as its pieces can be taken."""
        return ir.leading_run(code, ray, self.prey_test(code), self.prey_clause.form)

    def _lowered_test(self, code: Code, clause: Between | To, default: _Side) -> ir.Expr:
        if clause.if_ is None:
            mistake = f"({self.form} ...) takes a site's number for a player's"
            self.warn(code, f"with no `if:` in ({clause.form} ...), {mistake}")
        return _test(clause, default).lowered(code)

    @property
    def _fate(self) -> Apply:
        return self.prey_clause.apply or Apply(effect=Remove(where=_SITE_OF[self.prey_clause.form]))

    def take(self, code: Code, site: Value, sink: Sink) -> None:
        with code.bind(**{self.prey_clause.form: site}):
            self._fate.lower(code)(code, sink)

    def expect_taken(self, code: Code, took: Value) -> None:
        code.quirk_if(~took, f"Ludii fails when ({self.form} ...) catches a piece and does nothing to it")

    def prey(self, say: Narrator) -> str:
        """A description of the pieces that can be taken."""
        return say.nicknamed("victim", say.occupant(_test(self.prey_clause, IsEnemy), self.prey_clause.form))

    def hunters(self, say: Narrator, to: To | None) -> str:
        inner = say.naming(between=f"the trapped {say.noun}")
        return say.nicknamed("captor", inner.occupant(_test(to or To(), IsFriend), "to"), is_last=True)

    def capture(self, say: Narrator, trap: str, victims: str = "") -> str:
        """The English of what happens to the pieces in a trap, given as a clause and perhaps as a noun too."""
        if say.probing:
            return f"find that {trap}"
        fate = say.naming(between=f"the trapped {say.noun}")(self._fate)
        if victims and is_flat(victims):
            if taken := re.fullmatch(
                f"remove the trapped piece(?:{STOP}for each piece so removed, ([\\w ]*))?", fate
            ):
                return f"capture {victims}" + (f", and {taken[1]} for each piece" if taken[1] else "")
            if turned := re.fullmatch(r"turn the trapped piece into ([\w ']*)", fate):
                return f"convert {victims}: each piece becomes {turned[1]}"
        if not fate.startswith(("remove the trapped piece", "turn the trapped piece")):
            return under(f"wherever {trap}", under("for each piece so trapped", fate))
        fate = fate.replace(f"the trapped {say.noun}", f"its {say.noun}")
        fate = fate.replace("the trapped piece", "each piece so trapped", 1)
        fate = fate.replace(f"{STOP}for each piece so removed,", ", and for each,", 1)
        return under(f"wherever {trap}", fate)


def _test(clause: Between | To, default: _Side) -> Condition:
    return clause.if_ or default(who=_SITE_OF[clause.form])


@ludeme("custodial", CaptureTag.FLANK)
class Custodial(Capture):
    """Takes each straight run of pieces that lies between the piece just moved and another of its side."""

    from_: Fixed[From | None] = None
    direction: Direction | None = None
    between: Kept[Between | None] = None
    to: Annotated[To | None, Interest(0.2, presence=0)] = None
    then: Fixed[Then | None] = None

    binds = {"to": ("between",)}
    uses = {**Capture.uses, "between": ("range", "if_", "apply"), "to": ("if_",)}
    weight = 3
    idioms = (
        "(custodial (from (last To)) (between (max 1) if:(is Enemy (who at:(between)))"
        " (apply (remove (between)))) (to if:(is Friend (who at:(to)))))",
        "(custodial (from (last To)) (between (exact 2) if:(is Enemy (who at:(between)))"
        " (apply (remove (between)))) (to if:(is Friend (who at:(to)))))",
        "(custodial (from (last To)) (between (max 3) if:(is Enemy (who at:(between)))"
        " (apply (and (remove (between)) (add (piece (mover)) (to (between))))))"
        " (to if:(is Friend (who at:(to)))))",
    )

    def lower(self, code: Code) -> ir.Moves:
        view = self.view(code)
        return ir.Flanked(
            self._fate.lower(code),
            view,
            self.start.lowered_site(code),
            partial(self.check_origin, view),
            self.direction or Direction.Adjacent,
            (self.between or Between()).lowered_bounds(code, 0, INFINITY),
            self.prey_test(code),
            self.hunter_test(code, self.to),
            partial(self.expect_taken, code),
        )

    def in_english(self, say: Narrator) -> str:
        row = (self.between or Between()).row(say, self.prey(say), "1 or more")
        origin = self.start.subject(say)
        line, test = say.line(self.direction), self.to.if_ if self.to else None
        if test and not row.startswith("a single") and any(node.form in ("not", "!=") for node in walk(test)):
            edge = f"a {say.noun} that holds no piece and yet is not empty"
            say.define("the edge of the board", f"at the far end of a row, it counts as {edge}")
        ends = f"with {origin} at one end and {an(self.hunters(say, self.to))} at the other"
        alone = " on its own" * row.startswith("a single")
        victims = f"every {re.sub('^(a single|an) ', '', row)} that is sandwiched{alone} {line}"
        victims += f" between {origin} and {an(self.hunters(say, self.to))}"
        return self.capture(say, f"{row} lies {line}, {ends}", victims)


@ludeme("surround", CaptureTag.SURROUND)
class Surround(Capture, FromCurrentSite):
    """Takes each neighbouring piece whose other neighbours, but for `except` of them, all stand against it."""

    from_: Fixed[From | None] = None
    relation: Relation | None = None
    between: Annotated[Between | None, Interest(0.3, presence=0)] = None
    to: Annotated[To | None, Interest(0.3, presence=0)] = None
    except_: Named[Annotated[Annotated[Number, Typical(0, 2)] | None, Interest(0.5)]] = None
    with_: Named[Fixed[PieceChoice | None]] = None
    then: Fixed[Then | None] = None

    binds = {"to": ("between",)}
    uses = {**Capture.uses, "between": ("if_", "apply"), "to": ("if_",), "with_": ("pieces",)}
    drops_then = True
    idioms = (
        "(surround (from (last To)) Orthogonal (between if:(is Enemy (who at:(between)))"
        " (apply (remove (between)))) (to if:(is Friend (who at:(to)))))",
    )

    def offer(self, code: Code, sink: Sink) -> None:
        view, origin = self.origin(code)
        directions = DirectionTable.fixed(view, Direction(self.relation or Relation.Adjacent))
        spare, took = number_or(code, self.except_, 0), code.flag(0)
        required = as_value(OFF) if self.with_ is None else self.with_.number(code)
        with code.when(view.on_board(origin)), directions.steps(view.narrow(origin)).each() as prey:
            with code.bind(between=prey), code.when(self.prey_test(code)(code)):
                gaps, has_required = code.variable(0), code.flag(required == OFF)
                with directions.steps(prey).each() as neighbour:
                    is_hunter = partial(ir.holds_at, code, self.hunter_test(code, self.to), neighbour, "to")
                    gaps.add(~code.any_of([lambda: neighbour == origin, is_hunter]))
                    has_required.set(has_required | (view.what(neighbour) == required))
                with code.when((gaps <= spare) & has_required):
                    self.take(code, prey, flagging(took, sink))
                    self.expect_taken(code, took)

    def in_english(self, say: Narrator) -> str:
        origin, near = self.start.subject(say), say.near(self.relation)
        spare = "" if self.except_ is None else f", or all but at most {say.number(self.except_)},"
        required = "" if self.with_ is None else f", with {say(self.with_)} among them"
        hunter = an(self.hunters(say, self.to))
        verb = "is" if say.noun in hunter or "captor" in hunter else "holds"
        others = f"every other {say.noun} {near} it{spare} {verb} {hunter}{required}"
        victims = f"any {singular(self.prey(say))} {near} {origin} if {others}"
        return self.capture(say, f"{an(self.prey(say))} is {near} {origin}, and {others}", victims)


@ludeme("enclose", CaptureTag.ENCLOSE)
class Enclose(Capture):
    """Takes each group next to the piece just moved that touches no empty site, or at most `numException`.

    Where `between` asks about empty sites, so that they can be enclosed too, the wall must be one chain.
    """

    kind: Kind = None
    from_: Fixed[From | None] = None
    direction: GroupDirection = None
    between: Kept[Between | None] = None
    num_exception: Named[Annotated[Annotated[Number, Typical(1, 2)] | None, Interest(0.3)]] = None
    then: Fixed[Then | None] = None

    uses = {"from_": ("where",), "between": ("if_", "apply")}
    weight = 2
    idioms = (
        "(enclose (from (last To)) Orthogonal (between if:(is Enemy (who at:(between)))"
        " (apply (remove (between)))))",
    )

    def offer(self, code: Code, sink: Sink) -> None:
        view, start = code.on(self.kind), self.start
        if isinstance(start.where, Region):
            unused = "(enclose ...) makes no use of a region in its (from ...)"
            self.warn(code, f"{unused}, and starts at (last To)")
            start = From(where=LastTo())
        origin, took, links = start.site(code), code.flag(0), linkage(code, view, self.direction)
        spare = lowered_or(code, self.num_exception, 0)
        vet = partial(_follow_wall, view, links.neighbours) if self._takes_empty_sites() else None
        with code.when(view.on_board(origin) & (view.what(origin) != 0)):
            with ir.Enclosed(links, view.narrow(origin), self.prey_test(code), spare, vet)(code) as group:
                with group.each() as site:
                    self.take(code, site, flagging(took, sink))
                self.expect_taken(code, took)

    def _takes_empty_sites(self) -> bool:
        test = self.prey_clause.if_
        return test is not None and "is Empty" in _holders_admitted(test)

    def in_english(self, say: Narrator) -> str:
        origin, joining = self.start.subject(say), say.linked(self.direction)
        free = "no" if self.num_exception is None else f"at most {say.number(self.num_exception)}"
        group = f"a group of {plural(self.prey(say))} next to {origin}"
        both = "both for the group and for what is next to it"
        only = f" (going {say.ways(self.direction)}, {both})" if joining else ""
        lack = f"has {counted(free, say.liberty())}{only}"
        return self.capture(say, f"{group} {lack}", f"every {group.removeprefix('a ')} that {lack}")


def _holders_admitted(test: Ludeme) -> frozenset[str]:
    """Which of empty, friendly and enemy sites a test seems to admit, judged by its words as Ludii judges."""
    admitted = frozenset({test.form} & _HOLDERS).union(*map(_holders_admitted, children(test)))
    if test.form == "not":
        for denied in ("is Friend", "is Enemy", "is Empty"):
            if denied in admitted:
                return _HOLDERS - {denied}
    return admitted


def _follow_wall(view: SiteView, neighbours: Callable[[Value], Row], group: Flood, broken: Label) -> None:
    """Goes to `broken` unless always stepping to the first unvisited piece of the wall visits all of it."""
    code, wall, passed = view.code, Flood(view), Flood(view)
    with group.sites.each() as site, neighbours(site).each() as neighbour:
        wall.add(neighbour, when=~group.has(neighbour))
    pieces = wall.sites
    code.quirk_if(pieces.length == 0, "Ludii fails when (enclose ...) takes in the whole board")
    broken.go_if(pieces.length == 0)
    here = code.variable(pieces[0], 0, view.size - 1)
    with code.range(pieces.length - 1):
        passed.add(here)
        with DirectionTable.fixed(view, Direction.All).steps(code.let(here)).each_backwards() as step:
            here.set(choose(wall.has(step) & ~passed.has(step), step, here))
        broken.go_if(passed.has(here))


class RunCapture(Capture):
    """Takes a run that needs no second piece to close it. Here `to` says which pieces can be taken."""

    to: To | None

    uses = {**Capture.uses, "to": ("if_", "apply")}

    @property
    def prey_clause(self) -> To:
        return self.to or To()

    def capture(self, say: Narrator, trap: str, victims: str = "") -> str:
        if say.reads(self._fate, "(apply (remove (to)))"):
            say.removing_rule()
            return under(f"wherever {trap}", "capture those pieces")
        fate = say.naming(to=f"the trapped {say.noun}")(self._fate)
        return under(f"wherever {trap}", under("for each of those pieces", fate))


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

    uses = {**RunCapture.uses, "between": ("range",)}
    idioms = (f"(intervene (from (last To)) {_TAKE_ENEMIES})",)

    def offer(self, code: Code, sink: Sink) -> None:
        view, origin = self.origin(code)
        least, most = (self.between or Between()).bounds(code, 1, 1)
        direction = self.direction or Direction.Adjacent

        def run_within_reach(ray: Row) -> Row:
            return self.run_on(code, Row(ray.items, code.let(minimum(ray.length, most))))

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
        origin, prey = self.start.subject(say), self.prey(say)
        limit = self.between.range if self.between else None
        row = an(prey) if limit is None else f"a row of {plural(prey)} (counting {say(limit)} of them)"
        return self.capture(say, f"{origin} has {row} on each side of it {say.line(self.direction)}")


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
        if self.prey_clause.apply is None:
            self.warn(code, "with no (apply ...) in its (to ...), (directional ...) takes nothing")
            return
        view, origin = self.view(code), self.start.site(code)
        heading = self.direction or DirectionsBetween(kind=view.kind, from_=LastFrom(), to=LastTo())
        code.quirk_if(~view.on_board(origin), "Ludii fails on (directional ...) from off the board")
        with code.when(view.on_board(origin)):
            origin = view.narrow(origin)
            with directions_from(code, heading, view, origin).rays(origin).each() as ray:
                with self.run_on(code, ray).each() as site, code.bind(from_=OFF):
                    self.take(code, site, sink)

    def in_english(self, say: Narrator) -> str:
        if self.prey_clause.apply is None:
            return "do nothing"
        origin = self.start.subject(say)
        way = say.ways(self.direction) if self.direction else "in the direction of the last move"
        return self.capture(
            say, f"an unbroken row of {plural(self.prey(say))} leads away from {origin} {way}"
        )
