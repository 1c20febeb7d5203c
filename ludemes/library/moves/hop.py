"""Jumping over pieces."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from engine.machine import Candidates, Landing, MoveDraft, Sink
from engine.machine.geometry.parallel_moves import ParallelMoves
from engine.machine.play.moves import once_a_target
from engine.wasm import Label, Row, Value, as_value, choose, maximum, minimum
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Offers, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted, is_flat, plural, sentences, under
from ludemes.library.arguments import holds, number_or
from ludemes.library.base import NonDecision, Region, Then
from ludemes.library.clauses import Between, From, To
from ludemes.library.code import Code
from ludemes.library.directions import Heading
from ludemes.library.moves.piece_move import PieceMove, step_directions
from ludemes.library.optimiser.condition_masks import ConditionMask, MaskCache
from ludemes.library.optimiser.landing import needs_vacancy

_TAKING = ", and capture the piece jumped over"


@ludeme("move Hop", PlayTag.HOP, ConceptTag.HopDecision, ConceptTag.Hop, Topic.ADJACENCY)
class MoveHop(PieceMove):
    """Jumps a piece along a line over a hurdle: a run of sites that `between` allows, one long by default.

    It may cross `before` sites on the way to the hurdle and `after` more beyond its landing, if `to` allows them.
    With a condition in the `apply` of `to`, it lands only on the first site that `to` does not allow, if that
    meets the condition.
    """

    from_: Fixed[From | None] = None
    direction: Heading | None = None
    between: Kept[Between | None] = None
    to: To
    stack: Named[Annotated[Fixed[bool | None], Offers(Feature.STACKS)]] = None
    then: Then | None = None

    binds = {"to": ("from",), "between": ("from",)}
    uses = {**PieceMove.uses, "between": ("before", "range", "after", "if_", "apply")}
    idioms = (
        "(move Hop (between if:(is Occupied (between))) (to if:(is Empty (to))))",
        "(move Hop (between if:(is Enemy (who at:(between))) (apply (remove (between))))"
        " (to if:(is Empty (to))))",
    )

    def prepare(self, code: Code) -> None:
        super().prepare(code)
        if isinstance(super().start.where, Region):
            self.warn(code, "a hop makes no use of a region in its (from ...), and starts at (from)")

    @property
    def start(self) -> From:
        start = super().start
        return replace(start, where=None) if isinstance(start.where, Region) else start

    @property
    def landing(self) -> Landing:
        return Landing.EMPTY if needs_vacancy(self.to.apply_if or self.to.if_) else Landing.ANY

    def offer_from(self, code: Code, origin: Value, sink: Sink) -> None:
        view, between = self.view(code), self.between or Between()
        if self.to.if_ is None:
            raise self.to.error("a hop's (to ...) needs an `if:`", "for instance if:(is Empty (to))")
        if between.apply is None:
            sink = once_a_target(view, sink)
        directions = step_directions(code, self.direction, view, origin)
        if code.optimise and self._is_short(code):
            with directions.rays(origin).each() as ray:
                self._try_ray(code, origin, ray, sink)
            return
        least, most = between.bounds(code, 1, 1)
        with code.when(least == 0), directions.steps(origin).each() as target:
            with code.bind(to=target), code.when(holds(code, self.to.if_)):
                effect = partial(between.write, code, code.register("between"))
                sink(self.draft(code, (origin, target), effect))
        if self.between is not None and between.if_ is None:
            self.warn(code, "with no `if:` in its (between ...), a hop finds no hurdle")
            return
        run_up = number_or(code, between.before, 0)
        with code.when(most > 0), directions.rays(origin).each() as ray, code.block() as missed:
            start = code.variable(0, low=0)
            with code.loop() as found:
                missed.go_unless(start < ray.length)
                found.go_if(self._is_hurdle(code, ray[start]))
                may_cross = code.all_of([lambda: start < run_up, lambda: self._is_open(code, ray[start])])
                missed.go_unless(may_cross)
                start.add()
            rest = Row(ray.items.shifted(start), code.let(ray.length - start))
            take_off = code.let(choose(start == 0, origin, ray[maximum(start - 1, 0)]))
            self._clear_hurdle(code, (origin, take_off), rest, (least, most), sink)

    def propose_from(self, code: Code, origin: Value) -> Candidates | None:
        if not self._is_short(code):
            return None
        rays = step_directions(code, self.direction, self.view(code), origin).rays(origin)
        numbers = rays.numbered()
        return Candidates(
            numbers.length, lambda at, sink: self._try_ray(code, origin, rays.ray(numbers[at]), sink)
        )

    def parallel_moves(self, code: Code, origin: Value, piece: Value | None) -> ParallelMoves | None:
        if not self._is_short(code):
            return None
        return step_directions(code, self.direction, code.on(), origin, piece).parallel_hops()

    def path_masks(self, masks: MaskCache) -> list[ConditionMask]:
        landing = masks.where(self.to.if_, "to")
        if self.to.apply_if is not None:
            landing = ~landing & masks.where(self.to.apply_if, "to")
        return [masks.where(self.between.if_ if self.between else None, "between"), landing]

    def try_path(self, code: Code, sites: Sequence[Value], sink: Sink) -> None:
        view, (origin, hurdle, target) = code.on(), sites
        run = Row(view.table("each site", lambda: range(view.size)).shifted(hurdle), 1)
        self._try_short(code, (origin, target), run, sink)

    def _is_short(self, code: Code) -> bool:
        """Whether it jumps just the next site, and lands straight behind it."""
        between = self.between or Between()
        given = self.to.if_ is not None and (self.between is None or between.if_ is not None)
        with code.aside():
            spans = [*between.bounds(code, 1, 1)]
            spans += [number_or(code, span, 0) for span in (between.before, between.after)]
        return given and not code.setup.board.wrap and [span.constant for span in spans] == [1, 1, 0, 0]

    def _try_ray(self, code: Code, origin: Value, ray: Row, sink: Sink) -> None:
        with code.when(ray.length > 1):
            self._try_short(code, (origin, code.let(ray[1])), Row(ray.items, 1), sink)

    def _try_short(self, code: Code, ends: tuple[Value, Value], run: Row, sink: Sink) -> None:
        hurdle = code.let(run[0])
        with code.block() as stopped:
            stopped.go_unless(self._is_hurdle(code, hurdle))
            with code.bind(to=ends[1], between=hurdle):
                self._land(code, ends, run, as_value(1), stopped, sink)

    def _clear_hurdle(
        self, code: Code, run_up: tuple[Value, Value], rest: Row, bounds: tuple[Value, Value], sink: Sink
    ) -> None:
        """`rest` starts at the hurdle. Every length of hurdle from the least to the whole gives landings.

        The least of `(max ...)` is -1, which as in Ludii lands on the last site of the run-up.
        """
        between, (origin, take_off), (least, most) = self.between or Between(), run_up, bounds
        length = code.variable(1, 1, most.high)
        last_seen = code.variable(rest[0], 0, self.view(code).size - 1)
        if most.high > 1:
            with code.loop() as ended:
                ended.go_unless(length < minimum(rest.length, most))
                last_seen.set(rest[length])
                ended.go_unless(self._is_hurdle(code, last_seen))
                length.add()
        run_on = number_or(code, between.after, 0)
        too_long = length + 1 if most.high > 1 else 2
        with code.range(too_long, maximum(least, -1)) as jumped, code.block() as stopped:
            with code.range(minimum(rest.length, jumped + run_on + 1), jumped) as place:
                target = code.let(choose(place < 0, take_off, rest[maximum(place, 0)]))

                def noting(draft: MoveDraft) -> None:
                    code.quirk_if(place < 0, "with (max ...) as its hurdle, a hop may land short of it")
                    sink(draft)

                with code.bind(to=target, between=last_seen):
                    self._land(code, (origin, target), Row(rest.items, length), jumped, stopped, noting)
                if self.to.apply_if is None:
                    with code.when(jumped > 0):
                        last_seen.set(rest[jumped - 1])

    def _land(
        self, code: Code, ends: tuple[Value, Value], run: Row, jumped: Value, stopped: Label, sink: Sink
    ) -> None:
        apply = self.to.apply
        if apply is not None and apply.if_ is not None:
            with code.when(~holds(code, self.to.if_)):
                with code.when(apply.if_.emit(code)):
                    sink(self.draft(code, ends, partial(apply.write_effect, code), run))
                stopped.go()
            return

        def effects() -> None:
            (self.between or Between()).write_along(code, Row(run.items, maximum(jumped, 0)))
            self.to.write(code)

        stopped.go_unless(holds(code, self.to.if_))
        sink(self.draft(code, ends, effects, run))

    def _is_hurdle(self, code: Code, site: Value) -> Value:
        with code.bind(between=site):
            return holds(code, self.between.if_ if self.between else None)

    def _is_open(self, code: Code, site: Value) -> Value:
        with code.bind(to=site, between=site):
            return holds(code, self.to.if_)

    def in_english(self, say: Narrator) -> str:
        say, piece = self.moving_piece(say)
        between, apply = self.between or Between(), self.to.apply
        if self.between is not None and between.if_ is None:
            return "do nothing (this jump has nothing to jump over)"
        hurdle = between.row(say, say.nicknamed("hurdle", say.occupant(between.if_, "between")), "exactly 1")
        if between.before is None:
            hurdle = re.sub("^a single", "an adjacent", hurdle)
            hurdle = re.sub("^an unbroken", "an adjacent, unbroken", hurdle)
        inner = say.naming(between=f"the {say.noun} jumped over")
        landing = self.to.landing(inner)
        way, free = f"jump {piece} {say.line(self.direction)} over {hurdle}", plural(landing)
        run_up = run_on = ""
        if between.before is not None:
            run_up = f"before the jump it may cross up to {counted(say.number(between.before), landing)}"
        if between.after is not None:
            run_on = f"it may land up to {counted(say.number(between.after), 'step')} further on, over {free}"
        if apply is not None and apply.if_ is not None:
            target = an(inner.such(say.head, apply.if_, "to"))
            ending = f"it does not land on {free}, but on the first other {say.noun} in reach, which must be {target}"
            return sentences(way, run_up, run_on, ending, self.to.effects(inner, with_condition=False))
        fate = (
            "" if between.apply is None or say.probing else inner.naming(to="the destination")(between.apply)
        )
        if fate and "unbroken row" in hurdle:
            fate = under(f"for each {say.noun} jumped over", fate)
        way += f", landing just beyond on {an(landing)}"
        if fate == "remove the piece jumped over" and is_flat(way):
            way, fate = f"{way}{_TAKING}", ""
        if not (run_up or run_on or fate or way.endswith(_TAKING)):
            return self.to.arriving(inner, way)
        return sentences(way, run_up, run_on, fate, self.to.effects(inner))

    def echoing(self, english: str, consequence: str) -> str:
        manner = re.fullmatch(f"jump (?:it|the piece (?:last|just) \\w+) (.*?)(?:{_TAKING})?", english)
        again = f"you could jump the piece just moved {manner[1]}, " if manner else None
        return consequence.replace(again, "it could jump again in the same way, ") if again else consequence


@ludeme("hop", ConceptTag.Hop, Topic.ADJACENCY)
class Hop(MoveHop, NonDecision):
    """Jumps a piece over a hurdle, as part of another rule."""

    weight = 0
