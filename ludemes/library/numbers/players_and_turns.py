"""Whose turn it is, the players' scores, and how many moves and turns have gone by or may."""

from __future__ import annotations

from engine import ir
from engine.machine.play.turn import MOVE_LIMIT, TURNS_EACH
from engine.machine.state.fields import (
    ACTIVE,
    LAST_TURN_MOVER,
    LEGAL_COUNT,
    MOVES,
    MOVES_THIS_TURN,
    SCORE,
    TURNS,
)
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import Feature, Fixed, Sort, Symbol, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.library.base import Number
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number, score_index


@ludeme("mover")
class Mover(Number):
    """The player whose turn it is."""

    side_effects = ir.Effects.NONE
    sort = Sort.PLAYER

    def emit(self, code: Code) -> Value:
        return code.mover

    def in_english(self, say: Narrator) -> str:
        return say.role("Mover")


@ludeme("next")
class Next(Number):
    """The player who moves next."""

    side_effects = ir.Effects.NONE
    sort = Sort.PLAYER

    def emit(self, code: Code) -> Value:
        return code.next

    def in_english(self, say: Narrator) -> str:
        return say.role("Next")


@ludeme("prev")
class Prev(Number):
    """The player who made the previous move."""

    sort = Sort.PLAYER
    weight = 0

    def emit(self, code: Code) -> Value:
        return code.prev

    def in_english(self, say: Narrator) -> str:
        return say.role("Prev")


class Earlier(Symbol):
    Mover = "Mover"
    MoverLastTurn = "MoverLastTurn"


@ludeme("prev")
class EarlierMover(Number):
    """The player who made the previous move, or the one who had the previous turn."""

    which: Earlier

    sort = Sort.PLAYER
    weight = 0

    def emit(self, code: Code) -> Value:
        return code.prev if self.which is Earlier.Mover else code[LAST_TURN_MOVER].value

    def in_english(self, say: Narrator) -> str:
        return say.role("Prev") if self.which is Earlier.Mover else "the player who had the previous turn"


@ludeme("score", WinTag.SCORE)
class Score(Number):
    """A player's score."""

    who: Fixed[Player | Role]

    wants = (Feature.SCORES,)

    def emit(self, code: Code) -> Value:
        return code[SCORE][score_index(code, player_number(code, self.who))]

    def in_english(self, say: Narrator) -> str:
        say.define("score", "each player's starts at 0, unless the set-up says otherwise")
        return f"{say.whose(self.who)} score"


@ludeme("count Active")
class CountActive(Number):
    """How many players are still in the game."""

    weight = 0
    english = "the number of players still in the game"

    def emit(self, code: Code) -> Value:
        return code[ACTIVE].value.bit_count()


@ludeme("count LegalMoves")
class CountLegalMoves(Number):
    """In a consequence or an end rule, how many moves the mover had to choose from."""

    weight = 0
    english = "the number of legal moves that you had"

    def emit(self, code: Code) -> Value:
        return code[LEGAL_COUNT].value


@ludeme("count Moves")
class CountMoves(Number):
    """How many moves have been played."""

    def emit(self, code: Code) -> Value:
        return code[MOVES].value

    def in_english(self, say: Narrator) -> str:
        return f"the number of moves made so far by all players{' (this one included)' * say.afterwards}"


@ludeme("count Turns")
class CountTurns(Number):
    """The number of this turn, from 1."""

    weight = 0
    english = "the number of this turn (counting every player's turns from 1)"

    def emit(self, code: Code) -> Value:
        return code[TURNS].value


@ludeme("count MovesThisTurn")
class CountMovesThisTurn(Number):
    """How many moves the mover made in this turn before the present one."""

    weight = 0
    english = "the number of earlier moves in this turn"

    def emit(self, code: Code) -> Value:
        return code[MOVES_THIS_TURN].value


@ludeme("value MoveLimit")
class MoveLimit(Number):
    """The number of moves at which a game is drawn: 10,000."""

    weight = 0
    english = "the limit on moves"

    def emit(self, code: Code) -> Value:
        return as_value(MOVE_LIMIT)


@ludeme("value TurnLimit")
class TurnLimit(Number):
    """The number of turns for each player at which a game is drawn: 1,250."""

    weight = 0
    english = "the limit on turns"

    def emit(self, code: Code) -> Value:
        return as_value(TURNS_EACH)
