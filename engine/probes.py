"""Ways to tell whether two single games play alike, however their rules are written."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.agents import hill_climbing, random_walks
from engine.agents.hill_climbing import ClimbResult, HillClimb
from engine.agents.random_walks import RandomWalk
from engine.fuel import fuel_left
from engine.game import Game
from engine.machine.play.turn import MOVE_LIMIT

__all__ = ["ClimbResult", "HillClimb", "RandomWalk", "hash_walks", "hill_climb", "same_code"]


def same_code(one: Game, other: Game) -> bool:
    """Whether they compiled to the same instructions, and so must play alike."""
    return one._program.binary == other._program.binary


def hash_walks(
    game: Game, walks: Sequence[RandomWalk], max_plies: int, fuel: int, labels: Sequence[int] | None = None
) -> tuple[NDArray[np.void], int]:
    """A `hash` and `plies` for each walk, and the fuel used. `labels` renumbers the sites before hashing."""
    request = random_walks.order(game._program, walks, min(max_plies, MOVE_LIMIT), labels)
    with game._runner.hosting(random_walks.ENTRY, random_walks.binary(), request) as (sandbox, call):
        before, at = sandbox.fuel_used, game._program.heap
        call(at, fuel=fuel_left(fuel))
        rows = sandbox.read(at + len(request), len(walks) * random_walks.ROW.itemsize)
        return np.frombuffer(rows, random_walks.ROW), sandbox.fuel_used - before


def hill_climb(game: Game, climb: HillClimb, fuel: int) -> tuple[ClimbResult, int]:
    """How a climb went in a game that measures the distance to its goals, and the fuel used."""
    request = hill_climbing.order(game._program, climb)
    with game._runner.hosting(hill_climbing.ENTRY, hill_climbing.binary(), request) as (sandbox, call):
        before, at = sandbox.fuel_used, game._program.heap
        call(at, fuel=fuel_left(fuel))
        found = hill_climbing.RESULT.unpack(sandbox.read(at, hill_climbing.RESULT.size))
        return ClimbResult(*found), sandbox.fuel_used - before
