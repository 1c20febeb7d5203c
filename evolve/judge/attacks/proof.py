"""Works out the result of perfect play."""

from __future__ import annotations

from engine import solve
from engine.errors import InvalidValue
from engine.notation import move_name
from engine.sparring import Sparring
from evolve.judge.attacks.target import Target, attack
from evolve.judge.attacks.trial import SEAT_NAMES
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Flaw, Rejection


@attack
def proof(target: Target, sparring: Sparring) -> Flaw | None:
    """The solver proves a win for either seat, or a draw."""
    state = target.game.start(target.seed)
    try:
        solution = solve(state, sparring.fuel_left, line=True)
    except InvalidValue:  # A game with chance or sealed moves has no such result.
        return None
    sparring.spent += solution.fuel
    if solution.value is None or solution.move is None:
        return None
    opening = move_name(state, solution.move)
    seat = {1: state.mover, -1: 3 - state.mover, 0: 0}[solution.value]
    strategy = {
        1: f"Open with {opening}, and go on with the moves that `ludogen solve` gives.",
        -1: "Move second, and answer with the moves that `ludogen solve` gives.",
        0: f"Play the moves that `ludogen solve` gives, such as {opening} to open, and never lose.",
    }[solution.value]
    result = (
        f"{SEAT_NAMES[seat]} can force a win within {solution.plies} plies"
        if seat
        else "neither seat can force a win"
    )
    choices = []
    for move in solution.line:
        choices.append(state.moves().index(move))
        state = state.play(move)
    evidence = f"An exact search proves that {result}."
    return Flaw(Rejection.SOLVED, strategy, seat, Estimate.exact(1), evidence, target.seed, tuple(choices))
