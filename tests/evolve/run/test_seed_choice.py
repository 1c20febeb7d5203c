from pathlib import Path

import pytest

from evolve import RunError
from evolve.run.resuming import config_and_seeds

pytestmark = pytest.mark.slow


def chosen(tmp_path, brief):
    (tmp_path / "run.toml").write_text(f"[brief]\n{brief}")
    return {Path(file).stem for file in config_and_seeds(tmp_path / "run.toml", ())[0].seed_games}


def test_a_game_that_scores_territory_has_that_mechanism(tmp_path):
    assert "go" in chosen(tmp_path, 'include = ["territory"]')


def test_some_seed_fits_the_equipment_even_if_others_suit_the_mechanisms_better(tmp_path):
    assert chosen(tmp_path, 'board = "2x6 pits"\navoid = ["capture"]')


def test_a_grid_for_sowing_gets_a_hint(tmp_path):
    (tmp_path / "run.toml").write_text(
        f'seed_games = "{Path(__file__).parents[3].as_posix()}/seeds/kalah.lud"\nbrief.board = "2x6"'
    )
    with pytest.raises(RunError, match='"2x6 pits"'):
        config_and_seeds(tmp_path / "run.toml", ())
