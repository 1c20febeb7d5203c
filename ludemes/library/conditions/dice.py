"""Conditions about the dice."""

from __future__ import annotations

from functools import partial
from operator import eq

from engine.machine.pieces import dice
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, ludeme
from ludemes.library.base import Condition, Number
from ludemes.library.code import Code
from ludemes.library.numbers.dice import dice_in_hand, require_dice


@ludeme("all DiceUsed")
class AllDiceUsed(Condition):
    """No die is worth anything more to `forEach Die`."""

    wants = (Feature.DICE, Feature.ROLLS)
    weight = 0
    english = "<all/not all> the dice have been used"

    def emit(self, code: Code) -> Value:
        require_dice(code, self)
        return code.all_of(partial(eq, code[dice.USABLE][die], 0) for die in range(len(code.setup.dice)))


@ludeme("all DiceEqual")
class AllDiceEqual(Condition):
    """In the last roll, every die came up on the same face."""

    wants = (Feature.DICE, Feature.ROLLS)
    english = "the dice <all show/do not all show> the same face"

    def emit(self, code: Code) -> Value:
        require_dice(code, self)
        return code[dice.ALL_EQUAL].value


@ludeme("is AnyDie")
class IsAnyDie(Condition):
    """One of the dice is still worth this much."""

    pips: Number

    wants = (Feature.DICE, Feature.ROLLS)
    english = "<an/no> unused die shows {pips}"

    def emit(self, code: Code) -> Value:
        pips = code.let(self.pips.emit(code))
        return code.any_of(partial(eq, code[dice.USABLE][die], pips) for die in dice_in_hand(code, 0, self))
