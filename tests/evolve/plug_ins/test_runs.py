"""Plug-ins in whole runs: how they show, fail and resume."""

import csv
import io
import shutil
import sqlite3
from contextlib import closing, redirect_stdout
from pathlib import Path

import pytest

import evolve
from evolve.output.store import Store
from evolve.run.resuming import stored_config
from ludogen.cli import main
from ludogen.report import write_report
from ludogen.report.overview import overview
from tests.tiny_runs import cheaply, outcome, project

pytestmark = pytest.mark.slow

MINE = """
import pathlib
import evolve

pathlib.Path("loaded").touch()
ENDS = ["(is Line 4)", "(is Loop)", "(is Line 3 Orthogonal)", "(is Connected 3 Sides)", "(is Lien)", "(is"]

def change(game, rng):
    if pathlib.Path("offline").exists():
        raise ConnectionError("no model")
    return str(game).replace("(is Line 3)", rng.choice(ENDS))

class Turns:
    def __init__(self):
        self.games, self.asked = [], 0

    def tell(self, game):
        self.games.append(game)

    def parents(self, rng):
        self.asked += 1
        return self.games[self.asked % len(self.games)], self.games[0]

ends = evolve.Operator("ends", change, weight=3, wording="tries another goal")
shape = evolve.Descriptor("shape", lambda game, metrics: "=<i>hex" if "(hex" in str(game) else "square")
sites = evolve.Metric("sites", lambda evidence: len(evidence.game.board), target=(16, 17), weight=0)
turns = evolve.Algorithm("turns", Turns)
"""
ENTRIES = ["mine.py:ends", "mine.py:shape", "mine.py:sites"]
SETTINGS = {
    "plug_ins": ENTRIES,
    "search.descriptors": ["shape", "sites"],
    "variation.crossover": 0,
    "offspring": 6,
}
RESUME = ["evolve", "run.toml", "--out", "out", "--resume"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A project with a run in out/, and what the command printed."""
    home = tmp_path_factory.mktemp("home")
    project(home, **SETTINGS)
    (home / "mine.py").write_text(MINE)
    with pytest.MonkeyPatch.context() as patch, cheaply(), redirect_stdout(io.StringIO()) as printed:
        patch.chdir(home)
        assert main(RESUME) == 0
    (home / "loaded").unlink()
    return home, printed.getvalue()


@pytest.fixture
def out(finished, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(finished[0], tmp_path / "home"))
    with cheaply():
        yield Path("out")


def edit(old, new):
    assert old in MINE
    Path("mine.py").write_text(MINE.replace(old, new))


def summary(folder):
    with Store.open(folder / "run.db") as store:
        return overview(store, list(store.candidates()), stored_config(store, folder), lambda items, _: items)


def test_they_show_everywhere_and_reading_a_run_loads_none(finished, out):
    rows, printed, page = evolve.records(out, all_candidates=True), finished[1], summary(out)
    own = [row for row in rows if "ends" in row["operators"]]
    counts = [len(own), *(sum(row["reason"] == reason for row in own) for reason in ("bad output", None))]
    assert all(counts)
    assert ["ends", *map(str, counts)] in [line.split() for line in printed.splitlines()]
    (entry,) = (each for each in page["operators"] if each["isOwn"])
    assert [entry[key] for key in ("bred", "badOutput", "written", "meaning")] == [
        *counts,
        "tries another goal",
    ]
    assert "Plug-ins: operator ends, descriptor shape, metric sites." in printed and "=<i>hex" in printed
    assert {cell for _, cell in page["search"]["elites"]} == {("=<i>hex", "16 to 32"), ("square", "16 to 32")}
    assert "'=<i>hex" in [
        row["shape"] for row in csv.DictReader((out / "results.csv").read_text().splitlines())
    ]
    assert not Path("loaded").exists()


def test_the_report_shows_them(out, page):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ludogen.report.document.contest_fuels", lambda count: [0] * count)
        address = write_report(out, 1).absolute().as_uri()
    assert not Path("loaded").exists()
    page.goto(address)
    assert "out of 6 offspring" in page.inner_text("main")
    page.goto(f"{address}#search")
    assert "=<i>hex" in page.inner_text("#map")
    assert "tries another goal; a plug-in, with" in page.inner_text("#operators")
    page.goto(f"{address}#game/1")
    assert "=<i>hex" in page.inner_text("#metrics")


def test_a_metric_is_an_objective_that_the_report_can_retrace(out):
    search = {"search.algorithm": "nsga2", "search.objectives": ["sites", "size"], "offspring": 1}
    front = summary(evolve.evolve("run.toml", "front", settings=search))["search"]["front"]
    assert 0 in front and 1 not in front  # The first seed has 16 sites, and the second has 19.


def test_an_algorithm_that_changes_when_asked_resumes_as_if_never_stopped(out):
    own = {"plug_ins": [*ENTRIES, "mine.py:turns"], "search.algorithm": "turns", "limits.min_duration": 99}
    whole = evolve.evolve("run.toml", "whole", settings=own)
    parts = evolve.evolve("run.toml", "parts", settings=own | {"offspring": 2})
    evolve.evolve(parts / "config.toml", parts, settings={"offspring": 6}, resume=True)
    assert outcome(parts) == outcome(whole)
    assert [game.proposal.parents[0] for game in outcome(whole)[0][2:4]] == [1, 0]
    assert summary(whole)["search"]["isOwn"]
    edit("self.games[0]", "self.games[-1]")
    with pytest.raises(
        evolve.RunError, match="the algorithm turns uses a function, class or constant that has"
    ):
        evolve.evolve("run.toml", parts, settings=own, resume=True)


def test_a_resumed_run_names_each_change(out, capsys):
    before = outcome(out)
    for old, new, flags, message in [
        (
            "(is Loop)",
            "(is Loop)",
            ["plug_ins=['mine.py:shape', 'mine.py:sites']"],
            "the operator ends is missing",
        ),
        (
            "(is Loop)",
            "(is Loop)",
            ["variation.weights.ends=2"],
            "variation.weights.ends was not set, and is now 2",
        ),
        ('else "square"', 'else "grid"', [], "the descriptor shape has another function"),
        ("weight=3", "weight=4", [], "the operator ends's weight was 3, and is now 4"),
        (
            "(is Loop)",
            "(is Full)",
            [],
            "the operator ends uses a function, class or constant that has changed",
        ),
    ]:
        edit(old, new)
        assert main([*RESUME, *(f"--set={flag}" for flag in flags)]) == 2
        assert message in capsys.readouterr().err
    edit("ends = evolve", "# A comment.\nends = evolve")
    assert main(RESUME) == 0
    assert outcome(out) == before


def test_a_fault_in_a_worker_stops_the_run_and_it_resumes_once_mended(out, capsys):
    further, (before, _) = [*RESUME, "--set", "offspring=7"], outcome(out)
    Path("offline").touch()
    with cheaply(remembering=False):
        assert main(further) == 2
    assert "the operator ends failed: ConnectionError: no model (at mine.py:10)" in capsys.readouterr().err
    edit('pathlib.Path("offline").exists()', "False")
    assert main(further) == 0
    assert "the plug-in ends has changed since it failed" in capsys.readouterr().err
    after, _ = outcome(out)
    assert after[: len(before)] == before and sum(game.evaluated for game in after[2:]) == 7
    assert not any(game.verdict.reason == "crashed" for game in after)
    assert [file.read_text() for file in out.glob("plug-ins/mine.py.before-*")] == [MINE]


@pytest.mark.parametrize(
    ("plug_in", "message"),
    [
        (
            evolve.Descriptor("own", lambda game, metrics: metrics["duraton"]),
            "descriptor own failed: KeyError",
        ),
        (evolve.Descriptor("own", lambda game, metrics: 0.5), "descriptor own failed: .*use a Metric"),
        (evolve.Metric("own", lambda evidence: 1 / 0), "division by zero, in the metric own"),
        (evolve.Algorithm("own", list), "algorithm own failed: .*no method called tell"),
    ],
)
def test_a_fault_names_its_plug_in(config, plug_in, message):
    settings = {"search.algorithm": "own"} if isinstance(plug_in, evolve.Algorithm) else {}
    with pytest.raises(evolve.RunError, match=message):
        evolve.evolve(config, settings=settings | {"limits.min_duration": 99}, plug_ins=[plug_in])


def test_a_repeat_asks_for_a_plug_in_that_no_config_can_name_and_warns_of_another(config):
    def deep(limit):
        return evolve.Descriptor("deep", lambda game, metrics: metrics["depth"] > limit)

    settings = {"limits.min_duration": 99, "offspring": 1}
    folder = evolve.evolve(config, settings=settings, plug_ins=[deep(0.5)])
    assert not any(game.evaluation.labels for game in outcome(folder)[0])  # No playtest reached that metric.
    assert "def deep(limit)" in next(folder.rglob("test_runs.py")).read_text()
    with pytest.raises(evolve.RunError, match="deep is missing"):
        evolve.evolve(folder / "config.toml")
    with pytest.warns(UserWarning, match="may differ.*the descriptor deep has another function"):
        evolve.evolve(folder / "config.toml", plug_ins=[deep(0.6)])


def test_a_run_of_format_3_is_read_and_upgraded(config):
    folder = evolve.evolve(config, settings={"limits.min_duration": 99, "offspring": 1})
    before = evolve.records(folder, all_candidates=True)
    with closing(sqlite3.connect(folder / "run.db")) as connection:
        connection.executescript(
            """ALTER TABLE candidates DROP COLUMN labels; PRAGMA user_version = 3;
            CREATE TABLE earlier_verdicts AS SELECT 1 AS judge, * FROM candidates;
            INSERT INTO meta VALUES ('earlier_configs', '{"1": ""}');
            DELETE FROM meta WHERE key IN ('operators', 'descriptors', 'algorithms', 'faulty')"""
        )
    for _ in range(2):
        assert evolve.records(folder, all_candidates=True)[: len(before)] == before
        assert evolve.records(folder, all_candidates=True, judge=1) == before
        evolve.evolve(folder / "config.toml", folder, settings={"offspring": 2}, resume=True)
    assert len(evolve.records(folder, all_candidates=True)) > len(before)
