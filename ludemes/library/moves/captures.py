"""Captures by shutting pieces in."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import Annotated

from engine.board import Direction, Relation
from engine.machine import OFF, DirectionTable, MoveDraft, Sink, SiteView, bitboards
from engine.machine.fast.closed_rays import ClosedRays
from engine.machine.fast.shifts import Runs
from engine.machine.sites.bitboards import Mask
from engine.wasm import Bits, Row, Value, Variable, as_value, choose, minimum
from ludemes.catalogue import walk
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, Named, Typical, ludeme
from ludemes.catalogue.tags import CaptureTag
from ludemes.catalogue.trees import children
from ludemes.english.narrator import Narrator
from ludemes.english.prose import STOP, an, under
from ludemes.library.base import Effect, Number, Then, number_or
from ludemes.library.clauses import Apply, Between, From, PieceChoice, To
from ludemes.library.code import Code
from ludemes.library.conditions.players import IsEnemy, IsFriend
from ludemes.library.literals import INFINITY, Integer
from ludemes.library.moves.remove import Remove
from ludemes.library.numbers.history import LastTo
from ludemes.library.numbers.registers import BetweenSite, ToSite
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.regions.masks import mask_of, names_site

_SHORT_RUN = 2


class Capture(Effect):
    """`between` says which pieces can be taken and what happens to them; `to` says which pieces take them."""

    between: Between | None

    offers = (Feature.CAPTURES,)
    english_then = "for each piece so taken"

    def is_prey(self, code: Code, site: Value) -> Value:
        test = self.between.if_ if self.between else None
        if test is None:
            self.warn(
                code,
                f"with no `if:` in (between ...), ({self.form} ...) takes a site's number for a player's",
            )
        with code.bind(between=site):
            return (test or IsEnemy(who=BetweenSite())).emit(code)

    def is_hunter(self, code: Code, to: To | None, site: Value) -> Value:
        test = to.if_ if to else None
        if test is None:
            self.warn(
                code, f"with no `if:` in (to ...), ({self.form} ...) takes a site's number for a player's"
            )
        (to or To()).warn_unused_except(code, self, "if_")
        with code.bind(to=site):
            return (test or IsFriend(who=ToSite())).emit(code)

    def take(self, code: Code, site: Value, sink: Sink) -> None:
        apply = self.between.apply if self.between else None
        with code.bind(between=site):
            if apply is None:
                Remove(where=BetweenSite()).generate(code, sink)
            else:
                apply.offer(code, sink)

    @staticmethod
    def noting(took: Variable, sink: Sink) -> Sink:
        def note(draft: MoveDraft) -> None:
            took.set(1)
            sink(draft)

        return note

    def expect_taken(self, code: Code, took: Value) -> None:
        code.quirk_if(~took, f"Ludii fails when ({self.form} ...) catches a piece and does nothing to it")

    def prey(self, say: Narrator) -> str:
        """A description of the pieces that can be taken."""
        test = self.between.if_ if self.between else None
        return say.nicknamed("victim", say.occupant(test or IsEnemy(who=BetweenSite()), "between"))

    def hunters(self, say: Narrator, to: To | None) -> str:
        inner = say.naming(between=f"the trapped {say.noun}")
        return say.nicknamed(
            "captor", inner.occupant((to.if_ if to else None) or IsFriend(who=ToSite()), "to")
        )

    def capture(self, say: Narrator, trap: str) -> str:
        """The English of what happens to the pieces in a trap."""
        if say.probing:
            return f"find that {trap}"
        apply = (self.between.apply if self.between else None) or Apply(effect=Remove(where=BetweenSite()))
        fate = say.naming(between=f"the trapped {say.noun}")(apply)
        if fate.startswith(("remove the trapped piece", "turn the trapped piece")):
            fate = fate.replace(f"the trapped {say.noun}", f"its {say.noun}")
            return under(
                f"wherever {trap}",
                fate.replace("the trapped piece", "each piece so trapped", 1).replace(
                    f"{STOP}for each piece so removed,", ", and for each,", 1
                ),
            )
        return under(f"wherever {trap}", under("for each piece so trapped", fate))


@ludeme("custodial", CaptureTag.FLANK)
class Custodial(Capture):
    """Takes each straight run of pieces that lies between the piece just moved and another of its side."""

    from_: Fixed[From | None] = None
    direction: Direction | None = None
    between: Kept[Between | None] = None
    to: Annotated[To | None, Interest(0.2, presence=0)] = None
    then: Fixed[Then | None] = None

    binds = {"to": ("between",)}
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

    def origins(self, code: Code, registers: Collection[str]) -> Mask | None:
        """Includes every site from which this takes anything, where one of these registers gives the site."""
        sides, limit = self._sides(code), self.between.range if self.between else None
        if sides is None or self.from_ is None or not names_site(self.from_.where, registers):
            return None
        runs = Runs.of(code.on(), self.direction or Direction.Adjacent)
        if runs is None or (
            limit is not None and not all(isinstance(end, Integer) for end in children(limit))
        ):
            return None
        most = INFINITY if limit is None else limit.bounds(code)[1].high
        board = bitboards.whole_board(code.on())

        def mask(among: int) -> Bits:
            on_board = Bits.fixed(code, board)
            prey, hunters = (side(board) & on_board for side in sides)
            doubtful = Bits.fixed(code, among & ~board) | on_board.only_if(
                self._edge_closes(code) & (most != 1)
            )
            return runs.closed_from(prey, hunters, most) | doubtful

        return mask

    def _sides(self, code: Code) -> tuple[Mask, Mask] | None:
        """The prey and the hunters, where each is told by what a site holds."""
        if self.between is None or self.between.if_ is None or self.to is None or self.to.if_ is None:
            return None
        if (self.from_ is not None and self.from_.kind is not None) or not bitboards.covers(code.on()):
            return None
        prey, hunters = mask_of(code, self.between.if_, ["between"]), mask_of(code, self.to.if_, ["to"])
        return None if prey is None or hunters is None else (prey, hunters)

    def _edge_closes(self, code: Code) -> Value:
        return self.is_hunter(code, self.to, as_value(OFF))

    def _each_ray(
        self, code: Code, view: SiteView, origin: Value, most: Value
    ) -> AbstractContextManager[Row]:
        """Short runs are quicker to follow than to pick out."""
        direction, board = self.direction or Direction.Adjacent, bitboards.whole_board(view)
        sides = self._sides(code) if most.high > _SHORT_RUN else None
        closed = None if sides is None else ClosedRays.of(view, direction)
        if sides is None or closed is None:
            return DirectionTable.fixed(view, direction).rays(origin).each()
        prey, hunters = (side(board) for side in sides)
        return closed.each(origin, prey, hunters, self._edge_closes(code))

    def offer(self, code: Code, sink: Sink) -> None:
        start, between = self.from_ or From(where=LastTo()), self.between or Between()
        start.warn_unused_except(code, self, "kind", "where")
        between.warn_unused_except(code, self, "range", "if_", "apply")
        view, origin = code.on(start.kind), start.site(code)
        expect_board_site(self, view, origin)
        least, most = between.bounds(code, 0, INFINITY)
        took = code.flag(0)
        with (
            code.when(view.on_board(origin)),
            self._each_ray(code, view, view.narrow(origin), most) as ray,
            code.block() as safe,
        ):
            run = code.variable(0, low=0)
            with code.block() as ended, Row(ray.items, minimum(ray.length, most)).each() as site:
                ended.go_unless(self.is_prey(code, site))
                run.add()
            safe.go_if((run == 0) | (run < least))
            # Where longer runs are allowed, Ludii also asks whether site -1, beyond the edge, closes the run.
            safe.go_if((run == ray.length) & (most == 1))
            closer = code.let(choose(run < ray.length, ray[run], OFF))
            with code.bind(between=ray[run - 1]):
                safe.go_unless(self.is_hunter(code, self.to, closer))
            with code.bind(to=closer), Row(ray.items, run).each() as site:
                self.take(code, site, self.noting(took, sink))
            self.expect_taken(code, took | (most != 1))

    def in_english(self, say: Narrator) -> str:
        row = (self.between or Between()).row(say, self.prey(say), "1 or more")
        origin = (self.from_ or From(where=LastTo())).origin(say)
        line, test = say.line(self.direction), self.to.if_ if self.to else None
        if test and not row.startswith("a single") and any(node.form in ("not", "!=") for node in walk(test)):
            say.define(
                "the edge of the board",
                f"at the far end of a row, it counts as a {say.noun} that holds no piece and yet is not empty",
            )
        ends = f"with {origin} at one end and {an(self.hunters(say, self.to))} at the other"
        return self.capture(say, f"{row} lies {line}, {ends}")


@ludeme("surround", CaptureTag.SURROUND)
class Surround(Capture):
    """Takes each neighbouring piece whose other neighbours, but for `except` of them, all stand against it."""

    from_: Fixed[From | None] = None
    relation: Relation | None = None
    between: Annotated[Between | None, Interest(0.3, presence=0)] = None
    to: Annotated[To | None, Interest(0.3, presence=0)] = None
    except_: Named[Annotated[Annotated[Number, Typical(0, 2)] | None, Interest(0.5)]] = None
    with_: Named[Fixed[PieceChoice | None]] = None
    then: Fixed[Then | None] = None

    binds = {"to": ("between",)}
    drops_then = True
    idioms = (
        "(surround (from (last To)) Orthogonal (between if:(is Enemy (who at:(between)))"
        " (apply (remove (between)))) (to if:(is Friend (who at:(to)))))",
    )

    def needs(self) -> tuple[str, ...]:
        return ("from",) if self.from_ is None or self.from_.where is None else ()

    def offer(self, code: Code, sink: Sink) -> None:
        start = self.from_ or From()
        start.warn_unused_except(code, self, "kind", "where")
        (self.between or Between()).warn_unused_except(code, self, "if_", "apply")
        view, origin = code.on(start.kind), start.site(code)
        expect_board_site(self, view, origin)
        ways = DirectionTable.fixed(view, Direction(self.relation or Relation.Adjacent))
        spare, took = number_or(code, self.except_, 0), code.flag(0)
        required = as_value(OFF)
        if self.with_ is not None:
            self.with_.warn_unused_except(code, self, "pieces")
            required = self.with_.number(code)
        with code.when(view.on_board(origin)), ways.steps(view.narrow(origin)).each() as prey:
            with code.when(self.is_prey(code, prey)), code.bind(between=prey):
                gaps, has_required = code.variable(0), code.flag(required == OFF)
                with ways.steps(prey).each() as neighbour:
                    gaps.add(
                        ~code.any_of(
                            [lambda: neighbour == origin, lambda: self.is_hunter(code, self.to, neighbour)]
                        )
                    )
                    has_required.set(has_required | (view.what(neighbour) == required))
                with code.when((gaps <= spare) & has_required):
                    self.take(code, prey, self.noting(took, sink))
                    self.expect_taken(code, took)

    def in_english(self, say: Narrator) -> str:
        origin, near = (self.from_ or From()).origin(say), say.near(self.relation)
        spare = "" if self.except_ is None else f", or all but at most {say.number(self.except_)},"
        required = "" if self.with_ is None else f", with {say(self.with_)} among them"
        hunter = an(self.hunters(say, self.to))
        verb = "is" if say.noun in hunter or "captor" in hunter else "holds"
        others = f"every other {say.noun} {near} it{spare} {verb} {hunter}{required}"
        return self.capture(say, f"{an(self.prey(say))} is {near} {origin}, and {others}")
