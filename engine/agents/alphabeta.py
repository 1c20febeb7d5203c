"""Alpha-beta with iterative deepening. Values belong to seats, so a turn may have many moves, and seats may swap."""

from __future__ import annotations

from collections.abc import Callable

from engine.agents.advisors import MOST, UNIT, Evaluator
from engine.agents.agent_code import AgentCode
from engine.machine import WORD, memory_map, record
from engine.machine.core.chance import scramble
from engine.machine.state.fields import MOVER, RANK, SEAT
from engine.wasm import Array, Float, Int, Long, Value, Variable, choose, maximum, minimum

_WIN, _INFINITE = 2 * MOST, 1 << 30
_DEEPEST = 100
_LONGEST_EXTENSION = 4
"""Plies beyond the horizon, so as not to rate a position in the middle of a turn."""
_WHIM = UNIT // 64
"""A first move gets a random bonus below this, or two such agents would play one game over and over."""
_FUTURES, _SURE = 8, 6 * UNIT
"""Under chance, how many futures are averaged, and the most that one of them can count for."""
_HISTORY_BITS, _SORTED = 12, 6


class Frame:
    """A position, a copy of its listed moves, and their addresses in the order in which to try them."""

    def __init__(self, table: AgentCode) -> None:
        self._table, self._mark = table, table.let(table.free)
        self.position = table.allocate(table.position_size())
        table.rules("save", self.position)
        listed = table.moves_size()
        self.records = table.allocate(listed)
        table.copy(self.records, memory_map.ARENA, listed)
        self.order = table.at(table.allocate(listed // record.HEADER * WORD))
        self.width, move = table.variable(0), table.variable(self.records)
        with table.loop() as done:
            self.order[self.width] = move
            self.width.add()
            move.add(table.record_size(move))
            done.go_if(move == self.records + listed)

    def exchange(self, first: Int, second: Int) -> None:
        held = self._table.let(self.order[first])
        self.order[first] = self.order[second]
        self.order[second] = held

    def free(self) -> None:
        self._table.free.set(self._mark)


class AlphaBetaSearch:
    """Writes the code of the searches. They use the memory that is free, and give it back."""

    def __init__(self, table: AgentCode) -> None:
        self._table = table
        self._panel, self._history, self._nodes = (table.new_global() for _ in range(3))
        self._depth, self._guessed = table.new_global(), table.new_global()
        self._search = table.function("alpha-beta", self._value, 4, returns=True)

    def think(self, panel: Value, budget: Value, move: Variable, chosen: Variable, value: Float) -> None:
        """A `Thinker`, once it has the address of its advisors."""
        table = self._table
        self._panel.set(panel)
        self._nodes.set(budget)
        root, seat = Frame(table), table.let(table.seat_to_move)
        self._history.set(table.allocate(WORD << _HISTORY_BITS))
        table.zero(self._history, WORD << _HISTORY_BITS)
        widths = Evaluator(table, panel).widths
        widths[1] = widths[2] = root.width
        marks = table.allocate(table.moves_size())

        def lost(move: Value) -> Array:
            return table.at(marks + (move - root.records))

        with table.range(root.width) as index:
            root.exchange(index, index + table.random_below(root.width - index))
            lost(root.order[index]).set(0)
        luck = table.let_wide(Long.load(memory_map.RANDOM))
        rating, exact = table.variable(0), table.flag(0)
        with table.block() as done, table.range(_DEEPEST + 1, 1) as depth:
            self._depth.set(depth)
            self._guessed.set(0)
            self._try_all(root, seat, luck, lost, rating)
            proven = (rating > MOST) | (rating < -MOST)
            exact.set(proven | (self._nodes >= 0) & ~self._guessed & ~table.has_chance)
            done.go_if(exact | ~self._guessed | (self._nodes <= 0))
        table.store_wide(memory_map.RANDOM, 0, luck)
        table.rules("load", root.position)
        chosen.set(root.order[0])
        move.set(chosen - root.records)
        # Nearly tanh(x / 2), which turns log-odds into a mean reward.
        table.set_wide(value, Float.of(rating) / (Float.of(rating) * rating + 4.0 * UNIT**2).sqrt())
        with table.when(exact):
            table.set_wide(value, Float.of((rating > 0) - (rating < 0)))
        root.free()

    def _try_all(
        self, root: Frame, seat: Value, luck: Long, lost: Callable[[Value], Array], rating: Variable
    ) -> None:
        """Brings the best move to the front. It is tried first next time, so a search cut short still counts."""
        table = self._table
        best = table.variable(-_INFINITE)
        with table.block() as spent, table.range(root.width) as index, table.block() as skip:
            move = table.let(root.order[index])
            skip.go_if(lost(move).value)
            whim = table.let(scramble(table, luck + (move - root.records)).low_half() & _WHIM - 1)
            value = table.variable(0)
            with table.when(table.has_chance), table.range(_FUTURES) as future:
                # Every move meets the same futures, none of which is the real one.
                table.store_wide(memory_map.RANDOM, 0, scramble(table, luck ^ Long.of(future + 1)))
                table.rules("load", root.position)
                table.rules("reseed")
                outcome = self._after(move, self._depth, -_SURE, _SURE, seat)
                value.add(maximum(table.let(minimum(outcome, _SURE)), -_SURE) // _FUTURES)
            with table.otherwise():
                table.rules("load", root.position)
                value.set(self._after(move, self._depth, best - whim, _INFINITE, seat))
            spent.go_if(self._nodes < 0)
            lost(move).set(value < -MOST)
            with table.when(value + whim > best):
                best.set(value + whim)
                rating.set(value)
                with table.range(index) as passed:
                    root.exchange(index - passed, index - passed - 1)
        # Only trying every move proves a loss. Until then, any that is not known to lose is the better hope.
        with table.when((self._nodes < 0) & (rating < -MOST)), table.block() as found:
            rating.set(-_SURE)
            with table.range(root.width) as index, table.when(~lost(root.order[index]).value):
                root.exchange(0, index)
                found.go()

    def _after(self, move: Value, depth: Value, alpha: Int, beta: Int, seat: Value) -> Value:
        """Plays a move and searches on. Once the budget is overdrawn, the value means nothing."""
        self._nodes.add(-1)
        self._table.rules("play", move)
        return self._table.result_of(self._search, depth - 1, alpha, beta, seat)

    def _value(self, depth: Value, alpha: Value, beta: Value, seat: Value) -> Value:
        """Of the present position, for the seat that has just moved."""
        table = self._table
        value, mover = table.variable(0), table.let(table.seat_to_move)
        side, again = choose(table[SEAT][1] == seat, 1, -1), table.let(mover == seat)
        horizon = choose(again, -minimum(self._depth - 1, _LONGEST_EXTENSION), 0)
        with table.block() as done:
            with table.when(table.stopped):
                table.rules("adjourn")
                first, second = table[RANK][1], table[RANK][2]
                sooner = (depth - self._depth) * _WHIM
                value.set(side * ((first < second) - (first > second)) * (_WIN + sooner))
                done.go()
            with table.when((depth <= horizon) | (self._nodes < 0)):
                self._guessed.set(1)
                value.set(Evaluator(table, self._panel).rating() * side)
                done.go()
            best = self._best(depth, choose(again, alpha, -beta), choose(again, beta, -alpha), mover)
            value.set(choose(again, best, -best))
        return value

    def _best(self, depth: Value, alpha: Value, beta: Value, mover: Value) -> Value:
        table = self._table
        width, alpha, beta = table.list_moves(), table.let(alpha), table.let(beta)
        frame, best, reply = Frame(table), table.variable(-_INFINITE), table.variable(0)
        widths = Evaluator(table, self._panel).widths.shifted(0)
        colour, before = table.let(table[MOVER].value), (table.let(widths[1]), table.let(widths[2]))
        with table.block() as cut, table.range(width) as index:
            with table.when(index < _SORTED):
                self._bring_forward(frame, index, mover)
            widths[1], widths[2] = before
            widths[colour] = width
            table.rules("load", frame.position)
            move = table.let(frame.order[index])
            value = self._after(move, depth, maximum(alpha, best), beta, mover)
            with table.when(value > best):
                best.set(value)
                reply.set(move)
            cut.go_if((best >= beta) | (self._nodes < 0))
        with table.when(best > alpha):
            merit = self._merit(reply, mover)
            merit.set(merit.value + depth * depth + 1)
        widths[1], widths[2] = before
        frame.free()
        return best

    def _bring_forward(self, frame: Frame, place: Value, mover: Value) -> None:
        """The untried move that has most often been best elsewhere."""
        table = self._table
        best, most = table.variable(place), table.variable(0)
        with table.range(frame.width, place) as index:
            merit = table.let(self._merit(frame.order[index], mover).value)
            with table.when(merit > most):
                best.set(index)
                most.set(merit)
        frame.exchange(place, best)

    def _merit(self, move: Value, mover: Value) -> Array:
        mixed = (self._table.at(move, record.SOURCE).value * 2 + mover) * 0x2545F491
        return self._table.at(self._history).shifted(mixed >> 32 - _HISTORY_BITS & (1 << _HISTORY_BITS) - 1)
