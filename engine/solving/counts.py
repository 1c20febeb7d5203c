"""Counts of the lines of play from a position, and of the positions that they reach."""

from __future__ import annotations

from collections.abc import Callable

from engine.agents.tree_walk import DONE, FULL, KEY_SIZE, Walk, walk
from engine.errors import InvalidValue
from engine.machine import WORD
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.state.memory_map import MEGABYTE
from engine.solving import scope
from engine.solving.pacing import Pace
from engine.state import State
from engine.wasm import I32, VECTOR_BYTES, round_up

MOST_POSITIONS = 25_000_000
_SLOTS = 1 << 25
_STACK_MEGABYTES = 256


def perft(state: State, depth: int, progress: Callable[[int], None] | None = None) -> int:
    """Counts the sequences of exactly `depth` moves, which is how move generators are checked against each other.

    Each of `State.moves` is a ply: a pass is one, and so is each move of a turn that has several. Chance follows
    the state's seed.

    Args:
        state: Where they start.
        depth: Their length. A line that ends the game sooner is not counted.
        progress: Is called now and then with the count so far.

    Raises:
        ValueError: The depth is negative, or the game is a match.
        PlayError: A rule fails, or never stops.

    Examples:
        >>> import engine, ludemes
        >>> engine.perft(ludemes.load("seeds/reversi.lud").start(), 4)
        244
    """
    scope.program_of(state, "perft", progress)
    depth = scope.amount("depth", depth)
    if depth == 0 or state.over or depth > MOVE_LIMIT:
        return int(depth == 0)
    return _count(state, depth, progress)


def count_positions(state: State, progress: Callable[[int], None] | None = None) -> int:
    """Counts the positions that can arise, with this one and those in which the game is over.

    Two are the same if they agree in all that the rules can read later, such as the pieces, the mover and who moved
    before. Mirror images are counted separately.

    Args:
        state: Where to start.
        progress: Is called now and then with the count so far.

    Raises:
        ValueError: There are over 25,000,000, or the game has chance or is a match.
        PlayError: A rule fails, or never stops.

    Examples:
        >>> import engine, ludemes
        >>> state = ludemes.load("seeds/reversi.lud").start()
        >>> while state.plies < 58:
        ...     state = state.play(state.moves()[0])
        >>> engine.count_positions(state)
        6
    """
    scope.refuse_chance(scope.program_of(state, "counting positions", progress), "counting positions")
    return 1 if state.over else _count(state, None, progress)


def _count(state: State, depth: int | None, progress: Callable[[int], None] | None) -> int:
    """Of lines, or with no depth, of positions."""
    program = state._runner.program
    at, size = program.heap, round_up(len(state._data), VECTOR_BYTES)
    seen = at + round_up((max(Walk) + 1) * WORD, VECTOR_BYTES)
    bottom = seen + (0 if depth else _SLOTS * KEY_SIZE)
    end, spare = bottom + _STACK_MEGABYTES * MEGABYTE, at + Walk.SPARE * WORD
    counters = [MOVE_LIMIT, spare] if depth else scope.counters(program, spare)
    root = state._data if depth else scope.root_of(state)
    request = [0 if depth else seen, _SLOTS, MOST_POSITIONS, *counters, bottom, bottom + size + 2 * WORD, end]
    with state._runner.session_apart(walk, end) as session:
        session.write(at + Walk.SEEN * WORD, request)
        session.write_bytes(bottom, root.ljust(size, b"\0") + I32.pack([size, depth or 0]))
        pace = Pace(session)
        while True:
            status = pace.call(at)
            count = int(session.read(at, "<u8")[0])
            if status == DONE:
                return count
            if status == FULL:
                raise InvalidValue(
                    f"{program.setup.name} has too many positions to count: memory ran out at {count:,}"
                )
            if progress:
                progress(count)
