"""Alpha-beta with iterative deepening. Values belong to seats, so a turn may have many moves, and seats may swap."""

from __future__ import annotations

from collections.abc import Callable

from engine.agents import advisors
from engine.agents.advisors import MOST, UNIT, Evaluator
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.kinds import AlphaBeta
from engine.agents.move_ordering import NO_MOVE, MoveOrdering, SearchFrame, sites_of
from engine.agents.search import Search
from engine.agents.transpositions import AT_LEAST, AT_MOST, TranspositionTable, Visits
from engine.agents.tree import Forest
from engine.machine import memory_map
from engine.machine.core.chance import scramble
from engine.machine.state.fields import MOVER, MOVES, RANK, SEAT
from engine.wasm import Array, Float, Int, Long, Value, Variable, as_value, choose, maximum, minimum

_WIN, _INFINITE = 2 * MOST, 1 << 30
_LATER = UNIT // 2
"""What a win loses for each ply that the game has lasted."""
_DEEPEST = 100
_LONGEST_EXTENSION = 4
"""Plies beyond the horizon, so as not to rate a position in the middle of a turn."""
_LONGEST_TURN, _LARGE_GAIN = 12, UNIT * 3 // 4
_OPENING_NOISE, _NOISE = UNIT // 5, UNIT // 80
"""A first move gets a random bonus, or two such agents would play one game over and over. It fades from the one
bound to the other."""
_REPETITION = UNIT // 16
"""What a first move loses for each time that the game has been where it leads."""
_FUTURES, _SURE = 8, 6 * UNIT
"""Under chance, how many futures are averaged, and the most that one of them can count for."""
_SORTED = 6
_FUTILE_DEPTH, _FUTILE_MARGIN = 2, UNIT // 10
"""This near the horizon, a move that already looks worse than another, by this much a ply, gets no replies."""


