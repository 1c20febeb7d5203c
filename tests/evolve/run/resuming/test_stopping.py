"""Runs that end early, and are extended."""

from itertools import count
from pathlib import Path

import pytest

import evolve
from evolve.run import stopping
from ludogen.cli import main
from tests.evolve.run.resuming.helpers import EVOLVE, OUT, meta, printed_command, results, stored


@pytest.mark.slow
def test_a_finished_run_is_extended(whole):
    evolve.evolve("run.toml", OUT, settings=["offspring=7"])
    assert results(OUT) != results(whole)
    evolve.evolve("run.toml", OUT, resume=True, settings=["workers=2"])
    assert results(OUT) == results(whole)
    assert "offspring = 7" not in (OUT / "config.toml").read_text() + meta(OUT)["config"]


@pytest.mark.slow
def test_a_timed_run_is_the_start_of_an_untimed_one(whole, monkeypatch, capsys):
    monkeypatch.setattr(stopping, "monotonic", count(step=10).__next__)
    assert main([*EVOLVE, "--set", "stop.minutes=1.5"]) == 0
    out = capsys.readouterr().out
    assert "Stopped on time (stop.minutes = 1.5)" in out
    assert (stored(OUT), meta(OUT)["ending"]) == (stored(whole)[:9], "minutes")
    assert main(printed_command(out)) == 0
    assert stored(OUT) == stored(whole)[:18]


@pytest.mark.slow
def test_a_plateau_ends_a_run_at_the_same_place_after_a_resume(whole, capsys):
    plateau = ["--set", "stop.plateau=3"]
    assert main(["evolve", "run.toml", "--out", "straight", *plateau]) == 0
    assert "Stopped on a plateau (none of the last 3 offspring" in capsys.readouterr().out
    straight = stored(Path("straight"))
    offspring = [each for each in straight if each.evaluated and not each.is_seed]
    assert straight == stored(whole)[: len(straight)] != stored(whole)
    assert not any(each.is_new_game for each in offspring[-3:])
    assert main([*EVOLVE, "--set", f"offspring={len(offspring) - 1}"]) == 0
    for _ in range(2):
        assert main([*EVOLVE, *plateau, "--resume"]) == 0
        assert (stored(OUT), meta(OUT)["ending"]) == (straight, "plateau")
