from pathlib import Path

import pytest

import ludemes
from evolve.novelty.outline import outline

SEEDS = sorted((Path(__file__).parents[1] / "seeds").glob("*.lud"))


@pytest.mark.parametrize("path", SEEDS, ids=lambda path: path.stem)
def test_a_seed_states_its_rules_and_either_player_can_win(path):
    assert path.read_text(encoding="utf-8").startswith("// ")
    with ludemes.load(path) as game:
        results = game.playouts(500, max_plies=300)
        assert (game.players, game.warnings) == (2, ())
    assert results.finished.mean() > 0.7
    assert (results.seat_ranks == 1).mean(axis=0).min() > 0.2


def test_no_seed_is_another_resized():
    assert len({outline(ludemes.read(path).game) for path in SEEDS}) == len(SEEDS) >= 14


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("yavalath", 61),
        ("y", 36),
        ("chameleon", 50),
        ("breakthrough", 16),
        ("clobber", 49),
        ("konane", 4),
        ("hasami-shogi", 15),
        ("joust", 4),
    ],
)
def test_opening_moves(name, moves):
    with ludemes.load(SEEDS[0].with_stem(name)) as game:
        assert len(game.start().moves()) == moves
