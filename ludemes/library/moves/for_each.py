"""The same moves for each of several sites, numbers or players."""

from __future__ import annotations

from engine.machine import Candidates, MoveDraft, Sink, Sites
from engine.machine.play.results import each_player
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import sentences, under
from ludemes.library.base import Effect, Moves, Number, NumbersGiven, Region, Then, values_of
from ludemes.library.code import Code
from ludemes.library.optimiser.prefilter import prefiltered
from ludemes.library.roles import read_register

_MOST_EACH = 8
"""With more ways to try at each site, a draw would mostly miss."""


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
            with self._promising(code).each() as site, code.bind(site=site, to=site):
                self.moves.generate(code, followed)
            return
        offered = code.flag(0)
        last_site, last_to = code.variable(code.register("site")), code.variable(code.register("to"))

        def noting(draft: MoveDraft) -> None:
            offered.set(1)
            followed(draft)

        with self.region.sites(code).each() as site, code.bind(site=site, to=site):
            last_site.set(site)
            last_to.set(site)
            self.moves.generate(code, noting)
        with code.when(~offered), code.bind(site=last_site, to=last_to):
            self.no_move_yet.generate(code, sink)

    def propose(self, code: Code) -> Candidates | None:
        """Every site gets as many numbers as any site could need."""
        if self.no_move_yet is not None:
            return None
        with code.aside() as preparation:
            loose, belongs = self._promising(code).loosened()
            sites = loose.numbered()
            with code.aside():
                any_site = code.let(sites[code.variable(0, low=0)])
                with code.bind(site=any_site, to=any_site):
                    sample = self.moves.candidates(code)
        if sample is None or not 0 < sample.count.high <= _MOST_EACH:
            return None
        code.emit(bytes(preparation))
        width, registers = sample.count.high, code.registers

        def offer(index: Value, sink: Sink) -> None:
            site, number = code.let(sites[code.variable(index // width, low=0)]), code.let(index % width)
            with code.when(belongs(site)), code.with_registers(registers), code.bind(site=site, to=site):
                found = self.moves.candidates(code)
                assert found is not None and found.count.high <= width
                with code.when(number < found.count):
                    found.offer(number, sink)

        return Candidates(sites.length * width, offer)

    def _promising(self, code: Code) -> Sites:
        return prefiltered(code, self.region.sites(code), self.moves, self.binds["moves"])

    def in_english(self, say: Narrator) -> str:
        loop = say.touring(say.description(self.region), self.moves, "site", "to")
        return sentences(
            loop, "" if self.no_move_yet is None else under("if that gives no move", say(self.no_move_yet))
        )


@ludeme("value")
class CurrentValue(Number):
    """The number that a loop over numbers has reached."""

    sort = None
    reads = ("value",)
    weight = 0

    def emit(self, code: Code) -> Value:
        return read_register(code, "value", "(value)")

    def in_english(self, say: Narrator) -> str:
        return say.register("value")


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

    def in_english(self, say: Narrator) -> str:
        name, inner = say.counting()
        return say.looping(f"number {name} among {say(self.values)}", inner(self.moves))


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

    def in_english(self, say: Narrator) -> str:
        name, inner = say.counting()
        return say.looping(
            f"number {name} from {say.number(self.min)} to {say.number(self.max)}", inner(self.moves)
        )


@ludeme("forEach Player")
class ForEachPlayer(Effect):
    """The moves for each player, which they see as `(player)`."""

    moves: Moves
    then: Fixed[Then | None] = None

    drops_then = True
    binds = {"moves": ("player",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with each_player(code) as player, code.bind(player=player):
            self.moves.generate(code, sink)

    def in_english(self, say: Narrator) -> str:
        return say.looping("player", say(self.moves))


@ludeme("forEach")
class ForEachListedPlayer(Effect):
    """The moves for each player in a list, which they see as `(player)`."""

    players: NumbersGiven
    moves: Moves
    then: Fixed[Then | None] = None

    drops_then = True
    binds = {"moves": ("player",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with values_of(code, self.players).each() as player, code.when(player.indexes(code.setup.shared + 1)):
            with code.bind(player=player):
                self.moves.generate(code, sink)

    def in_english(self, say: Narrator) -> str:
        return say.looping(f"player among {say.player(self.players)}", say(self.moves))
