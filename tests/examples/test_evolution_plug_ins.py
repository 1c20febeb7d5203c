"""The examples on evolution run as scripts, and their plug-ins work on several workers."""

import ast
import runpy
import shutil
import sys
from pathlib import Path

import pytest

import engine
import evolve
import ludemes
from evolve.config import load_config
from evolve.output.store import Store
from evolve.run.known_games import known_games
from tests.tiny_runs import cheaply, outcome, project

EXAMPLES = Path(__file__).parents[2] / "examples"
PRINTED = {
    "own_operator": "taboo",
    "language_model": "were dropped:\nmodel: ",
    "own_descriptor": " placing, on ",
    "own_objective": " sites",
    "own_algorithm": ", from ",
    "ask_and_tell": "Generation 2: ",
    "with_pyribs": "Generation 2: ",
}
PLUG_INS = [
    "own_operator.py:taboo",
    "own_operator.py:ending",
    "language_model.py:model",
    "own_descriptor.py:pace",
    "own_descriptor.py:board_used",
    "own_algorithm.py:ageing",
]


@pytest.mark.parametrize("name", [*PRINTED, "own_agent"])
def test_an_example_is_short_and_uses_only_public_names(name):
    text, packages = (
        (EXAMPLES / f"{name}.py").read_text(),
        {"engine": engine, "evolve": evolve, "ludemes": ludemes},
    )
    assert len(text.splitlines()) < 40
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            assert node.module.partition(".")[0] not in packages
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")
            if package := packages.get(getattr(node.value, "id", None)):
                assert node.attr in package.__all__


def test_their_own_config_loads():
    assert len(load_config(EXAMPLES / "small.toml").seed_games) > 1


@pytest.mark.slow
@pytest.mark.parametrize("name", PRINTED)
def test_an_example_runs_as_a_script(name, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, str(project(tmp_path, offspring=2 + (name == "own_descriptor")))])
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # Compiling pyribs would take longer than its example.
    with cheaply():
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    assert PRINTED[name] in capsys.readouterr().out


@pytest.mark.slow
def test_a_run_with_every_kind_repeats_on_two_workers_from_its_folder_alone(tmp_path):
    home = shutil.copytree(EXAMPLES, tmp_path / "home", ignore=shutil.ignore_patterns("*-[0-9]*"))
    search = {
        "search.algorithm": "ageing",
        "search.descriptors": ["pace", "board_used"],
        "variation.weights.built_in": 0,
        "variation.weights.taboo": 2,
    }
    config = project(home, plug_ins=PLUG_INS, known_games="known", defines="defines", offspring=5, **search)
    for folder in ("known", "defines"):
        (home / folder).mkdir()
    (home / "defines/three.def").write_text('(define "Three" (is Line 3))')
    seed = home / "seeds/Rows.lud"
    seed.write_text(seed.read_text().replace("(is Line 3)", '("Three")'))
    (home / "known/old.lud").write_text(seed.read_text().replace("Rows", "Old").replace("Win", "Loss"))
    with cheaply():
        first = evolve.evolve(config, home / "first").rename(tmp_path / "moved")
    shutil.rmtree(home)
    with cheaply(workers=True):
        again = evolve.evolve(first / "config.toml", tmp_path / "again", settings={"workers": 2})
    assert outcome(again) == outcome(first)
    rows = evolve.records(again, all_candidates=True)
    assert {"taboo", "ending", "model"} <= {name for row in rows for name in row["operators"].split("; ")}
    with Store.open(again / "run.db") as store:
        assert [game.name for game in known_games(store)] == ["Old"]
    assert all(row["pace"] and row["board_used"] for row in rows if row["fitness"])
