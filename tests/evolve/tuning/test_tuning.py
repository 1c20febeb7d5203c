"""Tuning with a made-up judge, so that what it should find is known."""

import csv
import re

import pytest

import ludemes
from evolve import Estimate, RunError, Verdict
from evolve.config.schema import Judging
from evolve.genome import canonical, rules_of
from evolve.judge.verdict import Rejection, Stage
from evolve.output.folder import TUNING_DATABASE, claim
from evolve.tuning import search
from evolve.tuning.findings import best_versions, in_words
from evolve.tuning.run import file_of, tune
from evolve.tuning.search import TuningTask
from evolve.workers.local import ThisProcess
from ludemes.catalogue import to_line
from ludemes.variation import reshapings
from tests.playing import describe

pytestmark = pytest.mark.slow

GAME = canonical(rules_of(describe(board="(square 6)", end="(if (is Line 3) (result Mover Win))")))


@pytest.fixture
def playtests(monkeypatch):
    """Only lines of five with the swap rule are viable, and on 7x7 they pass just the quick playtest."""
    made = []

    def measure(rules, seed, standard):
        made.append(text := to_line(rules))
        is_full, fitness = standard.budget == Judging().playtest, 0.8 if "(square 7)" in text else 0.7
        if "(is Line 5)" not in text:
            return Verdict(Rejection.TOO_SHORT, stage=Stage.RANDOM_PLAY)
        reason = None if "(swap)" in text and not (is_full and "(square 7)" in text) else Rejection.UNBALANCED
        estimates = {"advantage": Estimate(0.9, 0.8, 1, 9) if reason else Estimate(0.5, 0.4, 0.6, 9)}
        return Verdict.of(
            reason, "", Estimate(fitness, fitness - 0.1, fitness + 0.1, 9), estimates, Stage.FINAL, 1
        )

    monkeypatch.setattr(search.final, "measure", measure)
    return made


def tuned(folder, text=GAME, resume=False, watch=lambda _: None, tries=30, **more):
    task = TuningTask("=Test", text, Judging(), 0, tries, range(9, 100), **more)
    return tune(task, claim(folder, TUNING_DATABASE), resume, ThisProcess().submit, watch, print)


def test_two_changes_are_found_and_only_what_passes_a_final_is_written(tmp_path, playtests):
    tried = tuned(tmp_path)
    best = best_versions(tried)
    assert len(tried) == len({each.first.text for each in tried}) == 30
    assert best and all(
        {"(is Line 3) → (is Line 5)", "with (meta (swap))"} <= set(each.changes) for each in best
    )
    assert any(each.first.verdict.viable and not each.verdict.viable for each in tried)
    files = {str(file.relative_to(tmp_path)): file for file in tmp_path.glob("games/*")}
    assert files.keys() == set(map(file_of, best))
    assert all(re.fullmatch(r"=Test v\d+", ludemes.load(file).name) for file in files.values())
    rows = list(csv.DictReader((tmp_path / "results.csv").open(encoding="utf-8")))
    assert (len(rows), rows[0]["playtest"], rows[0]["file"]) == (30, "full", file_of(best[0]))


def test_a_game_is_told_that_it_needs_its_swap_rule(tmp_path, playtests):
    text = GAME.replace("Line 3", "Line 5").replace("(rules", "(rules (meta (swap))")
    assert in_words(tuned(tmp_path / "a", text, tries=2))[-1] == (
        "It needs the swap rule: without that, it favours one seat. "
        "The first seat takes 90% of the points without it, and 50% with it."
    )
    assert in_words(tuned(tmp_path / "b", tries=2))[-1] == "The playtests show no gain from the swap rule."


@pytest.mark.parametrize(
    ("with_swap", "words", "may_drop_it"),
    [
        (0.54, "It needs the swap rule: without that, the first seat is favoured.", False),
        (0.62, "The swap rule makes it fairer.", True),
        (0.3, "The swap rule hands the advantage to the second seat.", True),
        (0.7, "The playtests show no gain from the swap rule.", True),
    ],
)
def test_a_viable_game_keeps_a_swap_rule_that_evens_its_seats(
    tmp_path, monkeypatch, with_swap, words, may_drop_it
):
    def measure(rules, seed, standard):
        share, fitness = (with_swap, 0.7) if "(swap)" in to_line(rules) else (0.68, 0.8)
        estimates = {"advantage": Estimate(share, share - 0.1, share + 0.1, 9)}
        return Verdict.of(None, "", Estimate.exact(fitness), estimates, Stage.FINAL, 1)

    monkeypatch.setattr(search.final, "measure", measure)
    tried = tuned(tmp_path, GAME.replace("(rules", "(rules (meta (swap))"), tries=4)
    assert in_words(tried)[-1].startswith(words)
    assert any(not each.has_swap for each in best_versions(tried)) == may_drop_it


def test_an_option_is_tried_under_its_name(tmp_path, playtests):
    other = canonical(rules_of(GAME.replace("Line 3", "Line 5").replace("(rules", "(rules (meta (swap))")))
    assert best_versions(tuned(tmp_path, tries=6, options={"Rules/Long": other}))[0].changes == ["Rules/Long"]


def test_a_stopped_tuning_resumes_to_the_same_end_without_playing_anything_twice(tmp_path, playtests):
    def stop(version):
        if version.number == 8:
            raise KeyboardInterrupt

    tuned(tmp_path / "whole", tries=14)
    whole, playtests[:] = list(playtests), []
    with pytest.raises(KeyboardInterrupt):
        tuned(tmp_path / "halves", watch=stop, tries=14)
    with pytest.raises(RunError, match="Add --resume"):
        tuned(tmp_path / "halves", tries=14)
    with pytest.raises(RunError, match="These differ: --tries"):
        tuned(tmp_path / "halves", resume=True)
    tuned(tmp_path / "halves", resume=True, tries=14)
    assert playtests == whole
    assert (tmp_path / "halves/results.csv").read_bytes() == (tmp_path / "whole/results.csv").read_bytes()


def test_other_shapes_have_about_as_many_sites():
    sizes = [len(ludemes.load(each.rules).board) for each in reshapings(rules_of(GAME))]
    assert len(sizes) >= 3 and all(24 <= size <= 54 for size in sizes)
