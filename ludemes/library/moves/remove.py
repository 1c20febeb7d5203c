"""Taking pieces off."""

from __future__ import annotations

import re
from functools import partial
from typing import Annotated, ClassVar

from engine import ir
from engine.machine import OFF, MoveDraft, Sink, SiteView
from engine.machine.pieces.actions import remove_piece
from engine.machine.pieces.deferred_captures import remove_later
from engine.machine.play.last_move import both_levels, kind_flags
from engine.wasm import Value, as_value, choose, maximum
from ludemes.catalogue.declaration import Feature, Fixed, Idioms, Interest, Named, ludeme
from ludemes.catalogue.tags import CaptureTag, PlayTag, Tag, Topic
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import at_each_site, lowered_or
from ludemes.library.base import Kind, Moves, NonDecision, Number, Region, Site, Then
from ludemes.library.code import Code
from ludemes.library.numbers.registers import When
from ludemes.library.quirks.stray_sites import expect_site

_SITE, _COUNT = "site to clear", "count to remove"


@ludeme("move Remove", PlayTag.REMOVE, CaptureTag.REMOVE, Topic.TAKING)
class MoveRemove(Moves):
    """Takes whatever is on a site off the board. An empty site gives no move.

    From a stack it takes `count` pieces, at the top or at `level`. With `at:EndOfTurn` they stay until a move
    ends that does not name the next player.
    """

    kind: Kind = None
    where: Annotated[Site | Region, Interest(0.3)]
    level: Named[Fixed[Number | None]] = None
    at: Named[Fixed[When | None]] = None
    count: Named[Fixed[Number | None]] = None
    then: Annotated[Then | None, Interest(0.1)] = None

    offers = (Feature.CAPTURES,)
    weight = 0.1
    idioms: ClassVar[Idioms] = ("(move Remove (sites Occupied by:Next))",)

    def refined(self, tag: Tag) -> Tag | None:
        """Taking off the piece that moves is no capture."""
        if tag is PlayTag.REMOVE and self.where.form == "from":
            return PlayTag.BEAR_OFF
        return None if tag is CaptureTag.REMOVE and Topic.MOVED_PIECE in self.where.tags else tag

    def lower(self, code: Code) -> ir.Moves:
        moves = at_each_site(code, self.where, _SITE, ir.Generate("remove", partial(self._try, code), most=1))
        return ir.Let(moves, {_COUNT: lowered_or(code, self.count, 1)})

    def _try(self, code: Code, sink: Sink) -> None:
        view, site, count = code.on(self.kind), code.register(_SITE), code.register(_COUNT)
        if code.setup.stacks:
            expect_site(self, view, site)
        with code.when(view.what(site)):
            level = as_value(OFF)
            if self.level is not None and code.setup.stacks:
                level = code.let(maximum(code.let(self.level.emit(code)), 0))
                level = code.let(choose(level == view.count(site) - 1, OFF, level))
            actions = partial(self._write, view, site, level, count)
            levels = both_levels(code, level, level)
            sink(MoveDraft(actions, site, site, kind_flags(view, view), levels=levels))

    def _write(self, view: SiteView, site: Value, level: Value, count: Value) -> None:
        code = view.code
        with code.range(maximum(count, 1) if code.setup.stacks else 1):
            if self.at is When.EndOfTurn:
                remove_later(code, site)
            else:
                remove_piece(code, view.slot(site), level)

    def in_english(self, say: Narrator) -> str:
        say.removing_rule(self.where.form in ("handSite", "sites Hand"))
        if isinstance(self.where, Region):
            sites = say.some(self.where)
            holding = f"(any|each) {say.noun} that holds an? ([\\w ']*piece[\\w ']*?)(?:, and)?( that .*)?"
            held = re.fullmatch(holding, sites)
            piece = f"{held[1]} {held[2]}{held[3] or ''}" if held else f"the piece on {sites}"
        else:
            piece = say.piece_on(self.where)
        if piece == "the piece" and say.choosing and say.facts.has("trackSite Move"):
            piece = "it from the game (bear it off)"
        later = " at the end of the turn" if self.at is When.EndOfTurn else ""
        return f"remove {piece}{say.fill(self, '[ at level {level}][ ({count} from its stack)]')}{later}"


@ludeme("remove", CaptureTag.REMOVE, Topic.TAKING)
class Remove(MoveRemove, NonDecision):
    """Takes the pieces on a site, or on every site of a region, off the board."""

    weight = 0.7
    idioms = ("(remove (to))", "(remove (between))", "(remove (sites Around (last To) Enemy))")
    english_then = "for each piece so removed"
