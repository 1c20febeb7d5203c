"""The worked examples, on a small budget."""

from pathlib import Path

import pytest

import evolve
from evolve.history import read_evidence

EXAMPLES = Path(__file__).parents[3] / "runs" / "reconstructions"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "attested"),
    [("latrunculi", "(custodial "), ("ur", "(no Pieces Mover)"), ("senet", "(no Pieces Mover)")],
)
def test_the_seeds_complete_it_as_the_evidence_suggests(name, attested):
    assert "illustrations" in read_evidence(EXAMPLES / f"{name}.evidence.toml").note
    result = evolve.reconstruct(EXAMPLES / f"{name}.lud", budget=3)
    (filling,) = [each for each in result.completions[0].fillings if each and attested in each.text]
    assert filling.donors
    assert [finding.met for finding in filling.findings].count(True) >= 1
    assert result.provenance.location
    assert result.provenance.period
    assert result.notes == ()
