"""The value of a position under perfect play."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from engine.runner import UNLIMITED
from engine.solving import scope
from engine.solving.prover import Prover, prover_for, seat_to_move
from engine.state import Move, State

_LONGEST_DRAWN_LINE = 100


@dataclass(frozen=True)
class Solution:
    """What `solve` has proved.

    Attributes:
        value: 1 if the seat that is to move can force a win, -1 if it cannot avoid losing, and 0 for a draw. It is
            None if nothing was proved.
        move: A move that keeps that value. It is None if the game is over, or nothing was proved.
        plies: For a forced win or loss, the most plies that it takes. There may be a quicker way.
        fuel: The fuel that was used.
        line: If it was asked for, play from `move` on, in which both sides keep the value. It goes to the end of the
            game, unless the fuel runs out or a draw lasts over 100 plies.

    Examples:
        >>> import engine, ludemes
        >>> state = ludemes.load("seeds/connect-four.lud").start()
        >>> for site in (3, 10, 2, 9):
        ...     state = state.play(next(move for move in state.moves() if move.target == site))
        >>> solution = engine.solve(state, line=True)
        >>> solution.value, solution.move.target, solution.plies, len(solution.line)
        (1, 4, 3, 3)
    """

    value: int | None
    move: Move | None = None
    plies: int | None = None
    fuel: int = 0
    line: tuple[Move, ...] = ()


def solve(
    state: State,
    fuel: int | None = None,
    progress: Callable[[int], None] | None = None,
    *,
    line: bool = False,
) -> Solution:
    """Works out the value of a position under perfect play, and a best move.

    The better rank wins. Equal ranks are a draw, and so is play that never ends. A player who is alone has 1 or -1.

    Args:
        state: A position of a game for one or two players, with no chance and no simultaneous moves.
        fuel: The most instructions to spend. A second has a few billion. With None, it goes on until it has the answer.
        progress: Is called now and then with the fuel used so far.
        line: Whether to find `Solution.line` too, for which it may use as much fuel again.

    Raises:
        ValueError: The game is not of that kind, or the fuel is negative.
        PlayError: A rule fails, or never stops.

    Examples:
        >>> import engine, ludemes
        >>> state = ludemes.load("seeds/connect-four.lud").start()
        >>> for site in (3, 10, 2, 9):
        ...     state = state.play(next(move for move in state.moves() if move.target == site))
        >>> engine.solve(state).value, engine.solve(state, fuel=100).value
        (1, None)
    """
    budget = _budget(state, fuel, progress)
    with prover_for(state, budget, progress) as prover:
        found, moves = _solve(prover, state), []
        if line and found.move:
            prover.session.allow(budget)
            moves = _line(prover, state, found)
        return Solution(found.value, found.move, found.plies, prover.session.fuel_used, tuple(moves))


def solve_moves(
    state: State, fuel: int | None = None, progress: Callable[[int], None] | None = None
) -> tuple[int | None, ...]:
    """Works out the value of each of `state.moves()` for the seat that makes it, or None where it cannot.

    Args:
        state: As for `solve`.
        fuel: For all the moves together. Each in turn may use an equal share of what is left.
        progress: As for `solve`.

    Raises:
        ValueError: As for `solve`.
        PlayError: Likewise.

    Examples:
        >>> import engine, ludemes
        >>> state = ludemes.load("seeds/connect-four.lud").start()
        >>> for site in (3, 10, 2, 9):
        ...     state = state.play(next(move for move in state.moves() if move.target == site))
        >>> values = engine.solve_moves(state, fuel=10_000_000)
        >>> [move.target for move, value in zip(state.moves(), values) if value == 1]
        [1, 4]
    """
    budget, values = _budget(state, fuel, progress), list[int | None]()
    with prover_for(state, budget, progress) as prover:
        for move in state.moves():
            prover.session.allow((budget - prover.session.fuel_used) // (len(state.moves()) - len(values)))
            after = state.play(move)
            value = _solve(prover, after).value
            values.append(value and (value if seat_to_move(after) == seat_to_move(state) else -value))
    return tuple(values)


def _budget(state: State, fuel: int | None, progress: object) -> int:
    scope.refuse_unsolvable(state, progress)
    return UNLIMITED if fuel is None else scope.amount("fuel", fuel)


def _solve(prover: Prover, state: State) -> Solution:
    seat, alone = seat_to_move(state), len(state.ranks) == 1
    if state.over:
        return Solution(outcome(state), plies=0 if outcome(state) else None)
    attackers = [seat] if alone else [seat, 3 - seat]
    answers = prover.ask(state, attackers)
    for attacker, answer in answers.items():
        if answer.wins:
            return Solution(1 if attacker == seat else -1, answer.move, answer.plies)
    if len(answers) < len(attackers):
        return Solution(None)
    return Solution(-1, state.moves()[0]) if alone else Solution(0, answers[3 - seat].move)


def outcome(state: State) -> int:
    """Of a finished game, for the player who moved last."""
    if len(state.ranks) == 1:
        return 1 if state.ranks[0] == 1 else -1
    own, other = state.ranks[state.mover - 1], state.ranks[2 - state.mover]
    return (own < other) - (own > other)


def _line(prover: Prover, state: State, found: Solution) -> list[Move]:
    """Each ply of a win leaves fewer to go, so that the line cannot go round in a circle."""
    winner = seat_to_move(state) if found.value == 1 else 3 - seat_to_move(state)
    moves, move, plies = list[Move](), found.move, found.plies
    while move:
        moves.append(move)
        state = state.play(move)
        if state.over or (not plies and len(moves) == _LONGEST_DRAWN_LINE):
            break
        if plies:
            answer = prover.ask(state, [winner], plies - 1).get(winner)
            move, plies = (answer.move, answer.plies) if answer else (None, None)
        else:
            move = _solve(prover, state).move
    return moves
