"""The swap rule, for all the strong players. A search alone misses the swap, which is one reply among many.

The opener looks for the opening after which it matters least whether the other swaps. The other weighs both choices
with a search each, since a rule about the last move can make one position more than the reverse of the other.
"""

from __future__ import annotations

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.mcts import brain as brains
from engine.agents.mcts import playout
from engine.agents.mcts.brain import Brain
from engine.agents.mcts.iteration import search
from engine.agents.mcts.nodes import WIN, Node
from engine.agents.mcts.selection import best_edge
from engine.agents.search import Search
from engine.machine import WORD, memory_map, record
from engine.machine.state.fields import MOVES, SWAPS
from engine.wasm import Float, Int, Long, Value, Variable, choose, maximum, minimum

_OPENING_PLIES = 16
"""A swap that is offered later is a move like any other."""
_TRIALS, _ROUNDS, _LEAST_PLAYOUTS = 5, 3, 8
_NONE, _PAIR = -1, 2 * WORD


class SwapRule(Search):
    """It has no seat, and leaves `chosen` at 0 unless a swap is on offer now or after this turn."""

    @staticmethod
    def lay_out(image: HeapImage, agent: int) -> int:
        """Given the largest budget in playouts. It gives 0 for a game that has no use for it."""
        program = image.program
        swaps = program.layout.offset(SWAPS) is not None and program.setup.players == 2
        return brains.lay_out(image, agent) if swaps else 0

    def choose_move(
        self, settings: Value, budget: Value, move: Variable, chosen: Variable, value: Float
    ) -> None:
        code = self._code
        with code.when(code[MOVES].value < _OPENING_PLIES):
            mark, brain = code.let(code.free), Brain(code, settings)
            rating = code.allocate(WORD)
            found = code.result_of(
                code.function_of(_choose), brain.address, maximum(budget, _LEAST_PLAYOUTS), rating
            )
            with code.when(found != _NONE):
                move.set(found)
                chosen.set(found + memory_map.ARENA)
                code.set_wide(value, Float.load(rating))
            code.free.set(mark)


