"""A flaw to show and to store, whatever the judge would find, and a way to replay a real one."""

from evolve import Estimate, Flaw
from evolve.judge.verdict import Rejection

FLAW = Flaw(
    Rejection.COPYING,
    "Copy each move <b>under</b> a half turn.",
    2,
    Estimate(1.0, 0.676, 1.0, 8),
    "It won 8 of 8 games.",
    2**62 + 1,
    (0, 23, 0, 21, 0),
)
"""On an empty 5x5 board its moves are A1, E5, B1, D5 and C1."""


def replayed(game, flaw):
    """The last state of a flaw's game, and the seat that won it, or 0."""
    state, swapped = game.start(flaw.start), False
    for place in flaw.choices:
        move = state.moves()[place]
        state, swapped = state.play(move), swapped ^ move.is_swap
    first, second = state.ranks[::-1] if swapped else state.ranks
    return state, 0 if first == second else 1 if first < second else 2
