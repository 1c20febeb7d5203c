"""Flaws, and the games of an earlier judge, in the report."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from evolve import Estimate, Verdict
from evolve.candidates import Candidate, Evaluation, Proposal, Review
from evolve.config import Config, to_toml
from evolve.genome import canonical, rules_of
from evolve.judge import VERSION
from evolve.judge.verdict import Rejection, Stage
from evolve.output.records import snapshot
from evolve.output.store import Store
from evolve.run.resuming import stored_config
from ludogen.report import document, write_report
from ludogen.report.overview import overview
from tests.flawed import FLAW

OLD_RUN = Path(__file__).parents[2] / "evolve" / "run" / "format-2" / "run"


@pytest.fixture
def folder(tmp_path, placement):
    """A flawed seed, its flawed child, and a flawed grandchild that an earlier judge wrote."""
    text = canonical(rules_of(placement("(if (is Line 3) (result Mover Loss))")))
    verdict = Verdict.of(FLAW.kind, "by a half turn", Estimate.exact(0.2), {}, Stage.RANDOM_PLAY, 0)
    flawed = Evaluation(replace(verdict, flaws=(FLAW,), player="alpha-beta"))
    short = Evaluation(Verdict(Rejection.TOO_SHORT, stage=Stage.RANDOM_PLAY))
    with Store.create(tmp_path / "run.db") as store:
        store.set_meta(config=to_toml(Config(seed_games=["a.lud"])), judge=str(VERSION))
        store.add(Candidate(Proposal(0, text, 0), flawed, True, "Seed"))
        store.add(Candidate(Proposal(1, text, 0, (0,)), flawed, True))
        store.add(Candidate(Proposal(2, text, 0, (1,)), flawed, True, "Once", Review.JUDGED_AGAIN))
        store.add(Candidate(Proposal(3, text, 0, (0,)), short, True))
    return tmp_path


def summary(folder):
    with snapshot(folder) as store:
        return overview(store, list(store.candidates()), stored_config(store, folder), lambda items, _: items)


def test_the_funnel_gives_attacks_a_step_of_their_own(folder):
    steps = [(step["test"], step["reasons"][0][:2]) for step in summary(folder)["funnel"] if step["reasons"]]
    assert steps == [("Random play", ["too short", 1]), ("Attacks", ["copying", 2])]


def test_an_old_run_lists_only_the_metrics_that_it_had(tmp_path):
    folder = shutil.copytree(OLD_RUN, tmp_path / "run")
    found = summary(folder)
    assert found["isOutdated"]
    assert {metric["name"] for metric in found["metrics"]} == {
        name for game in found["games"] for name in game["estimates"]
    }


@pytest.mark.slow
@pytest.mark.usefixtures("brief_contests", "in_process")
def test_a_flaw_is_shown_and_can_be_watched(folder, page, monkeypatch):
    monkeypatch.setattr(document, "MOST_FLAWED", 1)
    address = write_report(folder, 1).as_uri()
    page.goto(address)
    page.locator("#withdrawn a").click()
    page.wait_for_selector("#flaws")
    assert "Rejected by a later judge: it is won by copying" in page.locator("main").inner_text()
    for number in (2, 0):
        page.goto(f"{address}#game/{number}")
        page.reload()
        assert FLAW.strategy in page.locator("#flaws").inner_text()
        assert "alpha-beta" in page.locator("#metrics").inner_text()
        page.get_by_role("button", name="Watch the flaw: copying").click()
        page.wait_for_selector("#flaw-0 [data-state=replay]")
        assert page.get_by_role("slider", name="Move").get_attribute("max") == "5"
    page.goto(f"{address}#game/1")
    assert f"--seed {FLAW.start} --replay 0,23,0,21,0" in page.locator("#flaws code").inner_text()
