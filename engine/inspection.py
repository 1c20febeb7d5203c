"""What tools that compare and check games need of a state, beyond what players see."""

from __future__ import annotations

from random import Random

from engine.machine.chance import CHANCE
from engine.machine.setup import Setup
from engine.state import State


def setup_of(state: State) -> Setup:
    """In a match, that of the present game."""
    return state._runner.program.setup


def has_chance(state: State) -> bool:
    return bool(state._runner.program.has_chance)


def with_chance(state: State, seed: int) -> State:
    """The state with another future for all chance but the coming roll of the dice."""
    if not has_chance(state):
        return state
    rng = Random(seed)
    words = [rng.getrandbits(31), rng.getrandbits(31)]
    return state._with(state._runner.program.layout.written(state._data, CHANCE, words))


def after_listing(state: State) -> State:
    """What the machine holds once it has listed the moves. Searches and playouts go on from there."""
    runner = state._runner
    data = runner.after_listing(state._data)
    if has_chance(state):  # Listing may draw numbers.
        data = runner.program.layout.written(data, CHANCE, state._read(CHANCE))
    return state._with(data)
