"""Sites picked out by what is on them."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine.sites import EmptySites, FixedSites, Sites
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Kind, PieceKind, Region, as_tuple
from ludemes.library.roles import Player, Role, includes


@ludeme("sites Empty")
class SitesEmpty(Region):
    """The sites of the board with nothing on them."""

    kind: Kind = None

    weight = 0

    def sites(self, code: Code) -> Sites:
        return EmptySites(code.on(self.kind))


@ludeme("sites Occupied")
class SitesOccupied(Region):
    """The sites with a piece of this owner, and of these kinds. Hands count on a board played on cells."""

    by: Named[Player | Role]
    component: Named[Fixed[PieceKind | None]] = None
    components: Named[Fixed[tuple[PieceKind, ...] | None]] = None
    on: Named[Kind] = None

    exclusive = (("component", "components"),)
    pending = ("container", "top")
    weight = 0.3

    def sites(self, code: Code) -> Sites:
        surface, setup = code.on(self.on), code.setup
        kinds = as_tuple(self.component) + as_tuple(self.components)
        wanted = [
            number > 0 and (not kinds or piece.kind in kinds) for number, piece in enumerate(setup.pieces)
        ]
        if not any(wanted):
            self.warn(code, f"there is no piece of the kind {' or '.join(kinds)}")

        def occupied(site: Value) -> Value:
            return code.table(wanted)[surface.what(site)] & includes(
                code, self.by, code.let(surface.who(site))
            )

        hands = setup.hand_sites if surface.kind is SiteKind.Cell else ()
        return FixedSites(code, [*range(surface.size), *hands]).where(occupied)
