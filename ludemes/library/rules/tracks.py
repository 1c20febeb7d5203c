"""End rules about tracks."""

from __future__ import annotations

from ludemes.catalogue import to_line
from ludemes.catalogue.declaration import Feature, Named, ludeme
from ludemes.library.base import Condition
from ludemes.library.code import Code
from ludemes.library.rules.end import EndRule, Result
from ludemes.library.track_lookup import tracks_of


@ludeme("forEach Track")
class EndForEachTrack(EndRule):
    """Tests each track until the game is over. `(sites Track)` gives its sites, and `(track)` its number."""

    if_: Named[Condition]
    result: Result

    binds = {"if_": ("track",), "result": ("track",)}
    wants = (Feature.TRACKS,)
    weight = 0
    english = "for each track in turn, if {if_}, {result}"

    def judge(self, code: Code) -> None:
        with code.block() as done, code.range(len(tracks_of(code))) as number, code.bind(track=number):
            done.go_if(code.over)
            with code.when(self.if_.emit(code)):
                self.result.award(code, code.ending(to_line(self)))
