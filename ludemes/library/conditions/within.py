"""Whether a kind of piece has reached somewhere."""

from __future__ import annotations

from engine.machine.pieces.piece_order import each_arrival
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import sites_of
from ludemes.library.base import Condition, IgnoresKind, Kind, PieceNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.numbers.history import LastTo
from ludemes.library.optimiser.piece_order import list_may_go_stale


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
            sites = sites_of(code, self.at or self.in_ or LastTo())
            with code.block() as done, each_arrival(code, piece) as (slot, _):
                found.set(sites.contains(code.let(code.table(site for _, site in code.setup.sites)[slot])))
                done.go_if(found)
            return code.let(found)
        views = [code.on(kind) for kind in code.setup.slots]
        with code.block() as done, sites_of(code, self.at or self.in_ or LastTo()).each() as site:
            for view in views:
                with code.range(view.height(site)) as level:
                    found.set(view.what(site, level) == piece)
                    done.go_if(found)
        return code.let(found)

    def in_english(self, say: Narrator) -> str:
        return f"{say.piece(self.piece)} {say.yes('is', 'is not')} on {say.any(self.at or self.in_)}"
