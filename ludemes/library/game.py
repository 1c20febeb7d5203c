"""The root of a description."""

from __future__ import annotations

from engine.board import Compass, Relative
from engine.machine import MAX_PLAYERS
from ludemes.catalogue import paths, walk
from ludemes.catalogue.declaration import Feature, Fixed, Ludeme, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import sentences, series
from ludemes.errors import Unsupported
from ludemes.library.base import Rule
from ludemes.library.code import Code
from ludemes.library.directions import OF_LAST_MOVE
from ludemes.library.equipment.items import Equipment
from ludemes.library.rules.play import RuleSet


@ludeme("player")
class Seat(Rule):
    """A player, whose pieces all face this way."""

    facing: Compass

    offers = (Feature.FACING,)
    english = "forward is {facing}"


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
        if isinstance(self.players, int):
            return (None,) * count
        return tuple(seat.facing for seat in self.players)

    def in_english(self, say: Narrator) -> str:
        facings = self.facings()
        ways = (f"{say.compass(way)} for Player {number}" for number, way in enumerate(facings, 1) if way)
        few = {1: "one player plays alone", 2: "two players play"}
        count = few.get(len(facings), f"{len(facings)} players play")
        return sentences(count, f"forward is {series(ways)}" if any(facings) else "")


class Timing(Symbol):
    Alternating = "Alternating"
    Simultaneous = "Simultaneous"


@ludeme("mode")
class Mode(Rule):
    """Players take turns, as they do when no mode is given, or all choose at once.

    A simultaneous move belongs to the role that it names, or else to the mover, who changes each round. A player
    with no move passes.
    """

    timing: Timing

    def in_english(self, say: Narrator) -> str:
        if self.timing is Timing.Alternating:
            return "they take turns, and Player 1 starts"
        return "each round, all choose a move in secret, and the moves are then made in the players' order"


@ludeme("game")
class GameRules(Rule):
    """A whole game."""

    name: Fixed[str]
    players: Fixed[Players]
    mode: Fixed[Mode | None] = None
    equipment: Equipment
    rules: RuleSet

    unspoken = ("name",)

    @property
    def is_simultaneous(self) -> bool:
        return self.mode is not None and self.mode.timing is Timing.Simultaneous

    def validate(self) -> None:
        if not self.is_simultaneous:
            return
        for node in walk(self):
            if node.form in ("meta", "no Moves"):
                raise Unsupported(f"({node.form} ...) is not implemented for simultaneous play", node.place)
            if node.form in ("then", "apply"):
                _refuse_inside(node, "apply_after_all_moves", "applyAfterAllMoves:")
            if node.form in ("piece", "forEach Piece", "append"):
                _refuse_inside(node, "mover", "a move that names its player")

    def prepare(self, code: Code) -> None:
        if self.is_simultaneous and any(node.form in ("last From", "last To") for node in walk(self)):
            self.warn(code, "after a round of simultaneous moves, (last From) and (last To) are always 0")

    def in_english(self, say: Narrator) -> str:
        """The opening of the section on play. `ludemes.rulebook.sections` arranges the rest."""
        mode = say(self.mode or Mode(timing=Timing.Alternating)) if len(self.players.facings()) > 1 else ""
        relative = any(isinstance(way, Relative) and way not in OF_LAST_MOVE for _, way in paths(self))
        unfaced = relative and not any(piece.facing for piece in say.facts.setup.pieces)
        return sentences(say(self.players), mode, "forward is north for everyone" * unfaced)


def _refuse_inside(outer: Ludeme, field: str, what: str) -> None:
    for inner in walk(outer):
        if inner is not outer and getattr(inner, field, None):
            message = f"{what} inside ({outer.form} ...) is not implemented for simultaneous play"
            raise Unsupported(message, inner.place)
