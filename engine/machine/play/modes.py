"""How players' choices become moves: one at a time, or all together."""

from __future__ import annotations

from engine.machine.core import CodeGen, chance
from engine.machine.core.chance import random_below
from engine.machine.play import legal, results, simultaneous, turn
from engine.machine.play.moves import MoveDraft, StoredMove, StoredMoves, list_in_arena, write_record
from engine.machine.play.rules import Rules
from engine.machine.state import growing, memory_map, single
from engine.machine.state.fields import ACTIVE, MOVER
from engine.wasm import U8, Value, choose

SEALED = growing("words of the sealed choices", simultaneous.MOST_WORDS)
"""The steps of the moves chosen so far in this round, in the order in which they will run."""
_RULES_MOVER = single("mover as the rules see it", element=U8)


class Alternation:
    """Players take turns. Each method writes code."""

    def __init__(self, code: CodeGen, rules: Rules) -> None:
        self._code, self._rules = code, rules

    def open(self) -> None:
        """Follows the start rules."""

    def reseed(self) -> None:
        """Draws again whatever the player to move cannot know."""
        chance.reseed(self._code)

    def list_legal(self) -> StoredMoves:
        return legal.list_legal(self._code, self._rules)

    def play(self, move: Value) -> None:
        self._code.call(turn.play_function(self._code, self._rules), move, 0)

    def play_out(self, limit: Value) -> None:
        self._code.call(turn.play_function(self._code, self._rules), turn.DRAW_ONE, limit)


class Simultaneity(Alternation):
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
        self._unseal()
        with code.range(code.mover, 1) as earlier, code.when(results.is_active(code, earlier)):
            top = code.let(code.steps.top)
            code.call(self._seal, self._draw_for(earlier))
            code.steps.top.set(top)
        super().reseed()

    def list_legal(self) -> StoredMoves:
        return self._list_for(self._code.mover)

    def play(self, move: Value) -> None:
        self._code.call(self._code.function("choose", self._choose, 1), move)

    def play_out(self, limit: Value) -> None:
        code = self._code
        with code.loop() as done:
            done.go_if(turn.stopped(code, limit))
            code.steps.top.set(memory_map.ARENA)
            self.play(self._draw_for(code.mover))

    def _list_for(self, player: Value) -> StoredMoves:
        code = self._code
        return StoredMoves(code, code.let(code.steps.top), code.result_of(self._list, player, low=1))

    def _draw_for(self, player: Value) -> Value:
        moves = self._list_for(player)
        return moves[random_below(self._code, memory_map.RANDOM, moves.count)].address

    def _list_choices(self, player: Value) -> Value:
        code = self._code
        count = code.variable(0, low=0)

        def keep_own(draft: MoveDraft) -> None:
            with code.when(simultaneous.chooser_of(code, draft, code[_RULES_MOVER].value) == player):
                write_record(code, draft)
                count.add()

        with code.trial():
            code[MOVER].set(code[_RULES_MOVER].value)
            code[simultaneous.CHOOSER].set(player)
            self._rules.generate(keep_own)
        with code.when(count == 0):
            write_record(code, legal.pass_move())
        return choose(count, count, 1)

    def _seal_choice(self, address: Value) -> None:
        move = StoredMove(self._code, address)
        self._code.steps.keep(SEALED, move.actions[0], move.thens[1])

    def _unseal(self) -> None:
        self._code.length(SEALED).set(0)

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
            steps.write_consequence("postponed", lambda: simultaneous.run_postponed(code))

        together = MoveDraft(each_move_with_its_consequences, source=0, target=0, thens=(late_consequences,))
        move = list_in_arena(code, lambda sink: sink(together)).address
        self._unseal()
        code[MOVER].set(code[_RULES_MOVER].value)
        code[simultaneous.POSTPONING].set(1)
        code.call(turn.play_function(code, self._rules, draws=False), move, 0)
        steps.top.set(move)
        self.open()