class AlphaBetaSearch(Search):
    """Writes the code of the searches. They use the memory that is free, and give it back."""

    needs_two_players, playout_price = True, 8

    def __init__(self, code: AgentCode, forest: Forest) -> None:
        super().__init__(code, forest)
        self._evaluator, self._nodes = code.new_global(), code.new_global()
        self._table, self._ordering, self._visits = TranspositionTable(code), MoveOrdering(code), Visits(code)
        self._depth, self._guessed = code.new_global(), code.new_global()
        self._before_gain = code.new_global()
        """The rating before the last move, for the seat that did not make it."""
        self._search = code.function("alpha-beta", self._value, 4, returns=True)

    @staticmethod
    def lay_out(image: HeapImage, agent: AlphaBeta) -> int:
        return advisors.lay_out(image, agent.advisors)

    def start_game(self) -> None:
        self._visits.clear()

    def follow(self, move: Value, chosen: Value) -> None:
        self._visits.add()

    def choose_move(
        self, evaluator: Value, budget: Value, move: Variable, chosen: Variable, value: Float
    ) -> None:
        """Its settings are the address of its advisors."""
        code = self._code
        self._evaluator.set(evaluator)
        self._nodes.set(budget)
        root, seat = SearchFrame(code), code.let(code.seat_to_move)
        self._table.start(budget)
        self._ordering.start()
        self._before_gain.set(-_INFINITE)
        noise = code.let((as_value(_OPENING_NOISE) >> minimum(code[MOVES].value >> 1, 16)) + _NOISE)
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
            self._try_all(root, seat, random_state, noise, lost, rating)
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
        noise: Value,
        lost: Callable[[Value], Array],
        rating: Variable,
    ) -> None:
        """Brings the best move to the front. It is tried first next time, so a search cut short still counts."""
        code = self._code
        best = code.variable(-_INFINITE)
        with code.block() as spent, code.range(root.width) as index, code.block() as skip:
            move = code.let(root.order[index])
            skip.go_if(lost(move).value)
            draw = scramble(code, random_state + (move - root.records)) >> 32
            bonus = code.variable((draw * noise >> 32).low_half())
            value = code.variable(0)
            with code.when(code.has_chance), code.range(_FUTURES) as future:
                # Every move meets the same futures, none of which is the real one.
                code.seed(random_state ^ Long.of(future + 1))
                code.rules("load", root.position)
                code.rules("reseed")
                self._table.future.set(future)
                code.rules("play", move)
                outcome = self._after(self._depth, -_SURE, _SURE, seat)
                value.add(maximum(code.let(minimum(outcome, _SURE)), -_SURE) // _FUTURES)
            with code.otherwise():
                code.rules("load", root.position)
                code.rules("play", move)
                bonus.add(-_REPETITION * self._visits.count())
                value.set(self._after(self._depth, best - bonus, _INFINITE, seat))
            spent.go_if(self._nodes < 0)
            lost(move).set(value < -MOST)
            with code.when((value < -MOST) & (best < -MOST)):
                # Among many moves, the budget would run out before the one that meets the threat.
                code.rules("load", root.position)
                self._ordering.at_node(ahead=1).bring_parries_forward(root, index + 1)
            with code.when(value + bonus > best):
                best.set(value + bonus)
                rating.set(value)
                with code.range(index) as passed:
                    root.exchange(index - passed, index - passed - 1)
        # Only trying every move proves a loss. Until then, any that is not known to lose is the better hope.
        with code.when((self._nodes < 0) & (rating < -MOST)), code.block() as found:
            rating.set(-_SURE)
            with code.range(root.width) as index, code.when(~lost(root.order[index]).value):
                root.exchange(0, index)
                found.go()

    def _after(self, depth: Value, alpha: Int, beta: Int, seat: Value) -> Value:
        """Searches on after a move. Once the budget is overdrawn, the value means nothing."""
        self._nodes.add(-1)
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
                value.set(side * ((first < second) - (first > second)) * (_WIN - code[MOVES].value * _LATER))
                done.go()
            with code.when((depth <= horizon) | (self._nodes < 0)):
                self._guessed.set(1)
                value.set(Evaluator(code, self._evaluator).rating() * side)
                with code.when(self._nodes > 0):
                    self._quieten(value, depth, alpha, beta, mover, again)
                done.go()
            with code.when((depth <= _FUTILE_DEPTH) & ~again):
                value.set(Evaluator(code, self._evaluator).rating() * side)
                self._before_gain.set(value)
                with code.when(value + (depth - 1) * _FUTILE_MARGIN <= alpha):
                    self._guessed.set(1)
                    done.go()
            best = self._best(depth, choose(again, alpha, -beta), choose(again, beta, -alpha), mover)
            value.set(choose(again, best, -best))
        return value

    def _quieten(
        self, value: Variable, depth: Value, alpha: Value, beta: Value, mover: Value, again: Value
    ) -> None:
        """Corrects a rating at the horizon that is made in the middle of a turn, or just after a large gain."""
        code = self._code
        # Captures may count only as a turn ends, so a long one is finished by whatever is listed first.
        with code.when(again & (depth > -_LONGEST_TURN)):
            code.list_moves()
            code.rules("play", memory_map.ARENA)
            value.set(maximum(value, self._after(depth, alpha, beta, mover)))
        with code.when(~again & (value > alpha) & (value + self._before_gain > _LARGE_GAIN)):
            before = code.let(self._before_gain)
            self._before_gain.set(-_INFINITE)
            value.set(minimum(value, -self._best(as_value(1), -minimum(beta, value), -alpha, mover)))
            self._before_gain.set(before)

    def _best(self, depth: Value, alpha: Value, beta: Value, mover: Value) -> Value:
        """The value for the mover, from the table if that settles it."""
        code = self._code
        alpha, beta, entry = code.let(alpha), code.let(beta), self._table.entry()
        best, reply = code.variable(), code.variable(NO_MOVE)
        with code.block() as done:
            with code.when(entry.found):
                best.set(entry.value.value)
                reply.set(entry.move.value)
                enough = choose(best >= beta, AT_LEAST, choose(best <= alpha, AT_MOST, AT_LEAST | AT_MOST))
                deep = (entry.depth.value >= depth) | ~entry.guessed.value
                with code.when(deep & (entry.bounds.value & enough == enough)):
                    self._guessed.set(self._guessed | entry.guessed.value)
                    done.go()
            guessed_elsewhere = code.let(self._guessed)
            self._guessed.set(0)
            self._try_replies(depth, alpha, beta, mover, best, reply)
            entry.claim()
            entry.value.set(best)
            entry.move.set(reply)
            entry.depth.set(depth)
            entry.bounds.set((best > alpha) * AT_LEAST + (best < beta) * AT_MOST)
            entry.guessed.set(self._guessed)
            self._guessed.set(self._guessed | guessed_elsewhere)
        return best

    def _try_replies(
        self, depth: Value, alpha: Value, beta: Value, mover: Value, best: Variable, reply: Variable
    ) -> None:
        """`reply` has the sites of the move to try first, and is left with those of the best."""
        code = self._code
        width, frame, ordering = code.list_moves(), SearchFrame(code), self._ordering.at_node()
        widths = Evaluator(code, self._evaluator).widths.shifted(0)
        colour, before = code.let(code[MOVER].value), (code.let(widths[1]), code.let(widths[2]))
        favourite = code.let(reply)
        best.set(-_INFINITE)
        with code.block() as cut, code.range(width) as index:
            with code.when(index < _SORTED):
                ordering.bring_forward(frame, index, favourite)
            widths[1], widths[2] = before
            widths[colour] = width
            with code.when(index > 0):
                code.rules("load", frame.position)
            move = code.let(frame.order[index])
            code.rules("play", move)
            value = self._after(depth, maximum(alpha, best), beta, mover)
            with code.when(value > best):
                best.set(value)
                reply.set(sites_of(code, move))
            cut.go_if((best >= beta) | (self._nodes < 0))
        with code.when(best > alpha):
            ordering.reward(reply, depth)
        widths[1], widths[2] = before
        frame.free()
