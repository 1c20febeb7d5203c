"""Rolling dice, and moving by them."""

from __future__ import annotations

from functools import partial
from itertools import combinations

from engine.machine import OFF, MoveDraft, Sink, assign
from engine.machine.pieces import dice
from engine.machine.state.fields import VARIABLE
from engine.wasm import TRUE, Value, as_value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import holds, number_or
from ludemes.library.base import Condition, Effect, Moves, Number, Then
from ludemes.library.code import Code
from ludemes.library.numbers.dice import dice_in_hand, require_dice


@ludeme("roll", PlayTag.ROLL)
class Roll(Effect):
    """Rolls all the dice. Under `(do (roll) next:...)`, all the moves share one roll."""

    then: Fixed[Then | None] = None

    wants = (Feature.DICE,)
    offers = (Feature.ROLLS,)
    weight = 0

    def in_english(self, say: Narrator) -> str:
        return "throw the die" if len(say.facts.setup.dice) == 1 else "throw the dice"

    def offer(self, code: Code, sink: Sink) -> None:
        require_dice(code, self)
        sink(MoveDraft.without_ends(partial(dice.write_roll, code)))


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

    def offer(self, code: Code, sink: Sink) -> None:
        if not code.setup.dice:
            require_dice(code, self)
            return
        hand = number_or(code, self.hand, 0).constant
        if hand is None:
            raise self.unsupported("a hand of dice that changes in play")
        numbers, usable = dice_in_hand(code, hand, self), code[dice.USABLE]
        equal = code.all_of(partial(Value.__eq__, usable[number], usable[numbers[0]]) for number in numbers)
        double = code.let(holds(code, self.replay_double, default=False) & equal)
        combined = code.let(holds(code, self.combined, default=False))
        groups: list[tuple[int, ...]] = [(number,) for number in numbers]
        if combined.high and len(numbers) in (2, 3):
            groups += [group for size in range(len(numbers), 1, -1) for group in combinations(numbers, size)]
        masks = code.table(sum(1 << number for number in group) for group in groups)
        turns = choose(combined, len(groups), len(numbers))
        with code.range(turns) as index, code.block() as skip:
            chosen, single = code.let(masks[index]), code.let(index < len(numbers))
            pips, unused = as_value(0), TRUE
            for number in numbers:
                pips += usable[number] * chosen.bit(number)
                unused &= ~chosen.bit(number) | (usable[number] != 0)
            skip.go_unless(single | unused)
            with code.bind(pips=pips):
                skip.go_unless(holds(code, self.if_))
                spend = partial(_spend, code, chosen, single, double, code.register("pips"))
                self.moves.generate(code, lambda draft: sink(draft.extended_by(spend)))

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
