import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ludemes

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/transfer_property.py"


@pytest.mark.slow
def test_the_script_writes_a_small_pair_that_breaks_its_property(tmp_path):
    (tmp_path / "seeds").mkdir()
    for name in ("gomoku", "squava"):
        shutil.copy(ROOT / f"seeds/{name}.lud", tmp_path / "seeds")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, EXAMPLE], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("never_drawish fails: ") and "of 2 possible transfers" in done.stdout

    before, after = (ludemes.read(tmp_path / f"counterexamples/{role}.lud") for role in ("before", "after"))
    assert str(after) in done.stdout
    assert len(str(before)) < len(str(ludemes.read(ROOT / "seeds/squava.lud")))
    with pytest.raises(AssertionError, match="of random games are drawn"):
        runpy.run_path(str(EXAMPLE))["never_drawish"](before, after)
