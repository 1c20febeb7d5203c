"""What the player to move cannot know: chance that is still to come, and the sealed choices of others."""

from __future__ import annotations

from random import Random

from engine.machine.core.chance import CHANCE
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


def with_chance(state: State, seed: int) -> State:
    """The state with another future for all chance but the coming roll of the dice."""
    if not state._runner.program.has_chance:
        return state
    rng = Random(seed)
    words = [rng.getrandbits(31), rng.getrandbits(31)]
    return state._with(state._runner.program.layout.written(state._data, CHANCE, words))


def disguised(state: State, seed: int, keeps_sealed: bool = False) -> State:
    """The state with all that its mover cannot know drawn afresh. Its moves stand for the real ones, place by place."""
    runner = state._runner
    if not runner.program.has_chance:
        return state
    other = state._with(runner.reseeded(state._data, seed))
    faces = (state if is_rolled(state) else other)._read(PENDING_FACES)
    other = (with_chance(state, seed) if keeps_sealed else other).with_dice(faces)
    # Where chance decides which moves there are, the mover has seen how it fell.
    if list(map(_looks, other.moves())) != list(map(_looks, state.moves())):
        other._moves = state.moves()
    return other


def sampled_outcome(state: State, place: int, seed: int, keeps_sealed: bool = False) -> State:
    """One of the positions to which the move at this place may lead, in a single game."""
    other = disguised(state, seed, keeps_sealed)
    return other._with(other._runner.play(other._data, other.moves()[place]._record))


def _looks(move: Move) -> tuple[object, ...]:
    return move.source, move.target, move.is_pass, move.is_swap
