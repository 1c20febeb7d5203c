"""How sites lie to each other: `(is Related)`, and angles such as `(is Acute)`."""

from __future__ import annotations

from enum import auto
from functools import partial
from itertools import product
from math import atan2, degrees

from engine.board import Board, Relation, SiteKind
from engine.machine import OneSite
from engine.wasm import Value
from ludemes.catalogue.declaration import Named, Symbol, ludeme
from ludemes.library.arguments import sites_of
from ludemes.library.base import Condition, Kind, Region, Site
from ludemes.library.code import Code
from ludemes.library.quirks.stray_sites import expect_board_site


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
        rows = view.site_rows(("is related", self.relation), partial(self._neighbours, view.board))
        others, site, found = sites_of(code, self.other), code.let(self.site.emit(code)), code.flag(0)
        expect_board_site(self, view, site, least=0)
        if view.kind is SiteKind.Cell and isinstance(others, OneSite):
            expect_board_site(self, view, others.site, least=None)
        with code.block() as done, code.when(view.on_board(site)), rows[view.narrow(site)].each() as near:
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
