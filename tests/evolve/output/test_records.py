import csv
import json
import sqlite3

import pandas as pd
import pytest

import evolve
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.genome import BreedingEdit, Individual
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Rejection, Stage, Verdict
from evolve.output.files import write_results
from evolve.output.folder import claim
from evolve.output.records import snapshot
from evolve.output.store import Store
from tests.flawed import FLAW


@pytest.fixture
def folder(tmp_path, placement):
    text = placement("(if (is Line 4) (result Mover Win))")
    origins = Individual.of_seed(0, text).origins

    def scored(fitness, **metrics):
        metrics = {"balance": Estimate(0.5, 0.25, 0.75, 8)} | metrics
        return Evaluation(Verdict.of(None, "", Estimate(fitness, 0, 1, 8), metrics, Stage.FINAL, 0))

    with Store.create(claim(tmp_path) / "run.db") as store:
        for proposal, evaluation, name in [
            (Proposal(0, text, 0), scored(0.9), "=Old"),
            (Proposal(1, text, 0, (0,), (BreedingEdit("retile"),)), scored(0.5), "Worse"),
            (Proposal(2, None, 0, (1,)), Evaluation(Verdict(Rejection.UNBREEDABLE, "too large")), None),
            (Proposal(3, "(game (nonsense))", 0, (1,)), Evaluation(Verdict(Rejection.MALFORMED)), None),
            (
                Proposal(4, text, 0, (1, 0), (BreedingEdit("cross"), BreedingEdit("wrap")), origins=origins),
                scored(0.75, own=Estimate.exact(-2)),
                "Better",
            ),
        ]:
            store.add(Candidate(proposal, evaluation, True, name))
        write_results(tmp_path, store, pytest.fail)
    return tmp_path


def test_pandas_takes_the_written_games(folder):
    games = pd.DataFrame(evolve.records(str(folder))).set_index("name")
    assert games.index.tolist() == ["Better", "Worse"]
    assert games.fitness.mean() == 0.625
    assert games.loc["Better", ["parents", "mother", "father", "operators"]].tolist() == [
        "Worse; =Old",
        1,
        0,
        "cross; wrap",
    ]
    assert games.loc["Worse", ["balance_low", "balance_games", "win"]].tolist() == [0.25, 8, "line"]
    assert games.own.isna().tolist() == [False, True]


def test_every_candidate_is_a_flat_record_with_the_same_keys(folder):
    found = evolve.records(folder, all_candidates=True)
    assert [(each["status"], each["reason"], each["tiling"]) for each in found] == [
        ("seed", None, "square"),
        ("written", None, "square"),
        ("rejected", "unbreedable", None),
        ("rejected", "malformed", None),
        ("written", None, "square"),
    ]
    assert len({tuple(each) for each in found}) == 1
    assert {type(value) for each in found for value in each.values()} == {str, int, float, type(None)}


def test_the_csv_has_the_same_cells_with_text_kept_as_text(folder):
    best = next(csv.DictReader((folder / "results.csv").read_text(encoding="utf-8").splitlines()))
    record = evolve.records(folder)[0]
    differing = {name: cell for name, cell in best.items() if cell and cell != str(record[name])}
    assert differing == {"parents": "Worse; '=Old"} | dict.fromkeys(
        ("family", "closest_seed", "live_seeds"), "'=Old"
    )
    assert best["own"] == "-2"


def test_a_record_has_the_flaws_and_the_player(folder):
    with Store.create(folder / "run.db") as store:
        verdict = Verdict(Rejection.COPYING, flaws=(FLAW,), player="UCT")
        store.add(Candidate(Proposal(5, store.candidate(0).text, 0, (0,)), Evaluation(verdict), True))
    record = evolve.records(folder, all_candidates=True)[5]
    (flaw,) = json.loads(record["flaws"])
    assert (flaw["kind"], flaw["evidence"], record["player"]) == ("copying", FLAW.evidence, "UCT")
    assert (flaw["start"], tuple(flaw["choices"])) == (FLAW.start, FLAW.choices)


def test_a_reader_does_not_hold_up_the_run(folder):
    with snapshot(folder) as store:
        reading = store.candidates()
        next(reading)
        writer = sqlite3.connect(folder / "run.db", timeout=0)
        writer.execute("DELETE FROM candidates")
        writer.commit()
        writer.close()
        assert len(list(reading)) == 4


def test_a_folder_without_a_run_is_named(tmp_path):
    with pytest.raises(evolve.RunError, match=r"holds no run\.db"):
        evolve.records(tmp_path)
    with pytest.raises(evolve.RunError, match="is not a folder"):
        evolve.records(tmp_path / "missing")
