"""Bets, amounts and the pot."""

from __future__ import annotations

from functools import partial

from engine.machine import OFF, MoveDraft, Sink, assign, note_setup, results
from engine.machine.state.fields import AMOUNT
from engine.machine.state.layout import single
from engine.wasm import Value, choose
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.library.arguments import number_or
from ludemes.library.base import Effect, Moves, Number, Then
from ludemes.library.code import Code
from ludemes.library.ranges import Range
from ludemes.library.roles import Player, Role, player_number
from ludemes.library.rules.start import StartRule

_POT = single("pot", observed=True)


@ludeme("amount")
class Amount(Number):
    """What a player last bet, or started with; -1 for a number that is no player's."""

    who: Role | Player

    weight = 0
    english = "{who:whose} stake"

    def emit(self, code: Code) -> Value:
        player = code.let(player_number(code, self.who))
        return choose((player - 1).indexes(code.setup.players), code[AMOUNT][player], OFF, lazily=True)


@ludeme("set Amount")
class StartAmount(StartRule):
    """The amount that a player starts with, or that all do."""

    who: Role | None = None
    amount: Number

    weight = 0
    english = "{who:whose|each player's} stake starts at {amount}"

    def set_up(self, code: Code) -> None:
        amount = code.let(self.amount.emit(code))
        named = None if self.who is None else code.let(player_number(code, self.who))
        with results.each_player(code) as player, code.when(player == (player if named is None else named)):
            code[AMOUNT][player] = amount
        note_setup.now(code, OFF)


@ludeme("move Bet")
class MoveBet(Moves):
    """Chooses a player's amount from a range."""

    who: Player | Role
    range: Range
    then: Then | None = None

    weight = 0
    english = "set {who:whose} stake to an amount of your choice ({range})"

    def offer(self, code: Code, sink: Sink) -> None:
        player, (least, most) = code.owner(player_number(code, self.who)), self.range.bounds(code)
        with code.range(most + 1, least) as amount:
            sink(MoveDraft(partial(assign, code, AMOUNT, amount, player)))


@ludeme("bet")
class Bet(MoveBet, Effect):
    """Sets a player's amount to each number of a range, as part of another rule."""


@ludeme("pot")
class Pot(Number):
    """What is in the pot. It starts at 0."""

    weight = 0
    english = "the pot"

    def emit(self, code: Code) -> Value:
        return code[_POT].value


@ludeme("set Pot")
class SetPot(Effect):
    """Sets the pot to the value, or to -1."""

    value: Number | None = None
    then: Fixed[Then | None] = None

    drops_then = True
    weight = 0
    english = "set the pot to {value|-1}"

    def offer(self, code: Code, sink: Sink) -> None:
        sink(MoveDraft(partial(assign, code, _POT, number_or(code, self.value, OFF))))
