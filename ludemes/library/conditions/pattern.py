"""Shapes of pieces, described by a walk over them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle

from engine.board import Board, Relation
from engine.board.directions import Turn
from engine.machine import Sites, SiteSet
from engine.wasm import Row, Value
from ludemes.catalogue.declaration import Fixed, Named, ludeme, shared_fields
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import as_tuple, emit_all, site_or_last_to
from ludemes.library.base import Condition, Kind, Number, PieceNumber, Region, Rule, Site
from ludemes.library.code import Code
from ludemes.library.quirks.stray_sites import expect_site


@shared_fields
class WalkPattern(Rule):
    """A walk that starts in any orthogonal direction, and must find the given pieces in turn, over and over."""

    walk: Fixed[tuple[Turn, ...]]
    kind: Kind = None
    from_: Named[Fixed[Site | None]] = None
    what: Named[Fixed[PieceNumber | None]] = None
    whats: Named[Fixed[tuple[PieceNumber, ...] | None]] = None

    exclusive = (("what", "whats"),)

    def pieces(self) -> tuple[Number, ...]:
        return as_tuple(self.what) + as_tuple(self.whats)

    @contextmanager
    def each_match(self, code: Code, origin: Value) -> Iterator[Row]:
        view, length = code.on(self.kind), 1 + self.walk.count(Turn.F)
        wanted = emit_all(code, *self.pieces()) or [code.let(view.what(origin))]
        placings = view.site_rows(("patterns", self.walk), partial(self._placings, view.board))
        with code.when(view.on_board(origin)):
            row = placings[view.narrow(origin)]
            with code.range(row.length // length) as index, code.block() as differs:
                sites = row.items.shifted(index * length)
                for place, piece in zip(range(length), cycle(wanted)):
                    differs.go_if(view.what(code.let(sites[place])) != piece)
                yield Row(sites, length)

    def _placings(self, board: Board, origin: int) -> list[int]:
        """The sites of each way to lay the pattern on the board, one way after another."""
        stages = [self.walk[: at + 1] for at, turn in enumerate(self.walk) if turn is Turn.F]
        found: list[int] = []
        for heading in board.supported(Relation.Orthogonal):
            reached = [site for stage in stages if (site := board.walk(origin, stage, heading)) is not None]
            if len(reached) == len(stages):
                found += [origin, *reached]
        return found

    def pattern(self, say: Narrator) -> str:
        pieces = ", then ".join(map(say.piece, self.pieces())) or "a piece like the first"
        walk = f"{say.walks([self.walk])} from {say.site(self.from_)}"
        return f"{walk}, turned any way, with {pieces} on each {say.noun} in turn"


@ludeme("is Pattern", WinTag.PATTERN)
class IsPattern(WalkPattern, Condition):
    """A walk from the last piece placed, in some direction, passes only over pieces like it, or over those given."""

    weight = 0.4
    idioms = ("(is Pattern {F R F R F})", "(is Pattern {F F R F})")

    def emit(self, code: Code) -> Value:
        origin, found = site_or_last_to(code, self.from_), code.flag(0)
        expect_site(self, code.on(self.kind), origin, least=None)
        with code.block() as done:
            if not self.pieces():
                done.go_unless(code.on(self.kind).what(origin))
            with self.each_match(code, origin):
                found.set(1)
                done.go()
        return code.let(found)

    def in_english(self, say: Narrator) -> str:
        return f"one {say.yes('can', 'cannot')} trace {self.pattern(say)}"


@ludeme("sites Pattern")
class SitesPattern(WalkPattern, Region):
    """The sites of every walk from the last piece placed that passes only over its like, or over those given."""

    weight = 0.1
    idioms = ("(sites Pattern {F R F R F})",)

    def sites(self, code: Code) -> Sites:
        origin, found = site_or_last_to(code, self.from_), SiteSet(code)
        expect_site(self, code.on(self.kind), origin, least=None)
        with self.each_match(code, origin) as match, match.each() as site:
            found.add(site)
        return found

    def in_english(self, say: Narrator) -> str:
        return f"{say.head} on {self.pattern(say)}"
