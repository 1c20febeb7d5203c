"""What the player to move cannot know: chance that is still to come, and the sealed choices of others."""

from __future__ import annotations

from engine.machine.pieces.dice import PENDING_FACES
from engine.state import Move, State


def with_other_faces(state: State) -> State:
    faces = zip(state._read(PENDING_FACES), state._runner.program.setup.dice, strict=True)
    return state.with_dice([(face + 1) % len(die.faces) for face, die in faces])


def is_rolled(state: State) -> bool:
    """The coming roll is the mover's to see only if every move is made with it, and so not if they may decline it."""
    if not state._runner.program.setup.dice:
        return False
    pairs = zip(state.moves(), with_other_faces(state).moves(), strict=False)
    return not state.over and all(move != other for move, other in pairs if not move.is_swap)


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
