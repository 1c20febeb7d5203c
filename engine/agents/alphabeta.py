"""Alpha-beta with iterative deepening. Values belong to seats, so a turn may have many moves, and seats may swap."""

from __future__ import annotations

from collections.abc import Callable

from engine.agents import advisors
from engine.agents.advisors import MOST, UNIT, Evaluator
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.kinds import AlphaBeta
from engine.agents.search import Search
from engine.agents.tree import Forest
from engine.machine import WORD, memory_map, record
from engine.machine.core.chance import scramble
from engine.machine.state.fields import MOVER, RANK, SEAT
from engine.wasm import Array, Float, Int, Long, Value, Variable, choose, maximum, minimum

_WIN, _INFINITE = 2 * MOST, 1 << 30
_DEEPEST = 100
_LONGEST_EXTENSION = 4
"""Plies beyond the horizon, so as not to rate a position in the middle of a turn."""
_NOISE = UNIT // 64
"""A first move gets a random bonus below this, or two such agents would play one game over and over."""
_FUTURES, _SURE = 8, 6 * UNIT
"""Under chance, how many futures are averaged, and the most that one of them can count for."""
_HISTORY_BITS, _SORTED = 12, 6


class SearchFrame:
    """A position, a copy of its listed moves, and their addresses in the order in which to try them."""

    def __init__(self, code: AgentCode) -> None:
        self._code, self._mark = code, code.let(code.free)
        self.position = code.allocate(code.position_size())
        code.rules("save", self.position)
        listed = code.moves_size()
        self.records = code.allocate(listed)
        code.copy(self.records, memory_map.ARENA, listed)
        self.order = code.at(code.allocate(listed // record.HEADER * WORD))
        self.width, move = code.variable(0), code.variable(self.records)
        with code.loop() as done:
            self.order[self.width] = move
            self.width.add()
            move.add(code.record_size(move))
            done.go_if(move == self.records + listed)

    def exchange(self, first: Int, second: Int) -> None:
        held = self._code.let(self.order[first])
        self.order[first] = self.order[second]
        self.order[second] = held

    def free(self) -> None:
        self._code.free.set(self._mark)


class AlphaBetaSearch(Search):
    """Writes the code of the searches. They use the memory that is free, and give it back."""

    needs_two_players = True

    def __init__(self, code: AgentCode, forest: Forest) -> None:
        super().__init__(code, forest)
        self._evaluator, self._history, self._nodes = (code.new_global() for _ in range(3))
        self._depth, self._guessed = code.new_global(), code.new_global()
        self._search = code.function("alpha-beta", self._value, 4, returns=True)

    @staticmethod
    def lay_out(image: HeapImage, agent: AlphaBeta) -> int:
        return advisors.lay_out(image, agent.advisors)

    def choose_move(
        self, evaluator: Value, budget: Value, move: Variable, chosen: Variable, value: Float
    ) -> None:
        """Its settings are the address of its advisors."""
        code = self._code
        self._evaluator.set(evaluator)
        self._nodes.set(budget)
        root, seat = SearchFrame(code), code.let(code.seat_to_move)
        self._history.set(code.allocate(WORD << _HISTORY_BITS))
        code.zero(self._history, WORD << _HISTORY_BITS)
        widths = Evaluator(code, evaluator).widths
        widths[1] = widths[2] = root.width
        marks = code.allocate(code.moves_size())

        def lost(move: Value) -> Array:
            return code.at(marks + (move - root.records))

        with code.range(root.width) as index:
            root.exchange(index, index + code.random_below(root.width - index))
            lost(root.order[index]).set(0)
        random_state = code.let_wide(Long.load(memory_map.RANDOM))
        rating, exact = code.variable(0), code.flag(0)
        with code.block() as done, code.range(_DEEPEST + 1, 1) as depth:
            self._depth.set(depth)
            self._guessed.set(0)
            self._try_all(root, seat, random_state, lost, rating)
            proven = (rating > MOST) | (rating < -MOST)
            exact.set(proven | (self._nodes >= 0) & ~self._guessed & ~code.has_chance)
            done.go_if(exact | ~self._guessed | (self._nodes <= 0))
        code.store_wide(memory_map.RANDOM, 0, random_state)
        code.rules("load", root.position)
        chosen.set(root.order[0])
        move.set(chosen - root.records)
        # Nearly tanh(x / 2), which turns log-odds into a mean reward.
        code.set_wide(value, Float.of(rating) / (Float.of(rating) * rating + 4.0 * UNIT**2).sqrt())
        with code.when(exact):
            code.set_wide(value, Float.of((rating > 0) - (rating < 0)))
        root.free()

    def _try_all(
        self,
        root: SearchFrame,
        seat: Value,
        random_state: Long,
        lost: Callable[[Value], Array],
        rating: Variable,
    ) -> None:
        """Brings the best move to the front. It is tried first next time, so a search cut short still counts."""
        code = self._code
        best = code.variable(-_INFINITE)
        with code.block() as spent, code.range(root.width) as index, code.block() as skip:
            move = code.let(root.order[index])
            skip.go_if(lost(move).value)
            noise = code.let(scramble(code, random_state + (move - root.records)).low_half() & _NOISE - 1)
            value = code.variable(0)
            with code.when(code.has_chance), code.range(_FUTURES) as future:
                # Every move meets the same futures, none of which is the real one.
                code.seed(random_state ^ Long.of(future + 1))
                code.rules("load", root.position)
                code.rules("reseed")
                outcome = self._after(move, self._depth, -_SURE, _SURE, seat)
                value.add(maximum(code.let(minimum(outcome, _SURE)), -_SURE) // _FUTURES)
            with code.otherwise():
                code.rules("load", root.position)
                value.set(self._after(move, self._depth, best - noise, _INFINITE, seat))
            spent.go_if(self._nodes < 0)
            lost(move).set(value < -MOST)
            with code.when(value + noise > best):
                best.set(value + noise)
                rating.set(value)
                with code.range(index) as passed:
                    root.exchange(index - passed, index - passed - 1)
        # Only trying every move proves a loss. Until then, any that is not known to lose is the better hope.
        with code.when((self._nodes < 0) & (rating < -MOST)), code.block() as found:
            rating.set(-_SURE)
            with code.range(root.width) as index, code.when(~lost(root.order[index]).value):
                root.exchange(0, index)
                found.go()

    def _after(self, move: Value, depth: Value, alpha: Int, beta: Int, seat: Value) -> Value:
        """Plays a move and searches on. Once the budget is overdrawn, the value means nothing."""
        self._nodes.add(-1)
        self._code.rules("play", move)
        return self._code.result_of(self._search, depth - 1, alpha, beta, seat)

    def _value(self, depth: Value, alpha: Value, beta: Value, seat: Value) -> Value:
        """Of the present position, for the seat that has just moved."""
        code = self._code
        value, mover = code.variable(0), code.let(code.seat_to_move)
        side, again = choose(code[SEAT][1] == seat, 1, -1), code.let(mover == seat)
        horizon = choose(again, -minimum(self._depth - 1, _LONGEST_EXTENSION), 0)
        with code.block() as done:
            with code.when(code.stopped):
                code.rules("adjourn")
                first, second = code[RANK][1], code[RANK][2]
                sooner = (depth - self._depth) * _NOISE
                value.set(side * ((first < second) - (first > second)) * (_WIN + sooner))
                done.go()
            with code.when((depth <= horizon) | (self._nodes < 0)):
                self._guessed.set(1)
                value.set(Evaluator(code, self._evaluator).rating() * side)
                done.go()
            best = self._best(depth, choose(again, alpha, -beta), choose(again, beta, -alpha), mover)
            value.set(choose(again, best, -best))
        return value

    def _best(self, depth: Value, alpha: Value, beta: Value, mover: Value) -> Value:
        code = self._code
        width, alpha, beta = code.list_moves(), code.let(alpha), code.let(beta)
        frame, best, reply = SearchFrame(code), code.variable(-_INFINITE), code.variable(0)
        widths = Evaluator(code, self._evaluator).widths.shifted(0)
        colour, before = code.let(code[MOVER].value), (code.let(widths[1]), code.let(widths[2]))
        with code.block() as cut, code.range(width) as index:
            with code.when(index < _SORTED):
                self._bring_forward(frame, index, mover)
            widths[1], widths[2] = before
            widths[colour] = width
            code.rules("load", frame.position)
            move = code.let(frame.order[index])
            value = self._after(move, depth, maximum(alpha, best), beta, mover)
            with code.when(value > best):
                best.set(value)
                reply.set(move)
            cut.go_if((best >= beta) | (self._nodes < 0))
        with code.when(best > alpha):
            history = self._history_entry(reply, mover)
            history.set(history.value + depth * depth + 1)
        widths[1], widths[2] = before
        frame.free()
        return best

    def _bring_forward(self, frame: SearchFrame, place: Value, mover: Value) -> None:
        """The untried move that has most often been best elsewhere."""
        code = self._code
        best, most = code.variable(place), code.variable(0)
        with code.range(frame.width, place) as index:
            history = code.let(self._history_entry(frame.order[index], mover).value)
            with code.when(history > most):
                best.set(index)
                most.set(history)
        frame.exchange(place, best)

    def _history_entry(self, move: Value, mover: Value) -> Array:
        mixed = (self._code.at(move, record.SOURCE).value * 2 + mover) * 0x2545F491
        return self._code.at(self._history).shifted(mixed >> 32 - _HISTORY_BITS & (1 << _HISTORY_BITS) - 1)
