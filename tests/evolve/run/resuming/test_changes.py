"""Resuming after a change of config, seeds, metrics or version."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest

import evolve
from evolve.plug_ins import identity
from evolve.workers import software
from ludogen.cli import main
from tests.evolve.run.resuming.helpers import (
    EVOLVE,
    OUT,
    assert_resumes_to,
    change,
    meta,
    stored,
)


@pytest.mark.slow
def test_each_difference_is_named_and_nothing_is_touched(finished, capsys):
    before = {file: file.read_bytes() for file in OUT.rglob("*") if file.is_file()}
    seed = Path("seeds/squava.lud")
    seed.write_text(seed.read_text().replace("Line 4", "Line 5"))
    assert main([*EVOLVE, "--resume", "--seed", "99", "--set", "limits.max_size=50", "--workers", "3"]) == 2
    assert capsys.readouterr().err.splitlines()[1:-1] == [
        "  limits.max_size was not set, and is now 50.0",
        "  seed was 1, and is now 99",
        f'  the rules of the seed game "Squava" have changed ({seed.resolve()})',
    ]
    assert main([*EVOLVE, "--resume", "--set", "seed_games=seeds/squava.lud"]) == 2
    assert "seed_games has lost clobber.lud" in capsys.readouterr().err
    assert before == {file: file.read_bytes() for file in OUT.rglob("*") if file.is_file()}


@pytest.mark.slow
def test_a_seeds_layout_and_file_name_may_change(whole, finished):
    seed = Path("seeds/squava.lud").rename("seeds/squava 2.lud")
    seed.write_text("// Mine.\n" + seed.read_text().replace("    ", "\t"))
    assert_resumes_to(whole)


@pytest.mark.slow
def test_other_metrics_are_named():
    def resume(*metrics):
        evolve.evolve("run.toml", OUT, settings=["offspring=1"], metrics=metrics, resume=True)

    def times(factor, **options):
        return evolve.Metric("bulk", lambda evidence: factor * evidence.size, **options)

    with pytest.raises(evolve.RunError, match="division by zero"):
        resume(evolve.Metric("bulk", lambda evidence: evidence.size / 0))
    resume(times(2))
    resume(times(2))
    for metrics, message in [
        ([], "bulk is missing"),
        ([times(2), evolve.Metric("more", len)], "more is new"),
        ([times(2, weight=3)], "bulk's weight was 1.0, and is now 3"),
        ([times(3)], "bulk has another function"),
        ([evolve.Metric("bulk", lambda evidence: evidence.size)], "bulk has another function"),
    ]:
        with pytest.raises(evolve.RunError, match=message):
            resume(*metrics)


class Scorer:
    def __init__(self, factor):
        self.factor = factor

    def __call__(self, evidence):
        return self.factor * evidence.size


@pytest.mark.parametrize(
    "make",
    [
        Scorer,
        lambda number: Scorer(number).__call__,
        lambda number: lambda evidence, *, factor=number: factor,
        lambda number: partial(max, [0, {"site": number}]),
        lambda number: partial(max, np.array([number])),
        lambda number: (lambda sites: lambda evidence: len(sites))({"A1", number}),
    ],
)
def test_a_metric_is_known_by_the_values_that_it_was_made_with(make):
    one, same, other = (identity.describe([evolve.Metric("own", make(number))]) for number in (1, 1, 2))
    assert list(identity.differences(one, same)) == []
    assert list(identity.differences(one, other)) == ["the metric own has another function"]


@pytest.mark.slow
def test_another_version_warns_and_keeps_every_record(whole, monkeypatch):
    evolve.evolve("run.toml", OUT, settings=["offspring=7"])
    kept, versions = len(stored(OUT)), software.versions() | {"wasmtime": "999"}
    monkeypatch.setattr(software, "versions", lambda: versions)
    with pytest.warns(UserWarning, match=rf"wasmtime \S+ \(this is 999\). Its {kept} records .* may differ"):
        evolve.evolve("run.toml", OUT, resume=True)
    assert stored(OUT) == stored(whole)
    assert f'"candidate": {kept}' in meta(OUT)["resumed"]


@pytest.mark.slow
def test_after_an_upgrade_a_seed_may_be_worded_otherwise_but_not_play_otherwise(finished, capsys):
    """A built-in define may have been written anew."""
    seed = Path("seeds/squava.lud")
    reworded = seed.read_text().replace("(sites Empty)", "(difference (sites Board) (sites Occupied by:All))")
    seed.write_text(reworded)
    assert main([*EVOLVE, "--resume"]) == 2
    change("UPDATE meta SET value = 'earlier' WHERE key = 'ludogen'")
    assert main([*EVOLVE, "--resume"]) == 0
    seed.write_text(reworded.replace("Line 3", "Line 2"))
    assert main([*EVOLVE, "--resume"]) == 2
    assert capsys.readouterr().err.count('the rules of the seed game "Squava" have changed') == 2
