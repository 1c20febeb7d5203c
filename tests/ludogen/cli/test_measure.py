import sys
from pathlib import Path

import pytest

import evolve
from engine.errors import InvalidType
from ludogen.cli import main

SQUAVA = str(Path(__file__).parents[3] / "seeds" / "squava.lud")
TOO_SHORT = ["measure", SQUAVA, "--set", "limits.min_duration=40"]


@pytest.mark.slow
def test_progress_hears_of_the_games_and_changes_no_verdict():
    heard, brief = [], {"playtest.iterations": 32, "playtest.final_games": 8, "playtest.deep_iterations": 32}
    verdict = evolve.measure(SQUAVA, settings=brief, progress=lambda *told: heard.append(told))
    assert verdict == evolve.measure(SQUAVA, settings=brief)
    assert heard[0] == ("random play", 0)
    doings, counts = zip(*heard, strict=True)
    assert "self-play" in doings
    assert list(counts) == sorted(counts)
    assert counts[-1] > 200
    with pytest.raises(InvalidType, match="a function for progress"):
        evolve.measure(SQUAVA, progress=True)


@pytest.mark.parametrize(
    ("terminals", "flags", "shown"),
    [
        (["stdout", "stderr"], [], True),
        (["stdout", "stderr"], ["--json"], False),
        (["stderr"], [], False),
        (["stdout"], [], False),
    ],
)
def test_progress_shows_only_on_a_terminal(capsys, monkeypatch, terminals, flags, shown):
    monkeypatch.setenv("TERM", "xterm")
    for stream in terminals:
        monkeypatch.setattr(getattr(sys, stream), "isatty", lambda: True)
    assert main([*TOO_SHORT, *flags]) == 0
    out, err = capsys.readouterr()
    assert "games played" not in out
    assert "squava.lud: random play, 0 games played" in err if shown else not err
