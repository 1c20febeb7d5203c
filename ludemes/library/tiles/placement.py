"""Where a piece can be laid, and what it covers."""

from __future__ import annotations

from engine import ir
from engine.board import Direction, Relation, SiteKind
from engine.machine import Sites, SiteSet, Trait, one_site
from engine.machine.pieces.large_pieces import cells_under, with_covered
from engine.machine.play.legal import early_moves
from engine.wasm import Value
from ludemes.catalogue.declaration import Kept, Named, ludeme
from ludemes.library.arguments import total_over
from ludemes.library.base import Condition, IgnoresKind, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.roles import read_register


@ludeme("sites Playable")
class SitesPlayable(IgnoresKind, Region):
    """The empty sites next to a piece. With no board, the centre too; on a board, only the centre at first.

    The kind of site makes no difference.
    """

    kind: Kind = None

    weight = 0
    english = "empty @ adjacent to a piece (or, for the first piece, at the centre)"
    unspoken = ("kind",)

    def sites(self, code: Code) -> Sites:
        view, found = code.on(), SiteSet(code)
        board, boardless = view.board, Trait.BOARDLESS in code.setup.traits
        around = view.site_rows("next to a piece", lambda site: board.neighbours(site, Relation.Adjacent))
        opening = code.let(~early_moves(code) & (not boardless))
        with code.when(opening):
            for centre in board.region("Centre"):
                found.add(centre)
        with code.otherwise():
            with ir.OccupiedSites()(code) as site, around[site].each() as near, code.when(~view.count(near)):
                found.add(near)
            for centre in board.region("Centre")[:1] if boardless else ():
                with code.when(~view.count(centre)):
                    found.add(centre)
        return found


@ludeme("is Flat")
class IsFlat(Condition):
    """A vertex, `(to)` by default, is in the lowest layer, or has a piece on every vertex that it rests on."""

    site: Kept[Site | None] = None

    weight = 0
    english = "{site|the destination} <is/is not> in the lowest layer or fully supported by pieces"

    def emit(self, code: Code) -> Value:
        view, flat = code.on(SiteKind.Vertex), code.flag(1)
        board = view.board
        site = read_register(code, "to", "(is Flat)") if self.site is None else self.site.emit(code)
        site = code.checked(site, view.size, "(is Flat ...) is asked about a vertex that does not exist")
        below = view.site_rows(
            "below", lambda at: board.steps(at, Direction.Downward) if board.layer(at) else ()
        )
        with below[site].each() as support:
            flat.set(flat & (view.what(support) != 0) if SiteKind.Vertex in code.setup.slots else 0)
        return code.let(flat)


@ludeme("sites LargePiece")
class SitesLargePiece(Region):
    """All that the piece on a site of the board covers."""

    kind: Kind = None
    at: Named[Site]

    weight = 0
    english = "@ covered by {at:piece_on}"

    def sites(self, code: Code) -> Sites:
        view = code.on(self.kind)
        site = one_site(code, self.at.emit(code))
        return with_covered(code, site.where(lambda at: view.on_board(at) & (view.what(at) != 0)))


@ludeme("size LargePiece")
class SizeLargePiece(Number):
    """How many cells the piece on a site, or the pieces in a region, would cover at the centre of the board."""

    kind: Kind = None
    in_: Named[Kept[Region | None]] = None
    at: Named[Kept[Site | None]] = None

    one_of = (("in_", "at"),)
    weight = 0
    english = "the number of cells covered by the pieces on [{in_}][{at}]"

    def emit(self, code: Code) -> Value:
        view, board = code.on(self.kind), code.setup.board
        centre = (board.region("Centre") or (0,))[0]
        sizes = code.table(
            len(cells_under(board, piece.walks, centre, 0)) if piece.walks else number > 0
            for number, piece in enumerate(code.setup.pieces)
        )
        return total_over(code, self.in_ or self.at, lambda site: sizes[view.what(site)])
