"""Where certain pieces stand: `(is Within)`, `(all Different)` and `(is Target)`."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine.pieces.piece_order import each_arrival
from engine.machine.sites.bitboards import Among
from engine.machine.state.fields import WHAT
from engine.wasm import FALSE, U8, Value
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import as_tuple, sites_of
from ludemes.library.base import Condition, IgnoresKind, Kind, Number, PieceNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.containers import require_board
from ludemes.library.quirks.piece_order import list_may_go_stale
from ludemes.library.quirks.stray_sites import expect_board_site


@ludeme("is Within")
class IsWithin(IgnoresKind, Condition):
    """A piece of this kind is on the site, or in the region, at any level. With neither, at `(last To)`.

    The kind of site makes no difference.
    """

    piece: Fixed[PieceNumber]
    kind: Kind = None
    at: Named[Fixed[Site | None]] = None
    in_: Named[Region | None] = None

    exclusive = (("at", "in_"),)
    weight = 0

    def emit(self, code: Code) -> Value:
        piece, found = code.let(self.piece.emit(code)), code.flag(0)
        real = (piece - 1).indexes(len(code.setup.pieces) - 1)
        code.quirk_if(~real, "Ludii fails on (is Within ...) for a piece that does not exist")
        # Ludii goes by the numbers of the sites alone, whichever kind is named.
        if list_may_go_stale(code):
            sites = sites_of(code, self.at or self.in_)
            with code.block() as done, each_arrival(code, piece) as (slot, _):
                found.set(sites.contains(code.let(code.table(site for _, site in code.setup.sites)[slot])))
                done.go_if(found)
            return code.let(found)
        views = [code.on(kind) for kind in code.setup.slots]
        sites = sites_of(code, self.at or self.in_)
        if len(views) == 1 and not code.setup.stacks:
            sites = sites.holding(views[0], lambda site: views[0].what(site) == piece, Among(WHAT, (piece,)))
        with code.block() as done, sites.each() as site:
            for view in views:
                with code.range(view.height(site)) as level:
                    found.set(view.what(site, level) == piece)
                    done.go_if(found)
        return code.let(found)

    def in_english(self, say: Narrator) -> str:
        return f"{say.piece(self.piece)} {say.yes('is', 'is not')} on {say.any(self.at or self.in_)}"


@ludeme("all Different")
class AllDifferent(Condition):
    """The condition holds for each `(site)` of the region, and no two hold the same, nor are both empty."""

    region: Region
    if_: Named[Condition]

    binds = {"if_": ("site",)}
    weight = 0
    english = (
        "<every/not every> $site among {region} is one {if_:that} and holds something that no other of "
        "them does"
    )

    def emit(self, code: Code) -> Value:
        all_differ, met = code.flag(0), code.zeroed(U8, len(code.setup.pieces), (0, 1))
        with code.block() as failed:
            with self.region.sites(code).each() as site, code.bind(site=site):
                failed.go_unless(self.if_.emit(code))
                if code.setup.stacks:
                    expect_board_site(self, code.on(), site)
                what = code.let(code.on().what(site))
                failed.go_if(met[what])
                met[what] = 1
            all_differ.set(1)
        return code.let(all_differ)


@ludeme("is Target", WinTag.REACH)
class IsTarget(Condition):
    """The sites, by default the whole board, hold the pieces with these numbers.

    In a game with stacks, one of the sites holds just that stack, from the bottom up.
    """

    container: Fixed[Number | str | None] = None
    pieces: Fixed[tuple[int, ...]]
    sites: Fixed[int | tuple[int, ...] | None] = None

    weight = 0
    unspoken = ("container",)

    def emit(self, code: Code) -> Value:
        require_board(code, self.container, self)
        if code.setup.stacks:
            return self._stacked(code)
        view = code.on()
        sites = range(view.size) if self.sites is None else as_tuple(self.sites)
        expected = code.on(SiteKind.Cell).size if self.sites is None else len(sites)
        if not expected == len(sites) == len(self.pieces):
            mismatch = f"{len(self.pieces)} pieces for {expected} sites"
            self.warn(code, f"(is Target ...) never holds, since it lists {mismatch}")
            return FALSE
        matches = code.flag(0)
        with code.block() as failed:
            with code.range(len(sites)) as index:
                failed.go_if(view.what(code.let(code.table(sites)[index])) != code.table(self.pieces)[index])
            matches.set(1)
        return code.let(matches)

    def _stacked(self, code: Code) -> Value:
        cells, found = code.on(SiteKind.Cell), code.flag(0)
        sites = range(cells.size) if self.sites is None else as_tuple(self.sites)
        if self.sites is None:
            self.warn(code, "with no sites, (is Target ...) gives up at the first stack of another height")
        with code.block() as done, code.range(len(sites)) as index, code.block() as differs:
            site = code.let(code.table(sites)[index])
            (done if self.sites is None else differs).go_if(cells.height(site) != len(self.pieces))
            with code.range(len(self.pieces)) as level:
                differs.go_if(cells.what(site, level) != code.table(self.pieces)[level])
            found.set(1)
            done.go()
        return code.let(found)

    def in_english(self, say: Narrator) -> str:
        sites = f"the {say.noun}s, in order," if self.sites is None else say.site(self.sites)
        pieces = ", ".join(map(say.piece, self.pieces))
        if say.facts.setup.stacks:
            return f"{say.yes('one', 'none')} of {sites} holds just this stack, from the bottom up: {pieces}"
        return f"{sites} {say.yes('hold', 'do not hold')} in turn {pieces}"
