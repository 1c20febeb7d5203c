"""Conditions about how sites lie to each other, and about whole arrangements of pieces."""

from __future__ import annotations

from enum import auto
from functools import partial
from itertools import product
from math import atan2, degrees

from engine.board import Board, Relation, SiteKind
from engine.machine import OneSite
from engine.wasm import FALSE, U8, Value
from ludemes.catalogue.declaration import Fixed, Named, Symbol, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import as_tuple, sites_of
from ludemes.library.base import Condition, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.regions.containers import BOARD, container_number


@ludeme("is Related")
class IsRelated(Condition):
    """The site is a neighbour of this sort to the other, or to some site of the region."""

    relation: Relation
    kind: Kind = None
    site: Site
    other: Site | Region

    weight = 0
    english = "{site} <is/is not> {relation:near} {other:any}"

    def emit(self, code: Code) -> Value:
        view = code.on(self.kind)
        rows = view.rows(
            ("is related", self.relation),
            lambda: map(partial(self._neighbours, view.board), range(view.size)),
        )
        others, site, found = sites_of(code, self.other), code.let(self.site.emit(code)), code.flag(0)
        expect_board_site(self, view, site, least=0)
        if view.kind is SiteKind.Cell and isinstance(others, OneSite):
            expect_board_site(self, view, others.site, least=None)
        with (
            code.block() as done,
            code.when(view.on_board(site)),
            rows[view.narrow(site)].each() as near,
        ):
            found.set(others.contains(near))
            done.go_if(found)
        return code.let(found)

    def _neighbours(self, board: Board, site: int) -> tuple[int, ...]:
        if board.kind is not SiteKind.Edge:
            return board.neighbours(site, self.relation)
        if self.relation in (Relation.Diagonal, Relation.OffDiagonal):
            return ()
        return (site, *board.incident(site, SiteKind.Edge))


class Angle(Symbol):
    Acute = auto()
    Right = auto()
    Obtuse = auto()
    Reflex = auto()

    def fits(self, board: Board, first: int, second: int) -> bool:
        (x, y, _), (to_x, to_y, _) = board.position(first), board.position(second)
        # As in Ludii, a site that is straight above another counts as due north of it.
        angle = 180 if (x, y) == (to_x, to_y) else abs(degrees(atan2(to_x - x, y - to_y)))
        return self is (Angle.Acute if angle < 90 else Angle.Right if angle == 90 else Angle.Obtuse)


@ludeme("is")
class IsAngle(Condition):
    """Some `(site)` meets the first condition, and a later one the second, at this angle from due south.

    As in Ludii, `at` is only left out of the pairs: it is not the corner of the angle.
    """

    angle: Angle
    kind: Kind = None
    at: Named[Site]
    first: Condition
    second: Condition

    binds = {"first": ("site",), "second": ("site",)}
    weight = 0
    english = (
        "<some/no> two $sites other than {at} lie on a bearing that makes {angle:an} angle with due "
        "south, the first being one {first:that} and the second one {second:that}"
    )

    def emit(self, code: Code) -> Value:
        self.warn(code, f"(is {self.angle} ...) measures the bearing of two sites, not their angle at `at:`")
        view, at, found = code.on(self.kind), code.let(self.at.emit(code)), code.flag(0)
        size = view.size
        fits = view.table(
            ("angles", self.angle),
            lambda: (self.angle.fits(view.board, *pair) for pair in product(range(size), repeat=2)),
        )
        with code.block() as done, code.when(view.on_board(at)), code.range(size) as one:
            with code.bind(site=one):
                starts = code.all_of([lambda: one != at, lambda: self.first.emit(code)])
            with code.when(starts), code.range(size, one + 1) as other, code.bind(site=other):
                with code.when((other != at) & fits[one * size + other]):
                    found.set(self.second.emit(code))
                    done.go_if(found)
        return code.let(found)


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
        if self.container is not None and container_number(code, self.container, self).constant != BOARD:
            raise self.unsupported("a container other than the board")
        if code.setup.stacks:
            return self._stacked(code)
        view = code.on()
        sites = range(view.size) if self.sites is None else as_tuple(self.sites)
        expected = code.on(SiteKind.Cell).size if self.sites is None else len(sites)
        if not expected == len(sites) == len(self.pieces):
            self.warn(
                code,
                f"(is Target ...) never holds, since it lists {len(self.pieces)} pieces for {expected} sites",
            )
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
