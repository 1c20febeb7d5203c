"""Taking pieces off."""

from __future__ import annotations

from functools import partial
from typing import Annotated, ClassVar

from engine.machine.moves import Draft, Sink
from engine.machine.pieces import remove_piece
from ludemes.catalogue.declaration import Feature, Idioms, Interest, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Effect, Kind, Moves, Region, Site
from ludemes.library.moves.clauses import Then
from ludemes.library.regions.nearby import sites_of


@ludeme("move Remove")
class MoveRemove(Moves):
    """Takes whatever is on a site off the board. An empty site gives no move."""

    kind: Kind = None
    where: Annotated[Site | Region, Interest(0.3)]
    then: Annotated[Then | None, Interest(0.1)] = None

    pending = ("level", "at", "count")
    offers = (Feature.CAPTURES,)
    weight = 0.1
    idioms: ClassVar[Idioms] = ("(move Remove (sites Occupied by:Next))",)

    def offer(self, code: Code, sink: Sink) -> None:
        surface = code.on(self.kind)
        with sites_of(code, self.where).each() as site, code.when(surface.what(site)):
            sink(Draft(partial(remove_piece, code, surface.slot(site)), site, site))


@ludeme("remove")
class Remove(MoveRemove, Effect):
    """Takes the pieces on a site, or on every site of a region, off the board."""

    weight = 0.7
    idioms = ("(remove (to))", "(remove (between))", "(remove (sites Around (last To) Enemy))")
