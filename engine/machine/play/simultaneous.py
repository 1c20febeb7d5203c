"""Simultaneous play: whose choice a move is, how choices are sealed, and which consequences wait for everyone."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from engine.machine.core import CodeGen, chance
from engine.machine.play import legal, results, turn
from engine.machine.play.moves import MoveDraft, Sink, StoredMove, StoredMoves, list_in_arena, write_record
from engine.machine.play.rules import Rules
from engine.machine.state import growing, memory_map, single
from engine.machine.state.fields import ACTIVE, MOVER
from engine.wasm import U8, Emit, Int, Value, Variable, as_value, choose

_CHOOSER_SHIFT = 24
"""The top byte of a move's flags names its chooser. With 0, it is the mover's."""
MOST_WORDS = 1_000_000
"""Of the steps that wait until all the players have chosen."""

CHOOSER = single("chooser", element=U8)
"""Whose moves are being listed, while the rules see Ludii's mover. It is 0 at any other time."""
POSTPONING = single("postponing consequences", element=U8)
POSTPONED = growing("words of the consequences that wait for all the moves", MOST_WORDS)
SEALED = growing("words of the sealed choices", MOST_WORDS)
"""The steps of the moves chosen so far in this round, in the order in which they will run."""
_RULES_MOVER = single("mover as the rules see it", element=U8)


def chosen_by(code: CodeGen, sink: Sink, player: Int) -> Sink:
    """Gives a player the moves that name no chooser yet. It makes no difference where players take turns."""
    player = code.let(player)
    mark = choose((player - 1).indexes(code.setup.players), player, code.setup.shared) << _CHOOSER_SHIFT

    def marking(draft: MoveDraft) -> None:
        flags = as_value(draft.flags)
        sink(replace(draft, flags=choose(flags >> _CHOOSER_SHIFT, flags, flags | mark)))

    return marking


def chooser_of(code: CodeGen, draft: MoveDraft, mover: Value) -> Value:
    named = code.let(as_value(draft.flags) >> _CHOOSER_SHIFT)
    return choose(named, named, mover)


def write_late_consequence(code: CodeGen, key: Hashable, rule: Emit) -> None:
    """A consequence that waits until all the players' simultaneous moves have been made."""
    steps, postponing = code.steps, code[POSTPONING]
    code.need(POSTPONED)

    def run_or_postpone() -> None:
        start = code.let(steps.top)
        steps.write_consequence(key, rule)
        with code.when(postponing.value):
            steps.keep(POSTPONED, start, steps.top)
        with code.otherwise():
            steps.run(start, code.let(steps.top))
        steps.top.set(start)

    steps.write_consequence(("late", key), run_or_postpone)


def run_postponed(code: CodeGen) -> None:
    code[POSTPONING].set(0)
    code.steps.run(*code.steps.kept(POSTPONED))
    code.length(POSTPONED).set(0)


class Simultaneity(turn.Alternation):
    """Each active player in turn seals a choice, and the last one sets them all off as one move.

    `MOVER` is the chooser, except while rules run. They see Ludii's mover, who changes once a round.
    """

    def __init__(self, code: CodeGen, rules: Rules) -> None:
        super().__init__(code, rules)
        # A game with chance is one that agents reseed, which is how they forget the others' choices.
        code.need(chance.CHANCE, SEALED, _RULES_MOVER)
        self._list = code.function("list choices", self._list_choices, 1, returns=True)
        self._seal = code.function("seal", self._seal_choice, 1)

    def open(self) -> None:
        code = self._code
        code[_RULES_MOVER].set(code.mover)
        with code.when(~code.over):
            code[MOVER].set(code[ACTIVE].value.lowest_bit())

    def reseed(self) -> None:
        code = self._code
        code.length(SEALED).set(0)
        with code.range(code.mover, 1) as earlier, code.when(results.is_active(code, earlier)):
            top = code.let(code.steps.top)
            code.call(self._seal, self._list_for(earlier).drawn().address)
            code.steps.top.set(top)
        super().reseed()

    def list_legal(self) -> StoredMoves:
        return self._list_for(self._code.mover)

    def offer_legal(self, sink: Sink, count: Variable) -> None:
        with self.list_legal().each() as move:
            sink(move.draft)

    def play(self, move: Value) -> None:
        self._code.call(self._code.function("choose", self._choose, 1), move)

    def play_out(self, limit: Value, guided: Int = 0) -> None:
        """No guide has a say, since a player who always made the best choice could be exploited."""
        code = self._code
        with code.loop() as done:
            done.go_if(turn.stopped(code, limit))
            code.steps.top.set(memory_map.ARENA)
            self.play(self._list_for(code.mover).drawn().address)

    def _list_for(self, player: Value) -> StoredMoves:
        code = self._code
        return StoredMoves(code, code.let(code.steps.top), code.result_of(self._list, player, low=1))

    def _list_choices(self, player: Value) -> Value:
        code = self._code
        count = code.variable(0, low=0)

        def keep_own(draft: MoveDraft) -> None:
            with code.when(chooser_of(code, draft, code[_RULES_MOVER].value) == player):
                write_record(code, draft)
                count.add()

        with code.trial():
            code[MOVER].set(code[_RULES_MOVER].value)
            code[CHOOSER].set(player)
            self._rules.generate(keep_own)
        with code.when(count == 0):
            write_record(code, legal.pass_move())
        return choose(count, count, 1)

    def _seal_choice(self, address: Value) -> None:
        move = StoredMove(self._code, address)
        self._code.steps.keep(SEALED, move.actions[0], move.thens[1])

    def _choose(self, address: Value) -> None:
        code = self._code
        code.call(self._seal, address)
        waiting = code.let(code[ACTIVE].value & -(2 << code.mover))
        with code.when(waiting != 0):
            code[MOVER].set(waiting.lowest_bit())
        with code.otherwise():
            self._play_round()

    def _play_round(self) -> None:
        code, steps = self._code, self._code.steps

        def each_move_with_its_consequences() -> None:
            steps.rewrite(*steps.kept(SEALED))

        def late_consequences() -> None:
            steps.write_consequence("postponed", lambda: run_postponed(code))

        together = MoveDraft(each_move_with_its_consequences, source=0, target=0, thens=(late_consequences,))
        move = list_in_arena(code, lambda sink: sink(together)).address
        code.length(SEALED).set(0)
        code[MOVER].set(code[_RULES_MOVER].value)
        code[POSTPONING].set(1)
        code.call(turn.play_function(code, self._rules, draws=False), move, 0, 0)
        steps.top.set(move)
        self.open()
