"""Turning pieces over, and turning them round."""

from __future__ import annotations

from functools import partial

from engine.machine import OFF, MoveDraft, Sink, SiteView
from engine.machine.pieces.actions import add_piece, remove_piece, set_attribute
from engine.machine.play.last_move import kind_flags
from engine.machine.state import limits
from engine.machine.state.fields import PIECE_STATE, PIECE_VALUE, ROTATION
from engine.wasm import Value, choose
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.catalogue.tags import CaptureTag, Tag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import series
from ludemes.library.base import (
    Condition,
    Kind,
    Moves,
    NonDecision,
    Number,
    Region,
    Site,
    Then,
    as_tuple,
    holds,
)
from ludemes.library.clauses import To, row_of
from ludemes.library.code import Code
from ludemes.library.numbers.registers import FromSite, ToSite
from ludemes.library.quirks.stray_sites import expect_site


@ludeme("flip", CaptureTag.CONVERT)
class Flip(NonDecision):
    """Changes the state of the piece on a site, `(to)` by default, as its `flips` say. A stack is turned over."""

    kind: Kind = None
    site: Site | None = None
    then: Then | None = None

    weight = 0

    def refined(self, tag: Tag) -> Tag | None:
        """What is done to the piece that moves is no capture."""
        is_own = self.site is not None and Topic.MOVED_PIECE in self.site.tags
        return None if is_own and tag is CaptureTag.CONVERT else tag

    def needs(self) -> tuple[str, ...]:
        return ("to",) if self.site is None else ()

    def offer(self, code: Code, sink: Sink) -> None:
        view, site = code.on(self.kind), code.let((self.site or ToSite()).emit(code))
        expect_site(self, view, site)
        height = code.let(view.height(site))
        can_flip = code.table(piece.flips is not None for piece in code.setup.pieces)[view.what(site)]

        def actions() -> None:
            with code.when(height > 1):
                _turn_over(code, view, site, height)
            with code.otherwise():
                state = _flipped(code, view.what(site), view.state(site))
                set_attribute(code, view.slot(site), OFF, state, field=PIECE_STATE)

        with code.when((height > 1) | can_flip):
            sink(MoveDraft(actions, site, site))

    def in_english(self, say: Narrator) -> str:
        return f"flip {say.piece_on(self.site or ToSite())}"


def _flipped(code: Code, what: Value, state: Value) -> Value:
    what, state = code.let(what), code.let(state)
    one, other = (
        code.table((piece.flips or (0, 0))[side] for piece in code.setup.pieces)[what] for side in (0, 1)
    )
    return choose(state == one, other, choose(state == other, one, state))


def _turn_over(code: Code, view: SiteView, site: Value, height: Value) -> None:
    if not code.setup.stacks:
        return
    with code.range(height):
        remove_piece(code, view.slot(site))
    with code.range(height) as depth:
        level = code.let(height - 1 - depth)
        what = code.let(view.what(site, level))
        state = code.let(_flipped(code, what, view.state(site, level)))
        kept = (code.let(view.read(field, site, level)) for field in (ROTATION, PIECE_VALUE))
        add_piece(code, view.slot(site), what, 1, state, *kept)


@ludeme("move Set Rotation")
class MoveSetRotation(Moves):
    """Turns the piece on a site, `(from)` by default, to any of these rotations.

    It may also turn one step either way, unless `previous` or `next` is false.
    """

    to: Fixed[To | None] = None
    rotations: Fixed[tuple[Number, ...] | Number | None] = None
    previous: Named[Condition | None] = None
    next: Named[Condition | None] = None
    then: Then | None = None

    uses = {"to": ("kind", "where")}
    weight = 0

    def needs(self) -> tuple[str, ...]:
        return ("from",) if self.to is None else ()

    def offer(self, code: Code, sink: Sink) -> None:
        if self.to is not None and isinstance(self.to.where, Region):
            self.warn(code, f"({self.form} ...) makes no use of a region in its (to ...), and turns (from)")
        view, site = code.on(self.to.kind if self.to else None), code.let(self._site().emit(code))
        expect_site(self, view, site)
        with code.when(site != OFF):
            last, now = limits.rotations(code.setup.board) - 1, code.let(view.read(ROTATION, site))
            given: tuple[Number, ...] = as_tuple(self.rotations)
            rotations = [code.let(rotation.emit(code)) for rotation in given]
            rotations.append(
                code.let(choose(holds(code, self.previous), choose(now > 0, now - 1, last), OFF))
            )
            rotations.append(code.let(choose(holds(code, self.next), choose(now < last, now + 1, 0), OFF)))
            with row_of(code, rotations).each() as rotation, code.when(rotation != OFF):
                change = partial(set_attribute, code, view.slot(site), OFF, rotation, field=ROTATION)
                sink(MoveDraft(change, site, site, kind_flags(view, view)))

    def _site(self) -> Number:
        if self.to is None:
            return FromSite()
        where = self.to.where or ToSite()
        return where if isinstance(where, Number) else FromSite()

    def in_english(self, say: Narrator) -> str:
        ways = [
            ""
            if self.rotations is None
            else f"to rotation {series(map(say.number, as_tuple(self.rotations)), 'or')}"
        ]
        for way, allowed in (("anticlockwise", self.previous), ("clockwise", self.next)):
            ways.append(f"one notch {way}" if allowed is None else say.flagged(allowed, f"one notch {way}"))
        return (
            "turn "
            f"{say.on(self.to.kind if self.to else None).piece_on(self._site())} {series(filter(None, ways), 'or')}"
        )


@ludeme("set Rotation")
class SetRotation(MoveSetRotation, NonDecision):
    """Turns the piece on a site, as part of another rule."""
