"""Moving a piece straight from one site to another, wherever they are."""

from __future__ import annotations

import re
from functools import partial
from typing import Annotated

from engine import ir
from engine.machine import OFF, Landing, MoveDraft, Sink, Trait
from engine.machine.pieces.actions import move_piece, move_pieces, move_stack, set_attribute
from engine.machine.play.last_move import both_levels, kind_flags
from engine.machine.state.fields import ROTATION
from engine.wasm import Emit, Value, as_value
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Offers, ludeme
from ludemes.catalogue.tags import PlayTag, Tag, Topic
from ludemes.catalogue.trees import free_registers, walk
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, plural, sentences
from ludemes.library.arguments import holds, involves_chance, lowered_if, lowered_or, number_or
from ludemes.library.base import Condition, Moves, NonDecision, Number, Region, Then
from ludemes.library.clauses import From, To, made_by
from ludemes.library.code import Code
from ludemes.library.moves.large_pieces import by_size, offer_large_move
from ludemes.library.numbers.registers import FromSite
from ludemes.library.numbers.tracks import TrackSiteMove
from ludemes.library.quirks.landing import landing_of, landing_to_check
from ludemes.library.quirks.stray_sites import expect_site
from ludemes.library.roles import Role

_OUTER_FROM, _COPY, _COUNT = "from outside the move", "whether to copy", "count to move"


