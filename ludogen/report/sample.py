"""One game between agents, to step through and to take a picture from."""

from __future__ import annotations

from typing import Any

from engine import Game, RandomAgent, State, Transcript
from engine.hosting import seed_of_game
from evolve.judge.evidence import played
from ludogen.player.payloads import recording
from ludogen.player.strengths import Opponent

FUEL = 150_000_000
"""What a sample should cost: as much as a playtest's game does by default."""
PICTURED = 0.6
"""How far through the game its picture is taken. By then pieces have met, and few have gone."""
_FEWEST, _TRIALS, _OVERRUN = 16, 16, 200


def sample_game(game: Game, opponent: Opponent, seed: int, max_plies: int) -> tuple[dict[str, Any], State]:
    """The record with the first seat's lead at each ply, and a position from it."""
    trials = game.playouts(_TRIALS, seed, max_plies, FUEL)
    agent = opponent.at(FUEL / max(float(trials.plies.mean()), 1))
    agent = agent.with_budget(max(agent.budget, _FEWEST))
    (sample,) = played(game.match([agent] * 2, 1, seed, max_plies, _OVERRUN * FUEL, record=True))
    assert sample.transcript is not None
    replay = recording(sample.transcript, seed)
    record = {"replay": replay, "leads": sample.leads.round(2).tolist(), "player": opponent.name}
    return record, _pictured(game, sample.transcript, seed)


def random_position(game: Game, max_plies: int) -> State:
    """For a game that gets no sample. One that has pieces at the start is best shown there."""
    if game.start().pieces():
        return game.start()
    return _pictured(
        game, game.match([RandomAgent()] * 2, 1, 0, max_plies, FUEL, record=True).transcripts[0], 0
    )


def _pictured(game: Game, transcript: Transcript, seed: int) -> State:
    state = game.start(seed_of_game(seed, 0))
    for choice in transcript.choices.tolist()[: round(PICTURED * len(transcript))]:
        state = state.play(state.moves()[choice])
    return state
