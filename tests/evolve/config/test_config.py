import re
from pathlib import Path

import numpy as np
import pytest

from evolve.config import Config, load_config, load_judging, to_toml
from evolve.config.messages import all_keys
from evolve.errors import RunError

ROOT = Path(__file__).parents[3]
MINIMAL = 'seed_games = ["../my games"]\n'


@pytest.fixture
def write(tmp_path):
    (tmp_path / "my games").mkdir()
    (tmp_path / "runs").mkdir()
    for name in ("b.lud", "a.LUD", "notes.txt", "._a.lud"):
        (tmp_path / "my games" / name).touch()

    def write(text, encoding="utf-8"):
        path = tmp_path / "runs" / "run.toml"
        path.write_bytes(text.encode(encoding))
        return path

    return write


def names(config):
    return [Path(file).name for file in config.seed_games]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('"../my games"', ["a.LUD", "b.lud"]),
        ('["../my games/b*"]', ["b.lud"]),
        ('["../my games/b.lud", "../my games"]', ["b.lud", "a.LUD"]),
    ],
)
def test_seed_games_are_found_relative_to_the_file(write, entry, expected):
    assert names(load_config(write(f"seed_games = {entry}"))) == expected


def test_a_path_in_a_setting_is_relative_to_the_current_folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert names(load_config(write(MINIMAL), ["seed_games=my games/b.lud"])) == ["b.lud"]


def test_settings_override_the_file_in_order(write):
    path = write(MINIMAL + "seed = 1\n[playtest]\ngames = 20")
    config = load_config(path, ["seed=2", "seed = 3", "playtest.iterations=64", "limits.min_skill=1"])
    assert (config.seed, config.playtest.games, config.playtest.iterations) == (3, 20, 64)
    assert config.limits.min_skill == 1


@pytest.mark.parametrize(
    "settings",
    [
        {"playtest.games": 64, "targets.duration": [20, 40], "seed_games": "my games/b.lud"},
        {"playtest": {"games": 64}, "targets": {"duration": [20, 40]}, "seed_games": ["my games/b.lud"]},
        {
            "playtest.games": np.int64(64),
            "targets.duration": (20, 40),
            "seed_games": [Path("my games/b.lud")],
        },
    ],
)
def test_settings_may_be_a_mapping(write, tmp_path, monkeypatch, settings):
    monkeypatch.chdir(tmp_path)
    path = write(MINIMAL + "[playtest]\niterations = 20")
    texts = ["playtest.games=64", "targets.duration=[20, 40]", "seed_games=my games/b.lud"]
    config = load_config(path, settings)
    assert config == load_config(path, texts)
    assert (config.playtest.games, config.playtest.iterations) == (64, 20)


def test_a_mapping_is_checked_as_a_file_is():
    with pytest.raises(RunError, match=r'unknown key playtest\.gmes: did you mean "games"'):
        load_judging(None, {"playtest": {"gmes": 64}})
    with pytest.raises(RunError, match="must be a whole number"):
        load_judging(None, {"playtest.games": "64"})
    with pytest.raises(TypeError, match="settings such as"):
        load_judging(None, 64)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_reads_however_it_was_saved(write, encoding):
    path = write('# café\r\nseed_games = ["../my games"]\r\nseed = 7\r\n', encoding)
    assert load_config(path).seed == 7


def test_the_resolved_config_reads_back_from_anywhere(write, tmp_path):
    config = load_config(write(MINIMAL), ["variation.crossover=0.25"])
    (tmp_path / "resolved.toml").write_text(to_toml(config), encoding="utf-8")
    assert load_config(tmp_path / "resolved.toml") == config


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ofspring = 3", 'unknown key ofspring: did you mean "offspring"?'),
        ("[playtest]\nGames = 30", 'unknown key playtest.Games: did you mean "games"?'),
        ("[limit]", 'did you mean "limits"?'),
        ("iterations = 30", "it belongs in [playtest]"),
        ("[playtest]\nseed = 3", "it belongs above the first [table]"),
        ("[search]\nzzz = 3", "the keys here are algorithm, descriptors, objectives, population, lookahead"),
        ('offspring = "3"', 'offspring must be a whole number, without quotes, not "3"'),
        ("offspring = true", "offspring must be a whole number"),
        ("[playtest]\ntotal_fuel = 1e10", "with no point or exponent: write 10_000_000_000."),
        ("offspring = 0", "offspring must be at least 1, not 0"),
        ("workers = 0", "workers must be at least 1, not 0"),
        ("[variation]\ncrossover = 60", "variation.crossover must be at most 1, not 60"),
        ("[variation]\nmutations = nan", "variation.mutations must be"),
        ("[variation]\nmin_sites = 200", "[variation] min_sites (200) is above max_sites (100)"),
        ("[playtest]\nmax_plies = 5", "limits.min_duration (12) is above playtest.max_plies (5)"),
        ("search = 3", "search must be a table"),
        ("seed: 3", "(at line 2, column 5)\n    seed: 3"),
        ('defines = ["../my gamez"]', '"../my gamez" does not exist'),
    ],
)
def test_a_fault_is_named_with_its_fix(write, text, message):
    with pytest.raises(RunError, match=re.escape(message)):
        load_config(write(MINIMAL + text))


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("seed = 1", [], "seed_games is missing"),
        ("seed_games = []", [], "at least one path"),
        ('seed_games = ["."]', [], "holds no .lud file"),
        (MINIMAL, ["seed"], "write key=value"),
        (MINIMAL, ["seed=1", "seed.x=1"], "seed is not a table"),
        (MINIMAL, ["offspring=many"], 'offspring must be a whole number, without quotes, not "many"'),
    ],
)
def test_faults_in_seeds_and_settings(write, text, settings, message):
    with pytest.raises(RunError, match=re.escape(message)):
        load_config(write(text), settings)


def test_judging_comes_from_a_run_config_without_its_seeds(write):
    path = write('seed_games = ["gone"]\n[playtest]\ngames = 20')
    judging = load_judging(path, ["limits.min_duration=4"])
    assert (judging.playtest.games, judging.limits.min_duration) == (20, 4)


@pytest.mark.parametrize("path", sorted((ROOT / "runs").glob("*.toml")), ids=lambda path: path.name)
def test_the_example_configs_load(path):
    assert all(Path(file).is_file() for file in load_config(path).seed_games)


def test_the_manual_gives_every_key_with_its_default():
    manual = (ROOT / "docs/reference/config.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `([\w.]+)` \| ([^|]*) \|", manual, re.MULTILINE))
    defaults = Config(seed_games=["x"]).model_dump()
    for key in all_keys(Config):
        table, _, name = key.rpartition(".")
        if table in ("weights", "targets", "limits"):
            continue
        default = defaults[table][name] if table else defaults[name]
        if isinstance(default, bool):
            assert rows[key] == str(default).lower(), key
        elif isinstance(default, int | float):
            assert float(rows[key].replace(",", "")) == default, key
        else:
            assert isinstance(default, dict) or key in rows


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("seed_games=~no-such-user/x", "no user's home"),
        ("defines=~no-such-user", "no user's home"),
        ("seed_games=", "empty"),
    ],
)
def test_odd_paths_are_explained(write, setting, message):
    with pytest.raises(RunError, match=message):
        load_config(write(f"seed_games = {[str(Path(__file__).parents[3] / 'seeds')]!r}"), [setting])
