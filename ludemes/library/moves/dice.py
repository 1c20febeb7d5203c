"""Rolling dice, and moving by them."""

from __future__ import annotations

from functools import partial, reduce
from itertools import combinations
from operator import and_

from engine import ir
from engine.machine import OFF, Sink, assign
from engine.machine.pieces import dice
from engine.machine.state.fields import VARIABLE
from engine.wasm import Row, Value, as_value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import lowered_if, lowered_or
from ludemes.library.base import Condition, Effect, Moves, Number, Then
from ludemes.library.code import Code
from ludemes.library.numbers.dice import dice_in_hand, require_dice

_DICE, _DOUBLE, _COMBINED = "dice in use", "whether a double counts", "whether dice combine"


@ludeme("roll", PlayTag.ROLL)
class Roll(Effect):
    """Rolls all the dice. Under `(do (roll) next:...)`, all the moves share one roll."""

    then: Fixed[Then | None] = None

    wants = (Feature.DICE,)
    offers = (Feature.ROLLS,)
    weight = 0

    def in_english(self, say: Narrator) -> str:
        return "throw the die" if len(say.facts.setup.dice) == 1 else "throw the dice"

    def lower(self, code: Code) -> ir.Moves:
        require_dice(code, self)
        return ir.Roll()


@ludeme("forEach Die")
class ForEachDie(Effect):
    """The moves for each die, with its value as `(pips)`; a move uses its die up, leaving it worth 0.

    With `combined`, also for two or three dice together. With `replayDouble`, equal dice are used twice.
    """

    hand: Fixed[Number | None] = None
    combined: Named[Condition | None] = None
    replay_double: Named[Condition | None] = None
    if_: Named[Condition | None] = None
    moves: Moves
    then: Then | None = None

    binds = {"if_": ("pips",), "moves": ("pips",)}
    wants = (Feature.DICE, Feature.ROLLS)
    weight = 0

    def lower(self, code: Code) -> ir.Moves:
        if not code.setup.dice:
            require_dice(code, self)
            return ir.Concat()
        hand = code.constant_of(lowered_or(code, self.hand, 0))
        if hand is None:
            raise self.unsupported("a hand of dice that changes in play")
        numbers = dice_in_hand(code, hand, self)

        def are_equal() -> Value:
            usable = code[dice.USABLE]
            return code.all_of(
                partial(Value.__eq__, usable[number], usable[numbers[0]]) for number in numbers
            )

        def choices() -> Row:
            """A bit for each die that is used."""
            groups: list[tuple[int, ...]] = [(number,) for number in numbers]
            if code.register(_COMBINED).high and len(numbers) in (2, 3):
                groups += [
                    group for size in range(len(numbers), 1, -1) for group in combinations(numbers, size)
                ]
            masks = code.table(sum(1 << number for number in group) for group in groups)
            return Row(masks, choose(code.register(_COMBINED), len(groups), len(numbers)))

        def pips() -> Value:
            return sum(
                (code[dice.USABLE][each] * code.register(_DICE).bit(each) for each in numbers), as_value(0)
            )

        def are_usable() -> Value:
            chosen = code.register(_DICE)
            unused = (~chosen.bit(each) | (code[dice.USABLE][each] != 0) for each in numbers)
            return _is_single(code) | reduce(and_, unused)

        def spending(sink: Sink) -> Sink:
            chosen, double, pips = map(code.register, (_DICE, _DOUBLE, "pips"))
            spend = partial(_spend, code, chosen, _is_single(code), double, pips)
            return lambda draft: sink(draft.extended_by(spend))

        moves = ir.when(
            lowered_if(code, self.if_), ir.Amend("use the dice", spending, self.moves.lowered(code))
        )
        moves = ir.When(
            ir.Let(moves, {"pips": ir.Primitive("pips", pips)}), ir.Primitive("usable", are_usable)
        )
        double = ir.All((lowered_or(code, self.replay_double, False), ir.Primitive("equal dice", are_equal)))
        values = {_DOUBLE: double, _COMBINED: lowered_or(code, self.combined, False)}
        return ir.Let(ir.ForNumbers(moves, (_DICE,), ir.Primitive("dice", choices)), values)

    def in_english(self, say: Narrator) -> str:
        extras = (
            "[ of set {hand}][{combined?}, or the total of several unused dice][, for which {if_}]"
            "[{replay_double?} (a double lets each die be used twice)]"
        )
        # A used die counts as 0.
        if say.reads(self.if_, "(!= (pips) 0)") and all(0 not in die.faces for die in say.facts.setup.dice):
            extras = extras.replace("[, for which {if_}]", "")
        say.define("unused die", "one that no move has been made with since it was thrown")
        return say.looping(f"unused die{say.fill(self, extras)}", say(self.moves))


def _is_single(code: Code) -> Value:
    return ~code.register(_COMBINED) | (code.register(_DICE).bit_count() == 1)


def _spend(code: Code, chosen: Value, single: Value, double: Value, pips: Value) -> None:
    """The unnamed variable remembers a double: once both dice are used, it turns them back up for a second go."""
    dice.use_dice(code, chosen)
    remembered = code.let(code[VARIABLE].value)
    with code.when(single & double):
        assign(code, VARIABLE, choose(remembered == OFF, pips, OFF))
    with code.when(single & ~double):
        for number, die in enumerate(code.setup.dice):
            with code.when((remembered - 1).indexes(len(die.faces))):
                dice.turn_die(code, remembered - 1, number=number)
