"""Standard streams that are full or closed."""

import subprocess
import sys
from pathlib import Path

import pytest

from ludogen.cli import main

SEEDS = Path(__file__).parents[3] / "seeds"
FULL = Path("/dev/full")


@pytest.mark.slow
@pytest.mark.skipif(not FULL.exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(("command", "code"), [("explain", 1), ("fmt --stdout", 2)])
def test_a_full_disk_is_one_line(command, code):
    with FULL.open("w") as full:
        line = [sys.executable, "-m", "ludogen", *command.split(), SEEDS / "hex.lud"]
        done = subprocess.run(line, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == code
    assert done.stderr == f"ludogen {command.split()[0]} stopped: [Errno 28] No space left on device\n"


def test_a_closed_input_ends_a_game_in_the_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["play", str(SEEDS / "yavalath.lud"), "--terminal"]) == 0
    assert "Stopped before the end" in capsys.readouterr().out
