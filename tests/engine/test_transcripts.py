from pathlib import Path

import numpy as np
import pytest

import ludemes
from engine import RandomAgent, Uct

SEEDS = Path(__file__).parents[2] / "seeds"


@pytest.mark.parametrize("name", ["yavalath", "breakthrough", "draughts"])
def test_a_transcript_replays_to_the_same_result(name):
    with ludemes.load(SEEDS / f"{name}.lud") as game:
        agents = [Uct(20), RandomAgent()]
        results = game.match(agents, 3, seed=1, record=True)
        assert np.array_equal(results.plies, game.match(agents, 3, seed=1).plies)
        for transcript, ranks in zip(results.transcripts, results.ranks, strict=True):
            state = game.start()
            for choice, options, target in zip(
                transcript.choices, transcript.options, transcript.targets, strict=True
            ):
                move = state.moves()[choice]
                assert (len(state.moves()), -1 if move.target is None else move.target) == (options, target)
                state = state.play(move)
            assert state.ranks == tuple(ranks)
            searched = (transcript.seats == 1) & (transcript.options > 1)
            assert np.array_equal(np.abs(transcript.values) <= 1.0001, searched)
