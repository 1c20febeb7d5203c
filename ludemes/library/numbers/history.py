"""Whose turn it is, and what has been played."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from engine.machine import OFF, Trait
from engine.machine.play import last_move
from engine.machine.state.fields import LAST_FROM, LAST_TO, MOVES, MOVES_THIS_TURN, TURNS
from engine.wasm import Value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, Sort, ludeme
from ludemes.catalogue.tags import Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import either
from ludemes.library.base import Condition, Number
from ludemes.library.code import Code

OF_THE_RECORD = ("count Moves", "last From", "last To", "last LevelFrom", "last LevelTo")
"""The numbers that Ludii reads from the list of moves, and not from the position."""


@ludeme("mover")
class Mover(Number):
    """The player whose turn it is."""

    sort = Sort.PLAYER

    def emit(self, code: Code) -> Value:
        return code.mover

    def in_english(self, say: Narrator) -> str:
        return say.role("Mover")


@ludeme("next")
class Next(Number):
    """The player who moves next."""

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


@dataclass(frozen=True, kw_only=True)
class LastEnd(Number):
    """With `afterConsequence`, it is about the last action that the move led to."""

    after_consequence: Named[Fixed[Condition | None]] = None

    sort = Sort.SITE
    end: ClassVar[int]

    def emit(self, code: Code) -> Value:
        if self.after_consequence is None:
            return self.of_move(code)
        return choose(self.after_consequence.emit(code), self.of_last_action(code), self.of_move(code))

    def of_move(self, code: Code) -> Value:
        return code[(LAST_FROM, LAST_TO)[self.end]].value

    def of_last_action(self, code: Code) -> Value:
        return last_move.final_site(code, self.end)

    def either_end(self, say: Narrator, usual: str, noun: str) -> str:
        """The English of an end of the last move, or of its last effect."""
        if self.after_consequence is None or say.reads(self.after_consequence, "False"):
            return usual
        final = f"the {noun} where the last move's final effect {'ended' if self.end == last_move.TARGET else 'began'}"
        return (
            final
            if say.reads(self.after_consequence, "True")
            else either(say(self.after_consequence), final, usual)
        )


@ludeme("last To", Topic.MOVED_PIECE)
class LastTo(LastEnd):
    """Where the last move ended. In a `then`, that is the move which it follows.

    With `afterConsequence`, where the last action that it led to ended.
    """

    end = last_move.TARGET

    def in_english(self, say: Narrator) -> str:
        return self.either_end(say, say.site(None), say.noun)


@ludeme("last From")
class LastFrom(LastEnd):
    """Where the last move started. With `afterConsequence`, where the last action that it led to started."""

    end = last_move.SOURCE
    wants = (Feature.MOVEMENT,)

    def in_english(self, say: Narrator) -> str:
        left = (
            f"the {say.noun} {'just' if say.afterwards else 'last'} "
            f"{'chosen to move from' if say.facts.has('sow') else 'moved from'}"
        )
        return self.either_end(say, left, say.noun)


class LastLevel(LastEnd):
    sort = Sort.AMOUNT
    weight = 0

    def traits(self) -> Trait:
        return Trait.LAST_LEVELS

    def of_move(self, code: Code) -> Value:
        has_happened = (code[MOVES].value > 0) | (code[LAST_TO].value != OFF)
        return choose(has_happened, last_move.level(code, self.end), OFF)

    def of_last_action(self, code: Code) -> Value:
        return last_move.final_level(code, self.end)

    def in_english(self, say: Narrator) -> str:
        return self.either_end(
            say, f"the level last moved {'to' if self.end == last_move.TARGET else 'from'}", "level"
        )


@ludeme("last LevelTo")
class LastLevelTo(LastLevel):
    """The level that the last move went to, or 0 if it named none."""

    end = last_move.TARGET


@ludeme("last LevelFrom")
class LastLevelFrom(LastLevel):
    """The level that the last move came from, or 0 if it named none."""

    end = last_move.SOURCE


@ludeme("count Moves")
class CountMoves(Number):
    """How many moves have been played."""

    def emit(self, code: Code) -> Value:
        return code[MOVES].value

    def in_english(self, say: Narrator) -> str:
        return f"the number of moves made so far by all players{', this one included' * say.afterwards}"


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


def site_or_last_to(code: Code, site: Number | None) -> Value:
    return code.let((site or LastTo()).emit(code))
