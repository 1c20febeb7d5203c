"""What the dice show."""

from __future__ import annotations

from engine.machine import OFF
from engine.machine.pieces import dice
from engine.wasm import Value, as_value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.base import Number, PlayerNumber, Rule, Site
from ludemes.library.code import Code
from ludemes.library.numbers.registers import Register
from ludemes.library.roles import Role, player_number


@ludeme("pips")
class Pips(Register):
    """The value of the die that `forEach Die` has reached."""

    sort = Sort.AMOUNT
    reads = ("pips",)


@ludeme("count Pips")
class CountPips(Number):
    """The total on a player's dice, or on the shared ones."""

    who: Fixed[Role | None] = None
    of: Named[Fixed[PlayerNumber | None]] = None

    exclusive = (("who", "of"),)
    wants = (Feature.DICE, Feature.ROLLS)

    def emit(self, code: Code) -> Value:
        require_dice(code, self)
        player, total = code.let(player_number(code, self.of or self.who or Role.Shared)), as_value(0)
        for hand in dict.fromkeys(die.hand for die in code.setup.dice):
            total = choose(player == code.setup.hands[hand].owner, code[dice.TOTAL][hand], total)
        return total

    def in_english(self, say: Narrator) -> str:
        who = self.of or self.who
        if who not in (None, Role.Shared):
            return f"the total of {say.whose(who)} dice"
        if len(say.facts.setup.dice) != 1:
            say.define("the throw", "the total that the dice show")
        return "the throw"


@ludeme("face")
class Face(Number):
    """The value that the die on a site shows, or -1 if no die is there."""

    site: Fixed[Site]

    wants = (Feature.DICE, Feature.ROLLS)
    weight = 0
    english = "the number on the die at {site}"

    def emit(self, code: Code) -> Value:
        require_dice(code, self)
        site, face = code.let(self.site.emit(code)), as_value(OFF)
        for number, die in enumerate(code.setup.dice):
            face = choose(site == die.site, dice.face_value(code, number), face)
        return face


def require_dice(code: Code, user: Rule) -> None:
    if not code.setup.dice:
        user.warn(code, f"({user.form}) needs (dice ...) in the equipment")


def dice_in_hand(code: Code, index: int, user: Rule) -> list[int]:
    """The numbers of the dice in one of the hands that hold dice."""
    hands = list(dict.fromkeys(die.hand for die in code.setup.dice))
    if not 0 <= index < len(hands):
        raise user.error(f"({user.form} ...) needs dice", "add some to the equipment, such as (dice num:2)")
    return [number for number, die in enumerate(code.setup.dice) if die.hand == hands[index]]
