"""A symmetry that is proved turns every line of play into a line of play."""

from pathlib import Path
from random import Random

import pytest

import ludemes
from engine.machine.state import WHAT, WHO
from tests.engine.test_position_key import key_of

SEEDS = Path(__file__).parents[3] / "seeds"


def turned(state, images):
    layout, data = state._runner.program.layout, state._data
    for field in (WHAT, WHO):
        contents = list(state._read(field))
        for site, image in enumerate(images):
            contents[image] = state._read(field)[site]
        data = layout.written(data, field, contents)
    return state._with(data)


def check_random_game(game, rng, tries=3):
    """The game must have no fast paths, whose fields would not follow the pieces."""
    state = game.start()
    while not state.over and state.plies < 80:
        images = rng.choice(game._program.symmetries())
        twin = turned(state, images)

        def ends(move, images=images):
            return tuple(None if site is None else images[site] for site in (move.source, move.target))

        assert set(map(ends, state.moves())) == {(move.source, move.target) for move in twin.moves()}
        for move in rng.choices(state.moves(), k=tries):
            alike = [other for other in twin.moves() if (other.source, other.target) == ends(move)]
            assert key_of(turned(state.play(move), images)) in {key_of(twin.play(other)) for other in alike}
        state = state.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["clobber", "connect-four", "hex", "squava", "y"])
def test_mirrored_games_play_alike(seed):
    with ludemes.load(SEEDS / f"{seed}.lud", optimise=False) as game:
        check_random_game(game, Random(0), tries=1)
