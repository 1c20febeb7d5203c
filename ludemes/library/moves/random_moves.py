"""Moves that chance chooses."""

from __future__ import annotations

from functools import partial
from itertools import accumulate

from engine.machine import Sink, chance_below
from engine.wasm import as_value, minimum
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets, under
from ludemes.library.base import Effect, Moves, Number
from ludemes.library.boards.reals import Real
from ludemes.library.code import Code

_RESOLUTION = 1 << 30


@ludeme("random")
class RandomBranch(Effect):
    """The moves of one rule, drawn with chances in proportion to the weights."""

    weights: Fixed[tuple[Real, ...]]
    choices: tuple[Moves, ...]

    by_chance = True
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        if len(self.weights) != len(self.choices):
            self.warn(code, "(random ...) has a weight or a rule with no partner, which is left out")
        weights = [weight.value_of() for weight in self.weights[: len(self.choices)]]
        if not weights:
            return
        if min(weights) < 0 or not sum(weights):
            raise self.unsupported("a negative weight, or a total weight of 0,")
        drawn, chosen = chance_below(code, _RESOLUTION), as_value(0)
        for total in accumulate(weights[:-1]):
            chosen += drawn >= round(_RESOLUTION * total / sum(weights))
        rules = self.choices[: len(weights)]
        code.switch(chosen, {at: partial(rule.generate, code, sink) for at, rule in enumerate(rules)})

    def in_english(self, say: Narrator) -> str:
        pairs = zip(self.weights, self.choices, strict=False)
        choices = (under(f"with weight {say(weight)}", say(rule)) for weight, rule in pairs)
        return bullets("draw one of these at random", choices)


@ludeme("random")
class RandomMoves(Effect):
    """`num` draws from the moves, or as many as there are moves. As in Ludii, one may be drawn twice."""

    moves: Moves
    num: Named[Number]

    by_chance = True
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with self.moves.listed(code) as moves:
            with code.range(minimum(code.let(self.num.emit(code)), moves.count)):
                sink(moves[chance_below(code, moves.count)].draft)

    def in_english(self, say: Narrator) -> str:
        lead = f"use only {say.number(self.num)} of these moves, drawn at random"
        return bullets(lead, [say.as_choice()(self.moves)])
