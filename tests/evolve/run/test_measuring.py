import csv
import json
from pathlib import Path

import pytest

import evolve
import ludemes
from ludogen.cli import main
from tests.tiny_runs import cheaply, project

pytestmark = pytest.mark.slow

GAMES = ["seeds/Rows.lud", "missing.lud", "seeds/Shun.lud"]
MINE = "import evolve\nsites = evolve.Metric('sites', lambda evidence: 48 // (19 - len(evidence.game.board)))"


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project(tmp_path, **{"limits.min_duration": 9})  # Only the second game lasts so long.
    with cheaply():
        yield


def test_many_games_give_the_verdicts_of_each_alone():
    heard, games = [], [*GAMES[:2], ludemes.read(GAMES[2])]
    rows = evolve.measure(
        iter(games), "run.toml", seed=3, workers=2, progress=lambda *told: heard.append(told)
    )
    assert heard == [(GAMES[0], 1), (GAMES[1], 2), ("Shun", 3)]
    assert [(row["file"], row["name"]) for row in rows] == [
        (GAMES[0], "Rows"),
        (GAMES[1], None),
        (None, "Shun"),
    ]
    assert rows[1]["reason"] == "malformed" and list(rows[0]) == list(rows[1])
    for row, game in zip(rows[::2], GAMES[::2], strict=True):
        alone = evolve.measure(game, "run.toml", seed=3)
        assert (row["fitness"], row["duration_low"]) == (alone.fitness, alone.estimates["duration"].low)
        assert alone.metrics.items() <= row.items()
    assert evolve.measure([]) == []


def test_the_command_gives_a_table(capsys):
    def printed(*flags):
        assert main(["measure", *GAMES, "--config", "run.toml", *flags]) == 1
        return capsys.readouterr().out

    rows = list(csv.DictReader(printed("--csv", "--workers", "2").splitlines()))
    records = json.loads(printed("--json", "--workers", "1"))
    assert [(row["file"], float(row["fitness"])) for row in rows] == [
        (r["file"], r["fitness"]) for r in records
    ]
    ranked = sorted(records, key=lambda record: -record["fitness"])
    assert [line.split()[0] for line in printed().splitlines()[-3:]] == [record["file"] for record in ranked]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_configs_metric_is_measured_and_its_fault_is_named(capsys, workers):
    Path("mine.py").write_text(MINE)
    flags = [
        "--set",
        "plug_ins=mine.py:sites",
        "--set",
        "limits.min_duration=99",
        "--json",
        "--workers",
        workers,
    ]
    assert main(["measure", *GAMES[::2], "--config", "run.toml", *flags]) == 1
    out, err = capsys.readouterr()
    assert [(record["sites"], record["reason"]) for record in json.loads(out)] == [
        (16, "too short"),
        (None, "crashed"),
    ]
    assert "Shun.lud" in err and "by zero" in err and "in the metric sites" in err
