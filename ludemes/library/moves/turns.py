"""Passing, choosing who moves next, and changing seats."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.machine import MoveDraft, Sink
from engine.machine.play.legal import pass_move, set_next, swap_move
from ludemes.catalogue.declaration import Feature, Fixed, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import values_of
from ludemes.library.base import Effect, Moves, NumbersGiven, PlayerNumber, Then
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number


@ludeme("move Pass")
class MovePass(Moves):
    """Does nothing. A player with no other move passes without this rule."""

    then: Then | None = None

    weight = 0.2
    english = "pass"

    def lower(self, code: Code) -> ir.Moves:
        return ir.offer("pass", pass_move)


@ludeme("pass")
class Pass(MovePass, Effect):
    """Does nothing, as part of another rule."""

    weight = 0


@ludeme("moveAgain")
class MoveAgain(Effect):
    """The mover also makes the next move."""

    then: Fixed[Then | None] = None

    offers = (Feature.EXTRA_MOVES,)
    weight = 0
    english = "move again"

    def offer(self, code: Code, sink: Sink) -> None:
        sink(MoveDraft(partial(set_next, code, code.mover)))


@ludeme("move Set NextPlayer")
class MoveSetNextPlayer(Moves):
    """Chooses who moves next, from among those given who are players."""

    who: Player | NumbersGiven
    then: Fixed[Then | None] = None

    drops_then = True
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        given = (self.who.number,) if isinstance(self.who, Player) else self.who
        with values_of(code, given).each() as player, code.when((player - 1).indexes(code.setup.players)):
            sink(MoveDraft(partial(set_next, code, player.assume(1, code.setup.players))))

    def in_english(self, say: Narrator) -> str:
        return f"give the next move to {'one of ' * (not isinstance(self.who, Player))}{say.player(self.who)}"


@ludeme("set NextPlayer")
class SetNextPlayer(MoveSetNextPlayer, Effect):
    """This player makes the next move."""


@ludeme("move Swap Players")
class MoveSwapPlayers(Moves):
    """Two players change seats, leaving the board as it is, and the same colour moves again."""

    first: PlayerNumber | Role
    second: PlayerNumber | Role
    then: Then | None = None

    weight = 0
    english = "have {first:player} and {second:player} change sides, leaving the board as it is"

    def offer(self, code: Code, sink: Sink) -> None:
        sink(swap_move(code, *(code.let(player_number(code, who)) for who in (self.first, self.second))))


@ludeme("swap Players")
class SwapPlayers(MoveSwapPlayers, Effect):
    """Two players change seats, as part of another rule."""
