"""The examples of an agent and of self-play, and a user's agent in the judge."""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import engine
import evolve
from ludemes.syntax import parse
from ludogen.cli import main
from tests import judging
from tests.playing import describe, load

ROOT = Path(__file__).parents[2]
THREE = "(if (is Line 3) (result Mover Win))"
pytestmark = pytest.mark.slow


class Corner:
    """Always plays the same game against itself."""

    def choose(self, state, seed=0):
        return state.moves()[0]


def test_the_agent_example_runs_on_two_workers(tmp_path):
    for name in ("examples/own_agent.py", "seeds/yavalath.lud"):
        (tmp_path / name).parent.mkdir()
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "examples/small.toml").write_text(judging.as_toml(judging.BRIEF))
    command = [sys.executable, "examples/own_agent.py"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert int(said.split()[2]) > 24 and "your agent Greedy" in said


def test_self_play_learns():
    """Untrained, it fills the board in order, and so makes a line."""
    game = load(end="(if (is Line 3) (result Mover Loss))")
    train = runpy.run_path(str(ROOT / "examples/self_play.py"))["train"]

    def wins(rounds):
        policy = train(game, rounds, size=64, plies=32)
        return (game.match([engine.RandomAgent(), policy], 100).seat_ranks[:, 1] == 1).sum()

    assert wins(0) < 30 and wins(40) > 90


def test_the_judge_reads_the_games_of_your_agent():
    tree, settings = parse(describe(end=THREE)), judging.BRIEF | judging.LENIENT
    verdict = evolve.measure(tree, settings=settings, agent=Corner())
    played = load(end=THREE).match([Corner()] * 2, 1)
    assert verdict.metrics["duration"] == played.plies[0] and "your agent Corner" in verdict.player
    assert "drama" not in verdict.metrics and "depth" in verdict.metrics
    rows = evolve.measure([tree, tree], settings=settings, agent=Corner(), workers=2)
    assert [row["fitness"] for row in rows] == [verdict.fitness] * 2


def test_commands_take_the_example(capsys):
    agent, game = f"{ROOT}/examples/own_agent.py:Greedy", f"{ROOT}/seeds/yavalath.lud"
    assert main(["match", game, agent, "random", "--games", "4"]) == 0
    assert "second seat" in capsys.readouterr().out
    assert main(["measure", game, "--json", "--agent", agent, *judging.as_flags(judging.BRIEF)]) == 0
    assert "your agent Greedy" in json.loads(capsys.readouterr().out)[0]["player"]
