"""The same moves for each of several sites."""

from __future__ import annotations

from engine.machine.moves import Sink
from ludemes.catalogue.declaration import ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Effect, Moves, Region
from ludemes.library.moves.clauses import Then


@ludeme("forEach Site")
class ForEachSite(Effect):
    """The moves for each site of a region, which they see as both `(site)` and `(to)`."""

    region: Region
    moves: Moves
    then: Then | None = None

    binds = {"moves": ("site", "to")}
    pending = ("noMoveYet",)
    weight = 0.2

    def offer(self, code: Code, sink: Sink) -> None:
        with self.region.sites(code).each() as site, code.bind(site=site, to=site):
            self.moves.generate(code, sink)