def _choose(code: AgentCode, address: Value, budget: Value, rating: Value) -> Value:
    """Gives the move, or `_NONE`. It leaves the position as it was, with its moves listed."""
    brain, move, swap = Brain(code, address), code.variable(_NONE), _listed_swap(code)
    start, seat = code.allocate(code.position_size()), code.let(code.seat_to_move)
    code.rules("save", start)
    with code.block() as done:
        with code.when(swap == _NONE):
            _finish_turn(code, seat)
            done.go_if(code.stopped)
            code.list_moves()
            done.go_if(_listed_swap(code) == _NONE)
            _return_to(code, start)
        brain.find_room()
        brain.forget()
        root = search(code, brain, budget, may_swap=0)
        move.set(best_edge(code, brain, root).move.value)
        code.real(rating).set(root.value)
        done.go_if(root.solved & (root.value > 0.0))
        with code.when(swap == _NONE):
            # A proof has taken the swap into account.
            done.go_if(root.solved & (root.value > -1.0))
            _open(code, brain, start, budget // 2, move, rating)
        with code.otherwise():
            _play(code, start, swap)
            swapped = _worth(code, brain, seat, budget)
            with code.when(swapped > Float.load(rating)):
                move.set(swap)
                code.real(rating).set(swapped)
    _return_to(code, start)
    return move


def _open(code: AgentCode, brain: Brain, start: Value, budget: Value, move: Variable, rating: Value) -> None:
    """Bisects the root's moves by their AMAF means, and keeps the one that is best whatever the reply."""
    root = Node(code, brain.root.value)
    seat, ply, moves = code.let(root.seat.value), code.let(code[MOVES].value), _Openings(code, root)
    best, rounds = code.let_wide(Float.of(-2.0)), code.variable(1)
    with code.block() as done, code.range(_ROUNDS) as finished:
        done.go_if(finished == rounds)
        low, high = moves.start_round()
        with code.range(minimum(moves.count, _TRIALS)):
            middle = code.let_wide((low + high) * 0.5)
            tried = moves.take_nearest(middle)
            _play(code, start, tried)
            _finish_turn(code, seat)
            # A trial then shows only one of the ways in which the turn could go on.
            rounds.set(choose(code[MOVES].value > ply + 1, _ROUNDS, rounds))
            kept = _worth(code, brain, seat, budget, may_swap=0)
            swapped = code.let_wide(kept)
            with code.when(~code.stopped):
                code.list_moves()
                with code.when((swap := _listed_swap(code)) != _NONE):
                    code.rules("play", swap + memory_map.ARENA)
                    code.set_wide(swapped, _worth(code, brain, seat, budget))
            code.set_wide(high, middle.if_else(kept > swapped, high))
            code.set_wide(low, low.if_else(kept > swapped, middle))
            with code.when(kept.minimum(swapped) > best):
                code.set_wide(best, kept.minimum(swapped))
                move.set(tried)
                code.real(rating).set(best)


class _Openings:
    """Each move that does not lose at once, with its AMAF mean. They outlast the tree."""

    def __init__(self, code: AgentCode, root: Node) -> None:
        self._code, self._start = code, code.allocate(root.width.value * _PAIR)
        self.count, self._untried = code.variable(0), code.variable(0)
        with root.each_edge() as edge, code.when(edge.minimax.value > -WIN):
            entry = code.let(self._start + self.count * _PAIR)
            code.at(entry).set(edge.move.value)
            code.real(entry, WORD).set(edge.amaf)
            self.count.add()

    def start_round(self) -> tuple[Float, Float]:
        """Gives the lowest mean and the highest, as variables."""
        code = self._code
        self._untried.set(self.count)
        low, high = code.let_wide(Float.of(2.0)), code.let_wide(Float.of(-2.0))
        with code.range(self.count) as index:
            mean = Float.load(self._start + index * _PAIR, WORD)
            code.set_wide(low, low.minimum(mean))
            code.set_wide(high, high.maximum(mean))
        return low, high

    def take_nearest(self, mean: Float) -> Value:
        code, nearest = self._code, self._code.variable(self._start)
        with code.range(self._untried) as index:
            entry = code.let(self._start + index * _PAIR)
            with code.when(abs(Float.load(nearest, WORD) - mean) > abs(Float.load(entry, WORD) - mean)):
                nearest.set(entry)
        self._untried.add(-1)
        taken, last = code.let_wide(Long.load(nearest)), code.let(self._start + self._untried * _PAIR)
        code.store_wide(nearest, 0, Long.load(last))
        code.store_wide(last, 0, taken)
        return code.let(taken.low_half())


def _worth(code: AgentCode, brain: Brain, seat: Value, budget: Value, may_swap: Int = 1) -> Float:
    """Of the present position, for a seat."""
    worth = code.let_wide(Float.of(0.0))
    with code.when(code.stopped):
        playout.pay_by_rank(code, brain)
        code.set_wide(worth, Float.load(brain.rewards + seat * WORD))
    with code.otherwise():
        brain.root.set(0)
        root = search(code, brain, budget, may_swap)
        code.set_wide(worth, root.value.if_else(root.seat.value == seat, -root.value))
    return worth


def _finish_turn(code: AgentCode, seat: Value) -> None:
    """At random, so that a turn's early moves leave its last one a choice on either side of even."""
    code.rules("reseed")
    with code.loop() as done:
        done.go_if(code.stopped | (code.seat_to_move != seat) | (code[MOVES].value >= _OPENING_PLIES))
        code.rules("playout", code[MOVES].value + 1)


def _play(code: AgentCode, position: Value, move: Value) -> None:
    _return_to(code, position)
    code.rules("reseed")
    code.rules("play", move + memory_map.ARENA)


def _return_to(code: AgentCode, position: Value) -> None:
    code.rules("load", position)
    code.list_moves()


def _listed_swap(code: AgentCode) -> Value:
    """How far into the listed moves a swap is, or `_NONE`."""
    found, move, end = code.variable(_NONE), code.variable(0), code.moves_size()
    with code.loop() as done:
        with code.when(code.at(move + memory_map.ARENA, record.FLAGS).value & record.SWAP):
            found.set(move)
        move.add(code.record_size(move + memory_map.ARENA))
        done.go_if(move == end)
    return found
