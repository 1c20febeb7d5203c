import pytest

from evolve.config import Breeding, Config
from evolve.errors import RunError
from evolve.run.seeds import read_seeds


def test_a_seed_that_ludii_cannot_open_needs_the_config_to_ask(tmp_path, placement):
    file = tmp_path / "torus.lud"
    file.write_text(placement("(if (is Line 4) (result Mover Win))", "(wrap Torus (square 5))"))
    with pytest.raises(RunError, match=r"Ludii lacks \(wrap .*variation\.beyond_ludii = true"):
        read_seeds(Config(seed_games=[str(file)]))
    (seed,) = read_seeds(Config(seed_games=[str(file)], variation=Breeding(beyond_ludii=True)))
    assert "(wrap Torus" in seed.text


def test_a_seed_whose_offspring_would_be_dropped_is_pointed_out(tmp_path, placement):
    sound, odd = tmp_path / "sound.lud", tmp_path / "odd.lud"
    win = "(if (is Line 4) (result Mover Win))"
    sound.write_text(placement(win))
    odd.write_text(placement(win, play='(move Add (piece "Nothing") (to (sites Empty)))'))
    first, second = read_seeds(Config(seed_games=[str(sound), str(odd)]))
    assert first.warning is None
    assert f"{odd}: warning: " in second.warning
    assert "offspring that inherits this is dropped" in second.warning
