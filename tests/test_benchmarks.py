"""mypy checks the benchmarks, but not the names that they hold as strings."""

import runpy
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_each_phase_of_compiling_an_offspring_is_timed():
    benchmark = runpy.run_path(str(ROOT / "benchmarks/offspring.py"))
    spent = benchmark["measure"]((ROOT / "seeds/squava.lud").read_text())
    assert all(spent[phase] > 0 for phase in benchmark["PHASES"])
