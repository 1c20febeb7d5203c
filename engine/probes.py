"""Ways to tell whether two single games play alike, however their rules are written."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.agents import hill_climbing, random_walks
from engine.agents.hill_climbing import ClimbResult, HillClimb
from engine.agents.random_walks import RandomWalk
from engine.game import Game
from engine.machine.play.turn import MOVE_LIMIT

__all__ = ["ClimbResult", "HillClimb", "RandomWalk", "hash_walks", "hill_climb", "same_code"]


def same_code(one: Game, other: Game) -> bool:
    """Whether they compiled to the same instructions, and so must play alike."""
    return one._program.binary == other._program.binary


def hash_walks(
    game: Game,
    walks: Sequence[RandomWalk],
    max_plies: int,
    fuel: int,
    labels: Sequence[int] | None = None,
    choices: bool = True,
) -> tuple[NDArray[np.void], int]:
    """A `hash` and `plies` for each walk, and the fuel used. `labels` renumbers the sites before hashing.

    Without `choices`, the legal moves count only by whether one would capture, and by the results that they
    would bring at once.
    """
    request = random_walks.request(game._program, walks, min(max_plies, MOVE_LIMIT), labels, choices)
    at = game._program.heap
    with game._runner.session(random_walks.walk_all, request, fuel) as session:
        session.call(at)
        return session.read(at + len(request), random_walks.ROW, len(walks)), session.fuel_used


def hill_climb(game: Game, climb: HillClimb, fuel: int) -> tuple[ClimbResult, int]:
    """How a climb went in a game that measures the distance to its goals, and the fuel used."""
    request, at = hill_climbing.request(game._program, climb), game._program.heap
    with game._runner.session(hill_climbing.climb, request, fuel) as session:
        session.call(at)
        return ClimbResult(*session.read(at, "<i4", len(ClimbResult._fields)).tolist()), session.fuel_used
