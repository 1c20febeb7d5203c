"""The root of a description."""

from __future__ import annotations

from engine.board import Compass
from engine.machine.setup import MAX_PLAYERS
from ludemes.catalogue.declaration import Feature, Fixed, Symbol, ludeme
from ludemes.library.equipment.items import Equipment
from ludemes.library.kinds import Rule
from ludemes.library.rules.play import RuleSet


@ludeme("player")
class Seat(Rule):
    """A player, whose pieces all face this way."""

    facing: Compass

    offers = (Feature.FACING,)


@ludeme("players")
class Players(Rule):
    """How many play, or a list of them."""

    players: int | tuple[Seat, ...]

    def facings(self) -> tuple[Compass | None, ...]:
        """One for each player."""
        count = self.players if isinstance(self.players, int) else len(self.players)
        if count == 0:
            raise self.unsupported("a simulation with no players")
        if not 1 <= count <= MAX_PLAYERS:
            raise self.error(f"a game cannot have {count} players", f"give from 1 to {MAX_PLAYERS}")
        return (
            (None,) * count if isinstance(self.players, int) else tuple(seat.facing for seat in self.players)
        )


class Timing(Symbol):
    Alternating = "Alternating"


@ludeme("mode")
class Mode(Rule):
    """Players take turns, as they do when no mode is given."""

    timing: Timing


@ludeme("game")
class GameRules(Rule):
    """A whole game."""

    name: Fixed[str]
    players: Fixed[Players]
    mode: Fixed[Mode | None] = None
    equipment: Equipment
    rules: RuleSet
