import tomllib
from pathlib import Path

import pytest

from evolve.run import seed_choice
from evolve.run.resuming import config_and_seeds
from ludogen.cli import main
from tests.judging import BRIEF, LENIENT, as_toml
from tests.seed_games import seed_file

SHIPPED = "clobber", "gomoku", "hex", "konane", "oware"
CONFIG = f"""
offspring = 6
workers = 1
shipped_games = false
{as_toml(BRIEF | LENIENT | {"playtest.random_games": 20})}
[brief]
board = "6x6"
pieces = 12
include = ["a capture"]
minutes = [100, 200]
"""


@pytest.mark.slow
@pytest.mark.usefixtures("brief_contests", "in_process")
def test_a_run_chooses_and_fits_its_seeds_and_says_what_stood_in_its_way(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(seed_choice, "seed_files", lambda: list(map(seed_file, SHIPPED)))
    monkeypatch.setattr(seed_choice, "FEWEST_SEEDS", 2)
    config, out = tmp_path / "run.toml", tmp_path / "out"
    config.write_text(CONFIG)
    assert main(["evolve", str(config), "--out", str(out)]) == 0
    said = capsys.readouterr().out
    assert "Seed games: Clobber, Konane." in said
    assert "The demands that turned most offspring away: brief." in said and "brief.minutes (" in said
    saved = tomllib.loads((out / "config.toml").read_text())
    assert [Path(file).stem for file in saved["seed_games"]] == ["clobber", "konane"]
    assert "(board (square 6))" in (out / saved["seed_games"][0]).read_text()
    # So either config can resume the run.
    assert config_and_seeds(config, [])[1] == config_and_seeds(out / "config.toml", [])[1]
