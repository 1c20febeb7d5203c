"""Whose turn it is, and what has been played."""

from __future__ import annotations

from engine.machine.fields import LAST_FROM, LAST_TO, MOVES, MOVES_THIS_TURN, TURNS
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Sort, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Number


@ludeme("mover")
class Mover(Number):
    """The player whose turn it is."""

    sort = Sort.PLAYER

    def emit(self, code: Code) -> Value:
        return code.mover


@ludeme("next")
class Next(Number):
    """The player who moves next."""

    sort = Sort.PLAYER

    def emit(self, code: Code) -> Value:
        return code.next


@ludeme("prev")
class Prev(Number):
    """The player who made the previous move."""

    sort = Sort.PLAYER
    weight = 0

    def emit(self, code: Code) -> Value:
        return code.prev


@ludeme("last To")
class LastTo(Number):
    """Where the last move ended. In a `then`, that is the move which it follows."""

    sort = Sort.SITE
    pending = ("afterConsequence",)

    def emit(self, code: Code) -> Value:
        return code[LAST_TO].value


@ludeme("last From")
class LastFrom(Number):
    """Where the last move started."""

    sort = Sort.SITE
    pending = ("afterConsequence",)
    wants = (Feature.MOVEMENT,)

    def emit(self, code: Code) -> Value:
        return code[LAST_FROM].value


@ludeme("count Moves")
class CountMoves(Number):
    """How many moves have been played."""

    def emit(self, code: Code) -> Value:
        return code[MOVES].value


@ludeme("count Turns")
class CountTurns(Number):
    """The number of this turn, from 1."""

    weight = 0

    def emit(self, code: Code) -> Value:
        return code[TURNS].value


@ludeme("count MovesThisTurn")
class CountMovesThisTurn(Number):
    """How many moves the mover made in this turn before the present one."""

    weight = 0

    def emit(self, code: Code) -> Value:
        return code[MOVES_THIS_TURN].value


def site_or_last_to(code: Code, site: Number | None) -> Value:
    return code.let((site or LastTo()).emit(code))
