import tomllib

import pytest

from evolve.brief import Brief
from evolve.config import Config, load_config, to_toml
from evolve.errors import RunError


def config_with(tmp_path, text):
    path = tmp_path / "run.toml"
    path.write_text(text, encoding="utf-8")
    return load_config(path)


def test_a_designers_words_are_understood(tmp_path):
    config = config_with(
        tmp_path,
        """[brief]
        board = "6 \u00d7 6"
        pieces = 12
        dice = 2
        include = ["A capture", "placing", "hopping", "lines", "unequal sides", "Scoring"]
        avoid = "stacking"
        minutes = 10""",
    )
    assert config.brief.in_words() == [
        "board 6 \u00d7 6",
        "at most 12 pieces a side",
        "dice 2d6",
        "with capture, place, hop, line, unequal sides, scoring",
        "without stack",
        "0 to 10 minutes at 15 seconds a move",
    ]
    assert Brief(**tomllib.loads(to_toml(config))["brief"]) == config.brief


def test_minutes_become_the_target_for_duration_unless_there_is_one():
    brief = {"minutes": [5, 10], "seconds_per_move": 10}
    assert Config.model_validate({"brief": brief}).targets.duration == [30, 60]
    assert Config.model_validate({"brief": brief, "targets": {"duration": [1, 2]}}).targets.duration == [1, 2]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "seed_games is missing"),
        ("seconds_per_move = 5", "seed_games is missing"),
        (
            'include = ["captrue"]',
            'brief.include has "captrue", which is not a mechanism: did you mean "capture"?',
        ),
        ('avoid = ["fun"]', "choose from approach capture, "),
        ("include = [3]", "brief.include must be text in quotes"),
        ('includes = ["dice"]', 'unknown key brief.includes: did you mean "include"?'),
        ('include = ["hop capture"]\navoid = ["captures"]', '"hop capture", which avoid rules out'),
        ('include = ["roll"]\navoid = ["dice"]', "which avoid rules out"),
        ('include = ["dice"]\npieces = 12', "no dice are owned"),
        ("pieces = 0", "no pieces are owned"),
        ('pieces = "twelve"', "brief.pieces must be a whole number"),
        ("pieces = -1", "brief.pieces must be at least 0"),
        ('dice = "two"', 'brief.dice is "two": write the number'),
        ("dice = true", "brief.dice is"),
        ('board = "chessboard"', 'brief.board is "chessboard", which is not a board'),
        ('board = ""', "which is not a board"),
        ('board = "0x6"', 'brief.board is "0x6"'),
        ('board = "900x900"', 'brief.board is "900x900"'),
        ("board = 6", "brief.board must be text in quotes"),
        ("minutes = [20, 5]", "brief.minutes must be [low, high]"),
        ("minutes = nan", "brief.minutes must be [low, high]"),
        ("minutes = 1", "limits.min_duration (12) is above the moves in brief.minutes (4)"),
        (
            "minutes = [20, 30]\n[limits]\nmax_duration = 50",
            "brief.minutes (80) is above limits.max_duration",
        ),
        ("stray = [0, 2]", "brief.stray must be [low, high]"),
    ],
)
def test_a_bad_brief_is_named(tmp_path, table, message):
    with pytest.raises(RunError) as caught:
        config_with(tmp_path, f"[brief]\n{table}\n")
    assert message in str(caught.value)
