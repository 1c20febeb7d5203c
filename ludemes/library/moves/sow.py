"""Sowing seeds along a track."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from engine.machine import OFF, MoveDraft, Sink, Trait, perform, set_aside
from engine.machine.geometry.tracks import Course
from engine.machine.pieces import sowing
from engine.machine.play.journal import journalled_trial
from engine.machine.play.turn import execute
from engine.wasm import Label, Value, Variable, choose, minimum
from ludemes.catalogue import walk
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Typical, ludeme
from ludemes.catalogue.tags import CaptureTag, PlayTag, Tag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import branches, counted, sentences, singular, under
from ludemes.library.arguments import holds, number_or, site_or_last_to
from ludemes.library.base import Condition, Effect, Kind, Moves, Number, PlayerNumber, Site, Then
from ludemes.library.code import Code, code_of
from ludemes.library.numbers.counts import CountOn
from ludemes.library.track_lookup import TrackName, named_course

_MOST_SKIPS = 10_000
"""After passing over this many pits in a row, Ludii sows the next one anyway."""
_RAN_OFF = "(sow ...) ran off the end of its track"


@dataclass(frozen=True)
class _Sower:
    """A sowing under way."""

    course: Course
    start: Value
    seeds: Value
    place: Variable
    to: Variable
    value: Variable


@ludeme("sow", PlayTag.SOW, CaptureTag.SOW)
class Sow(Effect):
    """Drops the seeds of a pit, by default `(last To)`, one by one into the pits that follow on a track.

    Pits that meet `skipIf` are passed over, as is the first pit unless `includeSelf`; with `origin` the first
    seed stays behind. `sowEffect` happens at each pit, as `(to)`, with `(value)` seeds in hand. Then, if `if`
    holds of the last pit, `apply` happens; and again for each pit before it while `backtracking` holds, or after
    it while `forward` does. All of those are worked out on the position just after the sowing.
    """

    kind: Kind = None
    start: Fixed[Site | None] = None
    count: Named[Fixed[Number | None]] = None
    num_per_hole: Named[Annotated[Number | None, Interest(0.2), Typical(1, 2)]] = None
    track: TrackName | None = None
    owner: Named[Fixed[PlayerNumber | None]] = None
    if_: Named[Annotated[Condition | None, Interest(presence=0)]] = None
    sow_effect: Named[Fixed[Moves | None]] = None
    apply: Named[Annotated[Effect | None, Interest(presence=0)]] = None
    include_self: Named[bool | None] = None
    origin: Named[Annotated[Condition | None, Interest(0.3)]] = None
    skip_if: Named[Annotated[Condition | None, Interest(0.3)]] = None
    backtracking: Named[Annotated[Condition | None, Interest(0.3)]] = None
    forward: Named[Annotated[Condition | None, Interest(0.3)]] = None
    then: Then | None = None

    exclusive = (("backtracking", "forward"),)
    binds = {
        **dict.fromkeys(("num_per_hole", "if_", "sow_effect", "skip_if"), ("to", "value")),
        **dict.fromkeys(("apply", "backtracking", "forward"), ("from", "to", "value")),
        "origin": ("from",),
    }
    wants = (Feature.TRACKS,)
    offers = (Feature.COUNTS,)
    weight = 0
    english_then = "after all that"

    def refined(self, tag: Tag) -> Tag | None:
        takes = any(Topic.TAKING in part.tags for part in walk(self))
        return None if tag is CaptureTag.SOW and not takes else tag

    def traits(self) -> Trait:
        return Trait.COUNTS

    def offer(self, code: Code, sink: Sink) -> None:
        self._offer(code, sink, at_once=False)

    def carry_out(self, code: Code) -> None:
        """Nothing else is waiting to be worked out, so captures can be tested on the real position."""
        leaves_traces = any(part.form == "no Moves" for part in walk(self))
        perform(code, lambda sink: self._offer(code, self.with_consequence(code, sink), not leaves_traces))

    def _offer(self, code: Code, sink: Sink, at_once: bool) -> None:
        if self.apply is None:
            self.warn_unused(code, "if_", "backtracking", "forward", when="with no `apply:`")
        start = site_or_last_to(code, self.start)
        seeds = code.let((self.count or CountOn(at=self.start, place=self.place)).emit(code))
        course = named_course(code, self, self.track, number_or(code, self.owner, OFF))
        if not course.possible:
            return
        with code.bind(from_=start):
            left_behind = code.let(holds(code, self.origin, default=False))
        at_start = code.let(code.pick(left_behind, lambda: number_or(code, self.num_per_hole, 1), lambda: 0))
        place, registers = course.place_of(start), code.registers

        def actions() -> None:
            with code.with_registers(registers):
                to, value = (code.variable(code.register(name)) for name in ("to", "value"))
                sower = _Sower(course, start, seeds, code.variable(place), to, value)
                first_step = code.let(code.steps.top)
                if code.optimise and self._is_plain(course):
                    self._sow_plainly(code, sower, at_once)
                else:
                    self._sow_at_start(code, sower, left_behind, at_start)
                    self._sow_onward(code, sower, at_start)
                if self.apply is not None:
                    with nullcontext() if at_once else code.trial():
                        code.steps.run(first_step, code.let(code.steps.top))
                        if at_once:
                            code.steps.top.set(first_step)
                        self._capture(code, sower, self.apply)

        with code.when(course.exists & ((place >= 0) | (seeds <= at_start))):
            sink(MoveDraft.without_ends(actions))
        with code.otherwise():
            code.quirk_if(seeds > 0, "(sow ...) starts from a pit that is not on its track, and sows nothing")

    def _is_plain(self, course: Course) -> bool:
        """Whether one seed goes in each pit of a ring, so that one action can do it all."""
        extras = (self.num_per_hole, self.sow_effect, self.origin, self.skip_if)
        rings = all(track.looped and len(set(track.sites)) == len(track.sites) for track in course.possible)
        return rings and all(extra is None for extra in extras)

    def _sow_plainly(self, code: Code, sower: _Sower, at_once: bool) -> None:
        course, seeds, include_start = sower.course, sower.seeds, self.include_self is not False
        with code.when(seeds > 0):
            sowing.write_round(course, code.on(self.kind).kind, sower.place, seeds, include_start, at_once)
            if self.apply is None:
                return
            first, length = code.let(course.start), code.let(course.length)
            pits = code.let(length if include_start else length - 1)
            further = code.let(choose(seeds <= pits, seeds - 1, (seeds - 1) % pits, lazily=True))
            reached = code.let(sower.place + further + 1)
            sower.place.set(choose(reached < first + length, reached, reached - length))
            just_skipped = (further == 0) & (seeds > 1) & (not include_start)
            sower.to.set(choose(just_skipped, sower.start, course.site_at(sower.place)))
            sower.value.set(1)

    def _sow_at_start(self, code: Code, sower: _Sower, left_behind: Value, seeds: Value) -> None:
        with code.when(left_behind):
            with code.bind(from_=sower.start):
                self._write_sow_effect(code)
            self._drop(code, sower, sower.start, seeds, sower.seeds)
            sower.to.set(sower.start)

    def _sow_onward(self, code: Code, sower: _Sower, already: Value) -> None:
        course, held = sower.course, code.variable(sower.seeds - already)
        with code.block() as done, code.when(held > 0), code.range(sower.seeds) as pit:
            sower.value.set(sower.seeds - pit)
            skipped = code.variable(0)
            with code.loop() as found:
                _advance(code, sower)
                sower.to.set(course.site_at(sower.place))
                with code.bind(to=_site(sower), value=sower.value):
                    found.go_unless(holds(code, self.skip_if, default=False))
                found.go_if(skipped == _MOST_SKIPS)
                skipped.add()
            if self.include_self is False:
                # As in Ludii, `(to)` is left on the pit that is passed over.
                with code.when(sower.to == sower.start):
                    _advance(code, sower)
            with code.bind(to=_site(sower), value=sower.value):
                seeds = number_or(code, self.num_per_hole, 1)
                self._write_sow_effect(code)
            self._drop(code, sower, code.let(course.site_at(sower.place)), seeds, held)
            held.add(-seeds)
            done.go_if(held <= 0)
        code.quirk_if(held > 0, "(sow ...) sows fewer seeds than it takes up, and leaves the rest behind")

    def _drop(self, code: Code, sower: _Sower, pit: Value, seeds: Value, held: Value) -> None:
        code.fail_if(seeds < 0, "(sow ...) has a negative numPerHole:")
        view = code.on(self.kind)
        sowing.write_drop(code, view.slot(sower.start), view.slot(pit), minimum(seeds, held))

    def _write_sow_effect(self, code: Code) -> None:
        def actions_only(draft: MoveDraft) -> None:
            if draft.thens:
                self.warn(code, "a (then ...) inside `sowEffect:` never happens")
            draft.actions()

        if self.sow_effect is not None:
            self.sow_effect.generate(code, actions_only)

    def _capture(self, code: Code, sower: _Sower, effect: Effect) -> None:
        origin, rounds = code.variable(code.register("from")), code.variable(0)
        with code.bind(value=sower.value), code.loop() as done:
            with code.bind(from_=origin, to=sower.to):
                done.go_unless(holds(code, self.if_))
            origin.set(sower.start)
            with code.bind(from_=sower.start):
                with code.bind(to=sower.to), code.steps.lending_registers():
                    effect.generate(code, partial(_freeze, code, effect))
                if self.backtracking is None and self.forward is None:
                    done.go()
                if self.backtracking is not None:
                    self._move_on(code, sower, self.backtracking, done, backward=True)
                if self.forward is not None:
                    self._move_on(code, sower, self.forward, done, backward=False)
            rounds.add()
            done.go_if(rounds >= sower.course.length)

    def _move_on(self, code: Code, sower: _Sower, condition: Condition, done: Label, backward: bool) -> None:
        """Goes to the neighbouring pit, if the condition holds both of this one and of that."""
        course = sower.course
        with code.bind(to=sower.to):
            done.go_unless(condition.emit(code))
        code.fail_if(sower.place < 0, _RAN_OFF)
        sower.place.set(course.before(sower.place) if backward else course.after(sower.place))
        if not backward:
            done.go_if(sower.place < 0)
        sower.to.set(course.site_or_off(sower.place))
        with code.bind(to=sower.to):
            done.go_unless(condition.emit(code))
        if backward:
            done.go_if(sower.to == sower.start)

    def in_english(self, say: Narrator) -> str:
        start = say.site(self.start)
        at_pit = say.naming(to="that pit", value="the number of seeds still in hand", from_=start)
        seeds = "all the seeds" if self.count is None else counted(say.number(self.count), "seed")
        each = "one" if self.num_per_hole is None else at_pit.number(self.num_per_hole)
        track = say.track(self.track, self.owner) if self.track is not None else say.track(None, None)
        say.define(
            "sowing",
            "drop the seeds one by one into the pits that follow; the last pit is where the last one falls",
        )
        if self.count is None and start == "the pit just chosen":
            seeds = "its seeds"
        else:
            seeds += f" from {start}"
        way = "round" if all(each.looped for each in say.facts.tracks) else "along"
        skips = "" if self.skip_if is None else f"any {singular(at_pit.such(say.head, self.skip_if, 'to'))}"
        if self.start is None and say.reads(self.skip_if, "(= (to) (last From))") and not _chooses_two(say):
            skips = "the emptied pit"
        skipping = ["the emptied pit"] * (self.include_self is False) + [skips] * bool(skips)
        steps = [
            f"sow {seeds} {way} {track}"
            + f", {each} to a pit" * (self.num_per_hole is not None)
            + f", skipping {' and '.join(skipping)}" * bool(skipping),
            at_pit.flagged(self.origin, "begin the sowing in the emptied pit itself"),
            "" if self.sow_effect is None else under("at each pit sown", at_pit.effect(self.sow_effect)),
        ]
        if self.include_self is False and self.apply is not None:
            say.define(
                "the last pit",
                "if the last seed falls just after skipping the emptied pit, the emptied pit counts as the last",
            )
        return sentences(*steps, self._ending(at_pit.naming(to="the last pit")))

    def _ending(self, say: Narrator) -> str:
        if self.apply is None:
            return ""
        effect = (self.if_.assumed(say) if self.if_ else say).effect(self.apply)
        ending = effect if self.if_ is None else branches(say(self.if_), effect)
        onward = self.backtracking or self.forward
        if onward is None or say.reads(onward, "False"):
            return ending
        way = "before" if self.backtracking else "after"
        stop = "one fails the test" + " or is the emptied pit" * (self.backtracking is not None)
        if not say.reads(onward, "True"):
            stop += f", and as long as, of both pits, {say.naming(to='the pit')(onward)}"
        return sentences(ending, f"if so, do the same with the pit {way} it, and so on until {stop}")


def _chooses_two(say: Narrator) -> bool:
    """Whether some move may start and end on different pits."""
    moves = [node for node in code_of(say).symbols.ludemes if node.form.split()[:1] == ["move"]]
    return any(move.form != "move Select" or getattr(move, "to", None) for move in moves)


def _advance(code: Code, sower: _Sower) -> None:
    sower.place.set(sower.course.after(sower.place))
    code.fail_if(sower.place < 0, _RAN_OFF)


def _site(sower: _Sower) -> Value:
    return sower.to.assume(*sower.course.tables.sites.span)


def _freeze(code: Code, effect: Effect, draft: MoveDraft) -> None:
    """Writes a move's actions, and those that its consequences would have if it were played now."""
    if not draft.thens and not any(isinstance(part, Then) for part in walk(effect)):
        draft.actions()
        return
    with set_aside(code, lambda sink: sink(draft)) as moves, moves.each() as move:
        with journalled_trial(code) as journal:
            execute(code, move)
            journal.rewrite(journal.start, journal.mark())
