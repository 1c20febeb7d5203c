"""Sowing seeds along a track."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine import ir
from engine.ir.sowing import RAN_OFF
from engine.machine import OFF, MoveDraft, Trait, set_aside
from engine.machine.play.journal import journalled_trial
from engine.machine.play.turn import execute
from engine.wasm import Label
from ludemes.catalogue import walk
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Typical, ludeme
from ludemes.catalogue.tags import CaptureTag, PlayTag, Tag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import branches, counted, sentences, singular, under
from ludemes.library.arguments import holds, lowered_if, number_or
from ludemes.library.base import Condition, Effect, Kind, Moves, Number, PlayerNumber, Site, Then
from ludemes.library.code import Code, code_of
from ludemes.library.numbers.counts import CountOn
from ludemes.library.numbers.last_move import LastTo
from ludemes.library.track_lookup import TrackName, named_course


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

    def lower(self, code: Code) -> ir.Moves:
        if self.apply is None:
            self.warn_unused(code, "if_", "backtracking", "forward", when="with no `apply:`")
        return ir.Sowing(
            code.on(self.kind),
            (self.start or LastTo()).lowered(code),
            (self.count or CountOn(at=self.start, place=self.place)).lowered(code),
            lambda: named_course(code, self, self.track, number_or(code, self.owner, OFF)),
            leaves_first=lowered_if(code, self.origin),
            per_pit=lowered_if(code, self.num_per_hole),
            skip=lowered_if(code, self.skip_if),
            include_start=self.include_self is not False,
            at_each_pit=partial(self._write_sow_effect, code, self.sow_effect) if self.sow_effect else None,
            at_the_end=partial(self._capture, code, self.apply) if self.apply else None,
        )

    def _write_sow_effect(self, code: Code, effect: Moves) -> None:
        def actions_only(draft: MoveDraft) -> None:
            if draft.thens:
                self.warn(code, "a (then ...) inside `sowEffect:` never happens")
            draft.actions()

        effect.generate(code, actions_only)

    def _capture(self, code: Code, effect: Effect, sower: ir.Sower) -> None:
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

    def _move_on(
        self, code: Code, sower: ir.Sower, condition: Condition, done: Label, backward: bool
    ) -> None:
        """Goes to the neighbouring pit, if the condition holds both of this one and of that."""
        course = sower.course
        with code.bind(to=sower.to):
            done.go_unless(condition.emit(code))
        code.fail_if(sower.place < 0, RAN_OFF)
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


def _freeze(code: Code, effect: Effect, draft: MoveDraft) -> None:
    """Writes a move's actions, and those that its consequences would have if it were played now."""
    if not draft.thens and not any(isinstance(part, Then) for part in walk(effect)):
        draft.actions()
        return
    with set_aside(code, lambda sink: sink(draft)) as moves, moves.each() as move:
        with journalled_trial(code) as journal:
            execute(code, move)
            journal.rewrite(journal.start, journal.mark())
