"""Jumping over pieces."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import Annotated

from engine import ir
from engine.machine import Landing, MoveDraft
from engine.wasm import Row, Value, maximum
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Offers, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted, is_flat, plural, sentences, under
from ludemes.library.arguments import lowered_if, lowered_or
from ludemes.library.base import NonDecision, Region, Then
from ludemes.library.clauses import Between, From, To
from ludemes.library.code import Code
from ludemes.library.directions import Heading, lowered_ways
from ludemes.library.moves.piece_move import PieceMove
from ludemes.library.quirks.landing import needs_vacancy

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

    def lower_paths(self, code: Code) -> ir.Moves:
        view, between = self.view(code), self.between or Between()
        if self.to.if_ is None:
            raise self.to.error("a hop's (to ...) needs an `if:`", "for instance if:(is Empty (to))")
        if self.between is not None and between.if_ is None:
            self.warn(code, "with no `if:` in its (between ...), a hop finds no hurdle")
        return ir.Hops(
            view,
            lowered_ways(code, self.direction, view),
            between.lowered_bounds(code, 1, 1),
            run_up=lowered_or(code, between.before, 0),
            run_on=lowered_or(code, between.after, 0),
            hurdle=ir.constant(True) if self.between is None else lowered_if(code, between.if_),
            is_open=self.to.if_.lowered(code),
            goal=lowered_if(code, self.to.apply_if),
            draft=partial(self._landing, code),
            once_a_target=between.apply is None,
        )

    def _landing(self, code: Code, ends: ir.Ends, run: Row | None, jumped: Value) -> MoveDraft:
        between, apply = self.between or Between(), self.to.apply
        if run is None:
            return self.draft(code, ends, partial(between.write, code, code.register("between")))
        if apply is not None and apply.if_ is not None:
            return self.draft(code, ends, partial(apply.write_effect, code), run)

        def effects() -> None:
            between.write_along(code, Row(run.items, maximum(jumped, 0)))
            self.to.write(code)

        return self.draft(code, ends, effects, run)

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
