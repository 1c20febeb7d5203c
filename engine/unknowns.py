"""What the player to move cannot know: chance that is still to come, and the sealed choices of others."""

from __future__ import annotations

from engine.machine.pieces.dice import PENDING_FACES
from engine.state import Move, State


def is_rolled(state: State) -> bool:
    """The coming roll is the mover's to see only if the moves are made with it."""
    faces = zip(state._read(PENDING_FACES), state._runner.program.setup.dice, strict=True)
    other = state.with_dice([(face + 1) % len(die.faces) for face, die in faces])
    return other.moves() != state.moves()


def disguised(state: State, seed: int) -> State:
    """The state with the same moves, but with all else that its mover cannot know drawn afresh."""
    if not state._runner.program.has_chance:
        return state
    other = state._with(state._runner.reseeded(state._data, seed))
    if is_rolled(state):
        other = other.with_dice(state._read(PENDING_FACES))
    other._moves = state.moves()
    return other


def sampled_outcome(state: State, move: Move, seed: int) -> State:
    """One of the positions to which a legal move of a single game may lead."""
    runner = state._runner
    data = runner.reseeded(state._data, seed) if runner.program.has_chance else state._data
    return state._with(runner.play(data, move._record))
