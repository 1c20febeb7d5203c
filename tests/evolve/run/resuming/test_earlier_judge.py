"""Runs that an earlier judge scored. They are read as they are, and judged again when they are resumed."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest

import evolve
from evolve.candidates import Review
from evolve.config import Config
from evolve.judge import VERSION
from evolve.judge.metrics import METRICS
from evolve.judge.verdict import Rejection
from evolve.output.judges import NewVerdicts
from evolve.output.store import Store
from evolve.run import rejudging, stopping
from evolve.run.resuming import stored_config
from evolve.search.algorithms import strategy_for
from evolve.search.cutoff import ShortlistCutoff
from ludogen.cli import main
from ludogen.report import write_report
from tests.evolve.run.resuming.helpers import (
    FIXTURE,
    OUT,
    brief_beyond,
    change,
    contents,
    meta,
    results,
    stored,
)
from tests.judging import as_flags

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning")]

SECOND = FIXTURE.with_name("format-2")
BRIEF = brief_beyond(SECOND / "run" / "config.toml")
RESUME = ["evolve", str(SECOND / "run.toml"), "--out", str(OUT), "--resume", *as_flags(BRIEF)]


def old_run(fixture=SECOND):
    """Never make these runs again."""
    shutil.rmtree(OUT, ignore_errors=True)
    shutil.copytree(fixture / "run", OUT)


def figures(table="candidates"):
    with closing(sqlite3.connect(OUT / "run.db")) as connection:
        query = f"SELECT number, reason, fitness, metrics, estimates, promise FROM {table} ORDER BY number"
        return connection.execute(query).fetchall()


def kept():
    with Store.open(OUT / "run.db") as store:
        return rejudging.kept_games(store, stored_config(store, OUT))


def resume(**settings):
    evolve.evolve(SECOND / "run.toml", OUT, resume=True, settings=BRIEF | settings)


@pytest.fixture(autouse=True)
def no_report(monkeypatch):
    """It is slow, and follows from run.db."""
    monkeypatch.setattr("ludogen.report.write_report", lambda folder, *_: folder)
    monkeypatch.setattr("evolve.api.page_writer", lambda _: lambda *_: None)


@pytest.mark.parametrize("fixture", [FIXTURE, SECOND])
def test_reading_gives_the_stored_figures_and_changes_nothing(fixture, capsys):
    old_run(fixture)
    before, records = contents(OUT), evolve.records(OUT, all_candidates=True)
    for record, (_, reason, fitness, metrics, *_) in zip(records, figures(), strict=True):
        assert (record["reason"], record["fitness"]) == (reason, fitness)
        assert {name: record[name] for name in METRICS if record[name] is not None} == json.loads(metrics)
        assert record["flaws"] is record["player"] is record["review"] is None
    best = evolve.records(OUT, judge=1)[0]
    assert main(["show", str(OUT / best["file"])]) == 0
    out = capsys.readouterr().out
    assert f"fitness {best['fitness']:.3f}, viable" in out
    assert out.endswith("An earlier judge gave these figures.\n")
    write_report(OUT, 1)
    assert contents(OUT).items() > before.items()
    with pytest.raises(ValueError, match="no figures of judge 7, only of 1"):
        evolve.records(OUT, judge=7)


@pytest.mark.parametrize("fixture", [FIXTURE, SECOND])
def test_resuming_leaves_only_the_new_judges_scores_and_keeps_the_old_apart(fixture, capsys):
    old_run(fixture)
    old_figures, old_records, games = figures(), evolve.records(OUT, all_candidates=True), kept()
    assert any(not game.name for game in games), "the search holds some rejected games"
    offspring = sum(each.evaluated and not each.is_seed for each in stored(OUT)) + 2
    flags = ["--out", str(OUT), "--resume", "--set", f"offspring={offspring}", *as_flags(BRIEF)]
    assert main(["evolve", str(fixture / "run.toml"), *flags]) == 0
    out, err = capsys.readouterr()
    assert f"its {len(games)} seeds and kept games are judged again" in err
    assert out.index(f"{len(games)}/{len(games)} games judged again") < out.index("offspring evaluated")

    after = stored(OUT)
    old, new = after[: len(old_figures)], after[len(old_figures) :]
    assert {each.number for each in old if each.review is Review.JUDGED_AGAIN} == {g.number for g in games}
    for each in (each for each in old if each.evaluated and each.review is not Review.JUDGED_AGAIN):
        assert (each.review, each.verdict.fitness, each.verdict.metrics) == (Review.OUTDATED, 0, {})
    assert [each.review for each in new if each.evaluated] == [None, None]
    table = list(csv.DictReader((OUT / "results.csv").read_text(encoding="utf-8").splitlines()))
    assert {row["file"] for row in table} == {f"games/{file.name}" for file in OUT.glob("games/*")}
    for row in table:
        fitness = after[int(row["candidate"])].verdict.fitness
        assert float(row["fitness"]) == fitness
        assert f'"Fitness {fitness:g}: ' in (OUT / row["file"]).read_text(encoding="utf-8")

    assert figures("earlier_verdicts") == old_figures
    earlier = evolve.records(OUT, all_candidates=True, judge=1)
    keys = ("name", "status", "fitness", "depth", "depth_low", "text")
    assert [[each[key] for key in keys] for each in earlier] == [
        [e[key] for key in keys] for e in old_records
    ]
    assert meta(OUT)["judge"] == str(VERSION)
    assert main(["evolve", str(fixture / "run.toml"), *flags]) == 0
    assert "judged again" not in "".join(capsys.readouterr())
    assert stored(OUT) == after


def test_a_game_that_is_now_rejected_is_moved_aside_and_edits_stay(monkeypatch, capsys):
    old_run()
    loser, *others = (game for game in kept() if game.is_new_game)

    conclude = rejudging.Rejudging._with_verdict

    def overrule(self, game, found):
        verdict = replace(found.verdict, reason=Rejection.COPYING if game == loser else None)
        return conclude(self, game, replace(found, verdict=verdict))

    monkeypatch.setattr(rejudging.Rejudging, "_with_verdict", overrule)
    for file in OUT.glob("games/*"):
        file.write_bytes(b"// Mine.\n" + file.read_bytes())
    text = (OUT / "games" / f"{loser.name}.lud").read_bytes()
    assert main(RESUME) == 0
    assert f"now in {OUT / 'rejected-games'}: {loser.name} (copying)." in capsys.readouterr().err
    record = evolve.records(OUT, all_candidates=True)[loser.number]
    assert (record["status"], record["name"], record["text"]) == ("rejected", loser.name, loser.text)
    assert (OUT / record["file"]).read_bytes() == text
    assert f"{loser.name}.lud" not in results(OUT)
    assert all(results(OUT)[f"{game.name}.lud"].startswith(b"// Mine.\n") for game in others)
    assert main(["show", str(OUT / record["file"])]) == 0
    assert "not viable (copying" in capsys.readouterr().out


def test_a_parent_that_is_now_viable_is_written():
    old_run()
    change("UPDATE meta SET value = replace(value, 'min_balance = 0.4', 'min_balance = 0.0')")
    rejected = {game.number for game in kept() if not game.name}
    resume(**{"limits.min_balance": 0})
    promoted = [record for record in evolve.records(OUT) if record["candidate"] in rejected]
    assert promoted
    assert all((OUT / record["file"]).is_file() and record["name"].isalpha() for record in promoted)


@pytest.mark.parametrize("fault", ["add", "adopt", "revise"])
def test_it_goes_on_after_an_interruption(monkeypatch, fault):
    old_run()
    resume(offspring=14)
    whole = stored(OUT), results(OUT), meta(OUT)
    old_run()
    before, add = evolve.records(OUT, all_candidates=True), NewVerdicts.add

    def interrupt(*_):
        raise KeyboardInterrupt

    def add_three(verdicts, game):
        (add if verdicts.count() < 3 else interrupt)(verdicts, game)

    with monkeypatch.context() as patch:
        if fault == "revise":
            patch.setattr("evolve.run.runner.revise_games", interrupt)
        else:
            patch.setattr(NewVerdicts, fault, add_three if fault == "add" else interrupt)
        with pytest.raises(KeyboardInterrupt):
            resume(offspring=14)
    assert (evolve.records(OUT, all_candidates=True) == before) == (fault != "revise")
    resume(offspring=14)
    assert (stored(OUT), results(OUT), meta(OUT)) == whole


def test_it_stops_on_time_and_always_gets_further(monkeypatch, capsys):
    old_run()
    monkeypatch.setattr(stopping, "monotonic", count(step=40).__next__)
    for done in (2, 4):
        assert main([*RESUME, "--set", "stop.minutes=1"]) == 0
        assert f"(stop.minutes = 1): {done}/{len(kept())} games judged again" in capsys.readouterr().out
    assert "judge" not in meta(OUT)


@pytest.mark.parametrize("algorithm", ["map-elites", "ludi", "nsga2"])
def test_an_outdated_game_has_no_part_in_selection(algorithm):
    old_run()
    resume()
    strategy = strategy_for(Config.model_validate({"seed_games": "a", "search": {"algorithm": algorithm}}))
    candidates, cutoff = stored(OUT), ShortlistCutoff(0.5)
    outdated = {each.number for each in candidates if each.review is Review.OUTDATED}
    for each in candidates:
        strategy.tell(each)
        cutoff.note(replace(each, evaluation=replace(each.evaluation, promise=0.9)))
    assert outdated
    assert not outdated & {member.number for member in strategy.members}
    assert cutoff.promise == 0


def test_defaults_follow_the_judge_and_other_changes_are_refused(capsys):
    old_run()
    # As if the earlier judge had other defaults, and lacked a key.
    change(
        "UPDATE meta SET value = replace(replace(value, 'skill = 1.0', 'skill = 7.0'), 'final_effort = 1.25', '')"
    )
    before = contents(OUT)
    assert main([*RESUME, "--set", "weights.depth=9", "--set", "playtest.final_effort=1"]) == 2
    _, difference, remedy = capsys.readouterr().err.splitlines()
    assert difference == "  weights.depth was 2.0, and is now 9.0"
    assert f"give {OUT / 'config.toml'} as the config" in remedy
    assert contents(OUT).items() >= before.items()
    assert main(RESUME) == 0
    assert "weights.skill" in capsys.readouterr().err.partition("take their new defaults")[2]
    with Store.open(OUT / "run.db") as store:
        weights = stored_config(store, OUT).weights
    assert (weights.depth, weights.skill) == (2, METRICS["skill"].weight)
    assert "skill = 7.0" in json.loads(meta(OUT)["earlier_configs"])["1"]


@pytest.mark.parametrize("seeds", ["../seeds", "/a project that has moved/seeds"])
def test_a_run_of_format_1_resumes_from_its_own_config(seeds):
    old_run(FIXTURE)
    (OUT / "config.toml").write_text((OUT / "config.toml").read_text().replace("../seeds", seeds))
    change(f"UPDATE meta SET value = replace(value, '../seeds', '{seeds}')")
    before, games = stored(OUT), {file.name for file in OUT.glob("games/*")}
    evolve.evolve(OUT / "config.toml", OUT, resume=True, settings=BRIEF)
    after = stored(OUT)
    assert [each.proposal for each in after[: len(before)]] == [each.proposal for each in before]
    assert len(after) > len(before)
    assert meta(OUT)["ending"] == "offspring"
    assert games <= {file.name for file in OUT.glob("*games/*")}
    assert '"seed-games/squava.lud"' in (OUT / "config.toml").read_text()


def test_a_users_metric_may_be_mended_but_not_forgotten():
    def resume_with(*functions):
        metrics = [evolve.Metric("bulk", function) for function in functions]
        evolve.evolve(SECOND / "run.toml", OUT, resume=True, settings=BRIEF, metrics=metrics)

    old_run()
    change("""UPDATE meta SET value = '{"bulk": {}, "skill": {}}' WHERE key = 'metrics'""")
    before = stored(OUT)
    with pytest.raises(evolve.RunError, match=r"otherwise:\n  the metric bulk is missing.*\nTo go on"):
        resume_with()
    with pytest.raises(evolve.RunError, match=r"measuring the seed .* division by zero"):
        resume_with(lambda evidence: evidence.size / 0)
    assert stored(OUT) == before
    resume_with(lambda evidence: 1)
    assert stored(OUT)[0].verdict.metrics["bulk"] == 1


def test_a_later_judges_run_is_not_resumed():
    old_run()
    change(f"INSERT INTO meta VALUES ('judge', '{VERSION + 1}')")
    with pytest.raises(evolve.RunError, match=r"later judge .*: upgrade ludogen"):
        resume()
