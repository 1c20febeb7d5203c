"""Jumping over pieces."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.machine import Candidates, Landing, MoveDraft, Sink, SiteView
from engine.machine.geometry.parallel_moves import ParallelMoves
from engine.machine.play.moves import once_a_target
from engine.wasm import Label, Row, Value, as_value, choose, maximum, minimum
from ludemes.catalogue.declaration import Fixed, Kept, Named, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted, plural, sentences, under
from ludemes.library.base import NonDecision, Region, Then, holds, number_or
from ludemes.library.clauses import Between, From, To
from ludemes.library.code import Code
from ludemes.library.directions import Heading
from ludemes.library.moves.piece_move import Travel, early_ways
from ludemes.library.optimiser.condition_masks import Survey, Verdict
from ludemes.library.optimiser.landing import needs_vacancy
from ludemes.library.quirks.stray_sites import expect_board_site


@ludeme("move Hop", PlayTag.HOP, ConceptTag.HopDecision, ConceptTag.Hop, Topic.ADJACENCY)
class MoveHop(Travel):
    """Jumps a piece along a line over a hurdle: a run of sites that `between` allows, one long by default.

    It may cross `before` sites on the way to the hurdle and `after` more beyond its landing, if `to` allows them.
    With a condition in the `apply` of `to`, it lands only on the first site that `to` does not allow, if that
    meets the condition.
    """

    from_: Fixed[From | None] = None
    direction: Heading | None = None
    between: Kept[Between | None] = None
    to: To
    stack: Named[Fixed[bool | None]] = None
    then: Then | None = None

    binds = {"to": ("from",), "between": ("from",)}
    idioms = (
        "(move Hop (between if:(is Occupied (between))) (to if:(is Empty (to))))",
        "(move Hop (between if:(is Enemy (who at:(between))) (apply (remove (between))))"
        " (to if:(is Empty (to))))",
    )

    def start(self, code: Code) -> From:
        start = super().start(code)
        if not isinstance(start.where, Region):
            return start
        self.warn(code, "a hop makes no use of a region in its (from ...), and starts at (from)")
        return replace(start, where=None)

    @property
    def landing(self) -> Landing:
        test = self.to.apply.if_ if self.to.apply and self.to.apply.if_ else self.to.if_
        return Landing.EMPTY if needs_vacancy(test) else Landing.ANY

    def check_origin(self, code: Code, view: SiteView, origin: Value) -> None:
        expect_board_site(self, view, origin)

    def offer_from(self, code: Code, view: SiteView, origin: Value, sink: Sink) -> None:
        between = self.between or Between()
        self._check_clauses(code)
        if self.to.if_ is None:
            raise self.to.error("a hop's (to ...) needs an `if:`", "for instance if:(is Empty (to))")
        if between.apply is None:
            sink = once_a_target(view, sink)
        ways = early_ways(code, self.direction, view, origin)
        if code.optimise and self._is_short(code):
            with ways.rays(origin).each() as ray, code.when(ray.length > 1):
                self._try_short(code, view, (origin, code.let(ray[1])), Row(ray.items, 1), sink)
            return
        least, most = between.bounds(code, 1, 1)
        with code.when(least == 0), ways.steps(origin).each() as target:
            with code.bind(to=target), code.when(holds(code, self.to.if_)):
                sink(
                    self.journey(
                        code,
                        view,
                        (origin, target),
                        partial(between.write, code, code.register("between")),
                    )
                )
        if self.between is not None and between.if_ is None:
            self.warn(code, "with no `if:` in its (between ...), a hop finds no hurdle")
            return
        run_up = number_or(code, between.before, 0)
        with code.when(most > 0), ways.rays(origin).each() as ray, code.block() as missed:
            start = code.variable(0, low=0)
            with code.loop() as found:
                missed.go_unless(start < ray.length)
                found.go_if(self._is_hurdle(code, ray[start]))
                missed.go_unless(
                    code.all_of([lambda: start < run_up, lambda: self._is_open(code, ray[start])])
                )
                start.add()
            rest = Row(ray.items.shifted(start), code.let(ray.length - start))
            take_off = code.let(choose(start == 0, origin, ray[maximum(start - 1, 0)]))
            self._clear_hurdle(code, view, (origin, take_off), rest, (least, most), sink)

    def propose_from(self, code: Code, view: SiteView, origin: Value) -> Candidates | None:
        if not self._is_short(code):
            return None
        rays = early_ways(code, self.direction, view, origin).rays(origin)
        numbers = rays.numbered()

        def offer(index: Value, sink: Sink) -> None:
            ray = rays.ray(numbers[index])
            with code.when(ray.length > 1):
                self._try_short(code, view, (origin, code.let(ray[1])), Row(ray.items, 1), sink)

        return Candidates(numbers.length, offer)

    def lanes(self, code: Code, origin: Value, piece: Value | None) -> ParallelMoves | None:
        if not self._is_short(code):
            return None
        return early_ways(code, self.direction, code.on(), origin, piece).parallel_hops()

    def verdicts(self, code: Code, survey: Survey) -> list[Verdict]:
        self._check_clauses(code)
        landing = survey.verdict(self.to.if_, "to")
        if self.to.apply is not None and self.to.apply.if_ is not None:
            landing = ~landing & survey.verdict(self.to.apply.if_, "to")
        return [survey.verdict(self.between.if_ if self.between else None, "between"), landing]

    def try_path(self, code: Code, sites: Sequence[Value], sink: Sink) -> None:
        view, (origin, hurdle, target) = code.on(), sites
        run = Row(view.table("each site", lambda: range(view.size)).shifted(hurdle), 1)
        self._try_short(code, view, (origin, target), run, sink)

    def _check_clauses(self, code: Code) -> None:
        (self.between or Between()).warn_unused_except(code, self, "before", "range", "after", "if_", "apply")
        self.to.warn_unused_except(code, self, "if_", "apply")

    def _is_short(self, code: Code) -> bool:
        """Whether it jumps just the next site, and lands straight behind it."""
        between = self.between or Between()
        given = self.to.if_ is not None and (self.between is None or between.if_ is not None)
        with code.aside():
            spans = (
                *between.bounds(code, 1, 1),
                *(number_or(code, n, 0) for n in (between.before, between.after)),
            )
        return given and not code.setup.board.wrap and [span.constant for span in spans] == [1, 1, 0, 0]

    def _try_short(self, code: Code, view: SiteView, ends: tuple[Value, Value], run: Row, sink: Sink) -> None:
        hurdle = code.let(run[0])
        with code.block() as stopped:
            stopped.go_unless(self._is_hurdle(code, hurdle))
            with code.bind(to=ends[1], between=hurdle):
                self._land(code, view, ends, run, as_value(1), stopped, sink)

    def _clear_hurdle(
        self,
        code: Code,
        view: SiteView,
        run_up: tuple[Value, Value],
        rest: Row,
        bounds: tuple[Value, Value],
        sink: Sink,
    ) -> None:
        """`rest` starts at the hurdle. Every length of hurdle from the least to the whole gives landings.

        The least of `(max ...)` is -1, which as in Ludii lands on the last site of the run-up.
        """
        between, (origin, take_off), (least, most) = self.between or Between(), run_up, bounds
        length = code.variable(1, 1, most.high)
        last_seen = code.variable(rest[0], 0, view.size - 1)
        if most.high > 1:
            with code.loop() as ended:
                ended.go_unless(length < minimum(rest.length, most))
                last_seen.set(rest[length])
                ended.go_unless(self._is_hurdle(code, last_seen))
                length.add()
        run_on = number_or(code, between.after, 0)
        with (
            code.range(length + 1 if most.high > 1 else 2, maximum(least, -1)) as jumped,
            code.block() as stopped,
        ):
            with code.range(minimum(rest.length, jumped + run_on + 1), jumped) as place:
                target = code.let(choose(place < 0, take_off, rest[maximum(place, 0)]))

                def noting(draft: MoveDraft) -> None:
                    code.quirk_if(place < 0, "with (max ...) as its hurdle, a hop may land short of it")
                    sink(draft)

                with code.bind(to=target, between=last_seen):
                    self._land(code, view, (origin, target), Row(rest.items, length), jumped, stopped, noting)
                if self.to.apply is None or self.to.apply.if_ is None:
                    with code.when(jumped > 0):
                        last_seen.set(rest[jumped - 1])

    def _land(
        self,
        code: Code,
        view: SiteView,
        ends: tuple[Value, Value],
        run: Row,
        jumped: Value,
        stopped: Label,
        sink: Sink,
    ) -> None:
        apply = self.to.apply
        if apply is not None and apply.if_ is not None:
            with code.when(~holds(code, self.to.if_)):
                with code.when(apply.if_.emit(code)):
                    sink(self.journey(code, view, ends, partial(apply.write_effect, code), run))
                stopped.go()
            return

        def effects() -> None:
            if self.between is not None and self.between.apply is not None:
                with Row(run.items, maximum(jumped, 0)).each_backwards() as site:
                    self.between.write(code, site)
            self.to.write(code)

        stopped.go_unless(holds(code, self.to.if_))
        sink(self.journey(code, view, ends, effects, run))

    def _is_hurdle(self, code: Code, site: Value) -> Value:
        with code.bind(between=site):
            return holds(code, self.between.if_ if self.between else None)

    def _is_open(self, code: Code, site: Value) -> Value:
        with code.bind(to=site, between=site):
            return holds(code, self.to.if_)

    def in_english(self, say: Narrator) -> str:
        say, piece = self.traveller(say)
        between, apply = self.between or Between(), self.to.apply
        if self.between is not None and between.if_ is None:
            return "do nothing (this jump has nothing to jump over)"
        hurdle = between.row(say, say.nicknamed("hurdle", say.occupant(between.if_, "between")), "exactly 1")
        if between.before is None:
            hurdle = (
                hurdle.replace("a single", "an adjacent", 1)
                if hurdle.startswith("a single")
                else hurdle.replace("an unbroken", "an adjacent, unbroken", 1)
            )
        inner = say.naming(between=f"the {say.noun} jumped over")
        landing = self.to.landing(inner)
        way, free = f"jump {piece} {say.line(self.direction)} over {hurdle}", plural(landing)
        run_up = (
            ""
            if between.before is None
            else f"before the jump it may cross up to {counted(say.number(between.before), landing)}"
        )
        run_on = (
            ""
            if between.after is None
            else f"it may land up to {counted(say.number(between.after), 'step')} further on, over {free}"
        )
        if apply is not None and apply.if_ is not None:
            target = an(inner.such(say.head, apply.if_, "to"))
            ending = f"it does not land on {free}, but on the first other {say.noun} in reach, which must be {target}"
            return sentences(way, run_up, run_on, ending, self.to.effects(inner, heeds_condition=False))
        fate = "" if between.apply is None or say.probing else inner(between.apply)
        if fate and "unbroken row" in hurdle:
            fate = under(f"for each {say.noun} jumped over", fate)
        return sentences(
            f"{way}, landing just beyond on {an(landing)}", run_up, run_on, fate, self.to.effects(inner)
        )


@ludeme("hop", ConceptTag.Hop, Topic.ADJACENCY)
class Hop(MoveHop, NonDecision):
    """Jumps a piece over a hurdle, as part of another rule."""

    weight = 0
