"""One game between agents, to step through and to take a picture from."""

from __future__ import annotations

from typing import Any

from engine import Game, State, Uct
from evolve.judge.evidence import played
from ludogen.player.payloads import recording

FUEL = 150_000_000
"""What a sample should cost: as much as a playtest's game does by default."""
PICTURED = 0.6
"""How far through the game its picture is taken. By then pieces have met, and few have gone."""
_FEWEST, _MOST, _TRIALS, _OVERRUN = 16, 2000, 16, 200


def sample_game(game: Game, seed: int, max_plies: int) -> tuple[dict[str, Any], State]:
    """The record with the first seat's lead at each ply, and a position from it."""
    trials = game.playouts(_TRIALS, seed, max_plies, FUEL)
    # On average, an iteration plays out half a game, and there is a search at each ply.
    iteration_fuel = trials.fuel / _TRIALS * float(trials.plies.mean()) / 2 + 1
    iterations = min(max(round(FUEL / iteration_fuel), _FEWEST), _MOST)
    (sample,) = played(game.match([Uct(iterations)] * 2, 1, seed, max_plies, _OVERRUN * FUEL, record=True))
    assert sample.transcript is not None
    replay = recording(sample.transcript, seed)
    state = game.start(int(replay["seed"]))
    for choice in replay["choices"][: round(PICTURED * sample.plies)]:
        state = state.play(state.moves()[choice])
    return {"replay": replay, "leads": sample.leads.round(2).tolist(), "iterations": iterations}, state
