"""The mover's legal moves: all of them, whether there are any, or one drawn at random."""

from __future__ import annotations

from functools import partial

from engine.machine.core import CodeGen, action
from engine.machine.core.chance import MOST_SHUFFLED, random_below, shuffled
from engine.machine.play import moves, record
from engine.machine.play.moves import Candidates, Generator, MoveDraft, Sink, StoredMoves
from engine.machine.play.results import player_after
from engine.machine.play.rules import Rules
from engine.machine.play.unboxed_move import UnboxedMove
from engine.machine.state import NEUTRAL, OFF, Event, Trait, memory_map
from engine.machine.state.fields import EARLY_MOVES, LAST_TURN_MOVER, MOVES, NEXT, SEAT, STALEMATED, SWAPS
from engine.wasm import FALSE, Function, Int, Label, Value, Variable


def early_moves(code: CodeGen) -> Value:
    """The count of moves, which the solver may stop at the number of players so that positions can recur."""
    code[EARLY_MOVES]
    return code.bookkeeping(MOVES).value


@action
def set_next(code: CodeGen, player: Value) -> None:
    player = code.checked(player, code.setup.shared, "a rule gives the turn to a player who does not exist")
    code[NEXT].set(player)
    code.notify(Event.NEXT_SET)


@action
def _exchange_seats(code: CodeGen, first: Value, second: Value) -> None:
    seats = code[SEAT]
    code.quirk_if(
        second == NEUTRAL, "the swap rule is offered in the middle of a turn, which unseats a player"
    )
    with code.when(second != NEUTRAL):
        seat = code.let(seats[first])
        seats[first] = seats[second]
        seats[second] = seat


def swap_move(code: CodeGen, first: Int, second: Int) -> MoveDraft:
    """The players change seats, and the same colour moves again."""
    code.need(SWAPS)

    def actions() -> None:
        _exchange_seats(code, code.owner(first), code.owner(second))
        set_next(code, code.mover)

    return MoveDraft(actions, flags=record.SWAP)


def pass_move() -> MoveDraft:
    return MoveDraft(lambda: None, flags=record.PASS)


def offer_legal(code: CodeGen, rules: Rules, sink: Sink, count: Variable) -> None:
    """The sink must count the moves. There is always one: a player with no other must pass."""

    def generate(sink: Sink) -> None:
        rules.generate(sink)
        with code.when(_swap_is_due(code)):
            _offer_swap(code, sink)

    _screened(code, rules.screen(), generate, sink)
    with code.when(count == 0):
        sink(pass_move())


def list_legal(code: CodeGen, rules: Rules) -> StoredMoves:
    """Adds them to the arena."""

    def body() -> Value:
        count = code.variable(0, low=0)
        offer_legal(code, rules, moves.listing(code, count), count)
        return count

    start = code.let(code.steps.top)
    return StoredMoves(code, start, code.result_of(code.function("list legal", body, returns=True), low=1))


def can_move(code: CodeGen, rules: Rules, generate: Generator) -> Value:
    """Whether any of these moves is allowed by the meta rules."""
    return moves.exists(code, partial(_screened, code, rules.screen(probing=True), generate))


def _screened(code: CodeGen, screen: Function | None, generate: Generator, sink: Sink) -> None:
    if screen is None:
        generate(sink)
        return
    with moves.set_aside(code, generate) as listed, listed.each() as move:
        with code.when(code.result_of(screen, move.address)):
            sink(move.draft)


def count_legal(code: CodeGen, rules: Rules) -> Value:
    listed = list_legal(code, rules)
    code.steps.top.set(listed.address)
    return listed.count


def draw_legal(code: CodeGen, rules: Rules, held: UnboxedMove, stored: Variable, drawn: Label) -> None:
    """Draws a legal move uniformly. Either holds it and goes to `drawn`, or sets `stored` to its address."""
    code.steps.top.set(memory_map.ARENA)
    with code.block() as in_arena:

        def hold(draft: MoveDraft) -> None:
            held.hold(draft)
            drawn.go()

        def store(found: Label, draft: MoveDraft) -> None:
            moves.write_record(code, draft)
            found.go()

        def offer(candidates: Candidates, count: Value, sink: Sink) -> None:
            index = random_below(code, memory_map.RANDOM, count + swaps)
            with code.when(swaps & (index == count)):
                _offer_swap(code, sink)
            with code.otherwise():
                candidates.offer(index.assume(0, count.high - 1), sink)

        def attempt(candidates: Candidates) -> None:
            count, screen = code.let(candidates.count), rules.screen()
            if candidates.otherwise is not None:
                assert screen is None and swaps.constant == 0
                with code.when(count <= MOST_SHUFFLED):
                    with shuffled(code, memory_map.RANDOM, count) as index:
                        candidates.offer(index, hold)
                    candidates.otherwise(hold)
                return
            with code.range(
                count
            ):  # After as many misses as there are candidates, listing them all is no dearer.
                if screen is None:
                    offer(candidates, count, hold)
                    return
                with code.block() as found:
                    offer(candidates, count, partial(store, found))
                with code.when(code.steps.top != memory_map.ARENA):
                    stored.set(memory_map.ARENA)
                    in_arena.go_if(code.result_of(screen, memory_map.ARENA))
                    code.steps.top.set(memory_map.ARENA)

        swaps = code.let(_swap_is_due(code))
        rules.draw(attempt)
        listed = list_legal(code, rules)
        stored.set(listed.drawn().address)


def stalemate_test(code: CodeGen, rules: Rules) -> Function:
    """A function that sets the mover's stalemate flag afresh."""
    flags = code[STALEMATED]

    def body() -> None:
        with code.when(~code.over):
            tests = partial(_swap_is_due, code), partial(can_move, code, rules, rules.probe)
            flags[code.mover] = ~code.any_of(tests)

    return code.function("stalemate test", body)


def is_stalemated(code: CodeGen, rules: Rules, player: Value) -> Value:
    """As last found: when the player passed, or by `next_is_stalemated`."""
    stalemate_test(code, rules)
    return code.let(code[STALEMATED][code.owner(player)])


def next_is_stalemated(code: CodeGen, rules: Rules) -> Value:
    """Looks now. Asked again while it is looking, it answers no."""
    looking, test = code.passing("looking for the next player's moves"), stalemate_test(code, rules)

    def look() -> Value:
        looking.set(1)
        with code.pretending(code.next, player_after(code, code.next), code.mover):
            code.call(test)
        looking.set(0)
        return code[STALEMATED][code.next]

    return code.let(code.pick(looking, lambda: FALSE, look))


def _swap_is_due(code: CodeGen) -> Value:
    return early_moves(code) == code.setup.players - 1 if Trait.SWAP in code.setup.traits else FALSE


def _offer_swap(code: CodeGen, sink: Sink) -> None:
    if Trait.SWAP in code.setup.traits:
        opener = code[LAST_TURN_MOVER].value
        with code.when(opener != OFF):
            sink(swap_move(code, code.mover, opener))
