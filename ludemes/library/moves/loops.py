"""The same moves for each of several sites, numbers or players."""

from __future__ import annotations

from engine.machine.moves import Draft, Sink
from engine.machine.results import each_player
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Effect, Moves, Number, NumbersGiven, Region, values_of
from ludemes.library.moves.clauses import Then
from ludemes.library.roles import read_register


@ludeme("forEach Site")
class ForEachSite(Effect):
    """The moves for each site of a region, which they see as both `(site)` and `(to)`.

    If there are none, the moves of `noMoveYet`, without the `then`.
    """

    region: Region
    moves: Moves
    no_move_yet: Named[Fixed[Moves | None]] = None
    then: Then | None = None

    binds = {"moves": ("site", "to")}
    weight = 0.2

    def generate(self, code: Code, sink: Sink) -> None:
        followed = self.with_consequence(code, sink)
        if self.no_move_yet is None:
            with self.region.sites(code).each() as site, code.bind(site=site, to=site):
                self.moves.generate(code, followed)
            return
        offered = code.flag(0)
        last_site, last_to = code.variable(code.register("site")), code.variable(code.register("to"))

        def noting(draft: Draft) -> None:
            offered.set(1)
            followed(draft)

        with self.region.sites(code).each() as site, code.bind(site=site, to=site):
            last_site.set(site)
            last_to.set(site)
            self.moves.generate(code, noting)
        with code.when(~offered), code.bind(site=last_site, to=last_to):
            self.no_move_yet.generate(code, sink)


@ludeme("value")
class CurrentValue(Number):
    """The number that a loop over numbers has reached."""

    sort = None
    reads = ("value",)
    weight = 0

    def emit(self, code: Code) -> Value:
        return read_register(code, "value", "(value)")


@ludeme("forEach Value")
class ForEachValue(Effect):
    """The moves for each number of a list, which they see as `(value)`."""

    values: NumbersGiven
    moves: Moves
    then: Then | None = None

    binds = {"moves": ("value",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with values_of(code, self.values).each() as value, code.bind(value=value):
            self.moves.generate(code, sink)


@ludeme("forEach Value")
class ForEachValueBetween(Effect):
    """The moves for each number from `min` to `max`, which they see as `(value)`."""

    min: Named[Number]
    max: Named[Number]
    moves: Moves
    then: Then | None = None

    binds = {"moves": ("value",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        least = code.let(self.min.emit(code))
        with code.range(self.max.emit(code) + 1, least) as value, code.bind(value=value):
            self.moves.generate(code, sink)


@ludeme("forEach Player")
class ForEachPlayer(Effect):
    """The moves for each player, which they see as `(player)`."""

    moves: Moves
    then: Then | None = None

    binds = {"moves": ("player",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with each_player(code) as player, code.bind(player=player):
            self.moves.generate(code, sink)


@ludeme("forEach")
class ForEachListedPlayer(Effect):
    """The moves for each player in a list, which they see as `(player)`."""

    players: NumbersGiven
    moves: Moves
    then: Then | None = None

    binds = {"moves": ("player",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with values_of(code, self.players).each() as player, code.when(player.indexes(code.setup.shared + 1)):
            with code.bind(player=player):
                self.moves.generate(code, sink)