@ludeme("move", PlayTag.JUMP)
class MoveFromTo(Moves):
    """Moves a piece from any of some sites to any of some others.

    It moves `count` pieces, or with `stack` the whole stack. With `copy`, the piece also stays where it was.
    """

    from_: Annotated[From, Interest(0.2)]
    to: To
    count: Named[Fixed[Number | None]] = None
    copy: Named[Fixed[Condition | None]] = None
    stack: Named[Annotated[Fixed[bool | None], Offers(Feature.STACKS)]] = None
    mover: Fixed[Role | None] = None
    then: Then | None = None

    binds = {"to": ("from",), "count": ("from",), "copy": ("from",)}
    offers = (Feature.MOVEMENT,)
    wants = (Feature.PIECES,)
    weight = 0.2
    idioms = ("(move (from (sites Occupied by:Mover)) (to (sites Empty)))",)

    def refined(self, tag: Tag) -> Tag | None:
        if tag is not PlayTag.JUMP:
            return tag
        if any(Topic.TRACK_STEP in part.tags for part in walk(self)):
            return PlayTag.RACE
        return PlayTag.PLACE if any(Feature.HANDS in part.wants for part in walk(self.from_)) else tag

    def traits(self) -> Trait:
        if self.stack or self.from_.level is not None:
            return Trait.STACKS
        return Trait.NONE if self.count is None and self.copy is None else Trait.REPEATS

    def prepare(self, code: Code) -> None:
        if self.from_.where not in (None, FromSite()) and "from" in free_registers(self.to.apply_if):
            inside = f"in the (apply if:...) of ({self.form} ...)"
            self.warn(code, f"{inside}, (from) is not where the move starts")
        if self.count is None:
            return
        self.warn_unused(code, "copy", when="with a `count:`")
        is_one_site = isinstance(self.to.where, Number) and not involves_chance(self.to.where)
        reads_from = any(part.form == "from" for part in walk(self.to))
        if is_one_site and self.from_.where == self.to.where and not reads_from:
            self.warn(code, f"({self.form} ...) moves a count from a site to itself, which can make pieces")

    def lower(self, code: Code) -> ir.Moves:
        view = code.on(self.from_.kind)

        def what() -> Value:
            return view.what(code.register("from"))

        def is_occupied() -> Value:
            if code.setup.stacks:
                expect_site(self, view, code.register("from"), least=None)
            return what() != 0

        def large(sink: Sink) -> None:
            effect = partial(self._write_effect, code, code.register(_OUTER_FROM))
            offer_large_move(code, code.register("from"), self.to.sites(code), effect, sink)

        moves: ir.Moves = ir.Generate("move", partial(self._arrive, code), None if self.to.rotations else 1)
        moves = self.to.at_each_site(code, "to", ir.when(lowered_if(code, self.to.if_), moves))
        moves = ir.Let(
            moves, {_COPY: lowered_or(code, self.copy, False), _COUNT: lowered_or(code, self.count, 1)}
        )
        moves = by_size(code, what, moves, ir.Generate("move a large piece", large))
        moves = ir.When(
            ir.when(lowered_if(code, self.from_.if_), moves), ir.Primitive("is occupied", is_occupied)
        )
        moves = ir.Let(self.from_.at_each_site(code, "from", moves), {_OUTER_FROM: ir.Register("from")})
        return made_by(code, moves, self.mover)

    def _arrive(self, code: Code, sink: Sink) -> None:
        origin, target, outer_from, count, copying = map(
            code.register, ("from", "to", _OUTER_FROM, _COUNT, _COPY)
        )
        with code.bind(from_=outer_from):  # Ludii has already put `(from)` back.
            draft = self._draft(code, origin, target, count, copying)
        if self.to.rotations is None:
            sink(draft.preceded_by(partial(self._write_effect, code, outer_from)))
            return
        code.need(ROTATION)
        with self.to.rotations.values(code).each() as rotation:
            slot = code.on(self.to.kind).slot(target)
            sink(draft.extended_by(partial(set_attribute, code, slot, OFF, rotation, field=ROTATION)))

    def _write_effect(self, code: Code, outer_from: Value) -> None:
        if self.to.apply is not None:
            with code.bind(from_=outer_from):
                applies = code.let(holds(code, self.to.apply.if_))
            with code.when(applies):
                self.to.apply.write_effect(code)

    def _draft(self, code: Code, origin: Value, target: Value, count: Value, copying: Value) -> MoveDraft:
        """Of the arguments that say what moves, Ludii heeds the first of: levels, `count`, `copy`, `stack`."""
        source, goal = code.on(self.from_.kind), code.on(self.to.kind)
        slots = source.slot(origin), goal.slot(target)
        levels = number_or(code, self.from_.level, OFF), number_or(code, self.to.level, OFF)
        actions: Emit
        if self.to.level is not None and self.stack:
            levels = as_value(0), levels[1]
            actions = partial(move_stack, code, *slots, levels[1])
        elif self.to.level is not None or self.from_.level is not None:
            actions = partial(move_piece, code, *slots, *levels, landing=self._landing_to_check(code))
        elif self.count is not None:
            levels = source.count(origin) - count, goal.count(target)
            actions = partial(move_pieces, code, *slots, count)
        else:
            levels = (source.count(origin) - 1) * (copying & (not self.stack)), levels[1]
            actions = partial(self._write_plain, code, slots, copying)
        return MoveDraft(actions, origin, target, kind_flags(source, goal), levels=both_levels(code, *levels))

    def _write_plain(self, code: Code, slots: tuple[Value, Value], copying: Value) -> None:
        with code.when(copying):
            move_piece(code, *slots, copy=True, landing=self._landing_to_check(code))
        with code.otherwise():
            if self.stack:
                move_stack(code, *slots)
            else:
                move_piece(code, *slots, landing=self._landing_to_check(code))

    def _landing_to_check(self, code: Code) -> Landing | None:
        """A single site may not exist."""
        landing = landing_of(self.to)
        return landing_to_check(code, self, landing) if isinstance(self.to.where, Region) else landing

    def in_english(self, say: Narrator) -> str:
        where, origins = self.from_.where or FromSite(), self.from_.origins(say)
        inner = say.naming(from_=f"the starting {say.noun}" if isinstance(where, Region) else say.site(where))
        if self.count is not None:
            counts_start = self.count.form == "count" and getattr(self.count, "at", None) == self.from_.where
            if say.reads(self.count, "(count at:(from))") or counts_start:
                moved = f"all the {plural(say.token)} from {origins}"
            else:
                moved = f"{counted(inner.number(self.count), say.token)} from {origins}"
        elif self.stack:
            moved = f"the whole stack from {origins}"
        elif held := re.fullmatch(f"(any|each) {say.noun} that holds an? ([\\w ']*)", origins):
            moved = f"{held[1]} {held[2]}"
        else:
            is_itself = origins == f"the piece's {say.noun}" and (
                say.choosing or "between" not in dict(say.names)
            )
            moved = "it" if is_itself else f"a piece from {origins}"
        if self.count is None and not self.to.clears(say):
            say.landing_rule(landing_of(self.to))
        if isinstance(ahead := self.to.where, TrackSiteMove) and ahead.from_ is None and self.count is None:
            move = f"advance {moved} {ahead.advance(inner)}{self.to.proviso(inner)}"
        elif (targets := self.to.targets(inner)) == "your store" and moved.startswith("all the seeds "):
            say.define("capturing seeds", "they go into your store")
            move = f"capture the seeds in {origins}"
        else:
            move = f"move {moved} to {targets}"
        move += say.fill(self, "[, as a move of {mover:whose}]")
        copy = say.flagged(self.copy, "the original stays too, so this puts down a copy")
        return sentences(move, copy, self.to.effects(inner))


@ludeme("fromTo", Topic.TAKING)
class FromTo(MoveFromTo, NonDecision):
    """Takes a piece straight to another site, as part of another rule."""

    weight = 0
