"""Triggers, which end rules wait for, and notes to the players."""

from __future__ import annotations

from functools import partial

from engine.machine import MoveDraft, Sink, assign, results
from engine.machine.state.fields import TRIGGERED
from engine.wasm import Value, choose
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.library.base import Condition, Effect, Number, NumbersGiven, PlayerNumber, Region, Then
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.reals import Real
from ludemes.library.code import Code
from ludemes.library.directions import Heading
from ludemes.library.ranges import Range
from ludemes.library.roles import Player, Role, player_number


@ludeme("trigger")
class Trigger(Effect):
    """Marks a player as triggered, for good. The event's name is only for the reader: all events are one."""

    event: Fixed[str]
    who: PlayerNumber | Role
    then: Fixed[Then | None] = None

    drops_then = True
    weight = 0
    english = "flag {who:player} for the rest of the game"
    unspoken = ("event",)

    def offer(self, code: Code, sink: Sink) -> None:
        player = code.let(player_number(code, self.who))
        marked = choose(player.indexes(code.setup.shared), player, 0)
        sink(MoveDraft(partial(assign, code, TRIGGERED, 1, marked)))


@ludeme("is Triggered")
class IsTriggered(Condition):
    """This player is still in the game, and has been triggered by any event."""

    event: Fixed[str]
    who: PlayerNumber | Role

    weight = 0
    english = "{who:has} <been/not been> flagged"
    unspoken = ("event",)

    def prepare(self, code: Code) -> None:
        for other in code.symbols.ludemes:
            if isinstance(other, Trigger) and other.event != self.event:
                self.warn(code, f'all events are one, so "{other.event}" also counts as "{self.event}"')

    def emit(self, code: Code) -> Value:
        player = code.let(player_number(code, self.who))
        return choose(results.is_active(code, player), code[TRIGGERED][player], 0, lazily=True)


@ludeme("note")
class Note(Effect):
    """A message to a player, or to all. It has no effect on play, and is not shown."""

    player: Named[Fixed[PlayerNumber | Role | None]] = None
    message: Fixed[str | Number | NumbersGiven | Real | Condition | Region | Range | Heading | Graph]
    to: Named[Fixed[Player | Role | None]] = None

    weight = 0
    english = "make an announcement, which has no effect on play"
    unspoken = ("player", "message", "to")

    def offer(self, code: Code, sink: Sink) -> None:
        everyone = self.to in (None, Role.All)
        with results.each_player(code) as player:
            with code.when(player == (player if everyone else player_number(code, self.to or Role.All))):
                sink(MoveDraft(lambda: None))
