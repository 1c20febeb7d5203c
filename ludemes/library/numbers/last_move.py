"""The sites and levels that the last move joined."""

from __future__ import annotations

from typing import ClassVar

from engine import ir
from engine.machine import OFF, Trait
from engine.machine.play import last_move
from engine.machine.play.legal import early_moves
from engine.machine.state.fields import LAST_FROM, LAST_TO
from engine.wasm import Value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, Sort, ludeme, shared_fields
from ludemes.catalogue.tags import Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import either
from ludemes.library.base import Condition, Number
from ludemes.library.code import Code

OF_THE_RECORD = ("count Moves", "last From", "last To", "last LevelFrom", "last LevelTo")
"""The numbers that Ludii reads from the list of moves, and not from the position."""


@shared_fields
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
        if say.reads(self.after_consequence, "True"):
            return final
        return either(say(self.after_consequence), final, usual)


@ludeme("last To", Topic.MOVED_PIECE)
class LastTo(LastEnd):
    """Where the last move ended. In a `then`, that is the move which it follows.

    With `afterConsequence`, where the last action that it led to ended.
    """

    side_effects = ir.Effects.NONE
    end = last_move.TARGET

    def in_english(self, say: Narrator) -> str:
        return self.either_end(say, say.site(None), say.noun)


@ludeme("last From")
class LastFrom(LastEnd):
    """Where the last move started. With `afterConsequence`, where the last action that it led to started."""

    end = last_move.SOURCE
    wants = (Feature.MOVEMENT,)

    def in_english(self, say: Narrator) -> str:
        when = "just" if say.afterwards else "last"
        how = "chosen to move from" if say.facts.has("sow") else "moved from"
        return self.either_end(say, f"the {say.noun} {when} {how}", say.noun)


class LastLevel(LastEnd):
    sort = Sort.AMOUNT
    weight = 0

    def traits(self) -> Trait:
        return Trait.LAST_LEVELS

    def of_move(self, code: Code) -> Value:
        has_happened = (early_moves(code) > 0) | (code[LAST_TO].value != OFF)
        return choose(has_happened, last_move.level(code, self.end), OFF)

    def of_last_action(self, code: Code) -> Value:
        return last_move.final_level(code, self.end)

    def in_english(self, say: Narrator) -> str:
        way = "to" if self.end == last_move.TARGET else "from"
        return self.either_end(say, f"the level last moved {way}", "level")


@ludeme("last LevelTo")
class LastLevelTo(LastLevel):
    """The level that the last move went to, or 0 if it named none."""

    end = last_move.TARGET


@ludeme("last LevelFrom")
class LastLevelFrom(LastLevel):
    """The level that the last move came from, or 0 if it named none."""

    end = last_move.SOURCE
