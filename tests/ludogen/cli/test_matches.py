from pathlib import Path

import pytest

from evolve.config.schema import Config
from evolve.errors import RunError
from evolve.run.seeds import read_seeds
from ludogen.cli import main


@pytest.fixture
def match(tmp_path, placement):
    (tmp_path / "Three.lud").write_text(placement("(if (is Line 3) (result Mover Win))"))
    ends = " ".join(f"(if (> (matchScore P{n}) 1) (result P{n} Win))" for n in (1, 2))
    path = tmp_path / "Rubber.lud"
    path.write_text(f'(match "Rubber" (games (subgame "Three")) (end {{ {ends} }}))')
    return str(path)


def test_check_plays_a_match_and_names_a_missing_subgame(capsys, match):
    assert main(["check", match]) == 0
    assert "ok: Rubber (2 players" in capsys.readouterr().out
    Path(match).with_name("Three.lud").unlink()
    assert main(["check", match]) == 1
    assert "found no Three.lud" in capsys.readouterr().err


def test_a_match_is_no_seed(match):
    with pytest.raises(RunError, match="a match cannot be a seed"):
        read_seeds(Config(seed_games=[match]))
